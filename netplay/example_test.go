package netplay_test

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/fixnav/fixnav/netplay"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// pot is a game in which each command adds its first byte to a sum.
type pot struct {
	*state.Description
	sum int64
}

func newPot() *pot {
	p := &pot{}
	p.Description = must(state.Describe(func(g *state.Group) { state.Value(g, "sum", &p.sum) }))
	return p
}

func (p *pot) Step(input rollback.Input) {
	for _, command := range input.Commands {
		if len(command.Data) > 0 {
			p.sum += int64(command.Data[0])
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// One player hosts the relay, and passes the invitation to the other as a string.
func Example() {
	header := replay.Header{Game: "pot", Rules: 1, TickRate: 60}
	relay := must(netplay.Listen(netplay.RelayConfig{Silence: time.Minute}))
	invitation := must(relay.Open(netplay.RoomConfig{Header: header, Players: 2})).Invitation.String()

	play := func(stake byte) {
		game := newPot()
		config := netplay.Config{Header: header, Delay: 2, Window: 8}
		client := must(netplay.Join(context.Background(), must(netplay.ParseInvitation(invitation)), game, config))
		defer func() { _ = client.Close() }()

		for staked := false; game.sum < 7 || client.Status().Agreed < 20; time.Sleep(4 * time.Millisecond) {
			if !staked {
				staked = client.Submit([]byte{stake}) == nil // It fails until the match has begun.
			}
			must(client.Update())
			// Draw here.
		}
		fmt.Println("the pot is", game.sum)
	}
	var players sync.WaitGroup
	players.Go(func() { play(3) })
	players.Go(func() { play(4) })
	players.Wait()
	if err := relay.Shutdown(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// the pot is 7
	// the pot is 7
}
