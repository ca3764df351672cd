package rollback_test

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// tugOfWar is a whole game: each command pulls the rope towards its player.
type tugOfWar struct {
	*state.Description
	rope int32
}

func newTugOfWar() *tugOfWar {
	game := new(tugOfWar)
	game.Description = must(state.Describe(func(g *state.Group) { state.Value(g, "rope", &game.rope) }))
	return game
}

func (g *tugOfWar) Step(input rollback.Input) {
	for _, command := range input.Commands {
		g.rope += 2*int32(command.Player) - 1
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func Example() {
	game := newTugOfWar()
	session := must(rollback.New(game, rollback.Config{
		Players: 2, Local: rollback.PlayersOf(0), Window: 8,
		OnConfirm: func(frame rollback.Frame) {
			for _, command := range frame.Commands {
				fmt.Printf("tick %d is final: play the grunt of player %d\n", frame.Tick, command.Player)
			}
		},
	}))

	check(session.Submit(0, []byte("pull")))
	must(session.Advance(3))
	fmt.Println("predicted:", game.rope)

	// The other player's first turn arrives late, and was not empty after all.
	must(session.Receive(rollback.Turn{Player: 1, Tick: 1, Commands: rollback.Commands{}.Append([]byte("pull"))}))
	progress := must(session.Advance(0))
	fmt.Println("corrected:", game.rope, "by playing", progress.Resimulated, "ticks again")
	// Output:
	// predicted: -1
	// tick 1 is final: play the grunt of player 0
	// tick 1 is final: play the grunt of player 1
	// corrected: 0 by playing 3 ticks again
}

// Two peers exchange a packet on every tick. One has a bug, and both find its tick and its field.
func ExampleLink() {
	games := [2]*tugOfWar{newTugOfWar(), newTugOfWar()}
	var sessions [2]*rollback.Session
	var links [2]*rollback.Link
	for p := range rollback.Player(2) {
		sessions[p] = must(rollback.New(games[p], rollback.Config{Players: 2, Local: rollback.PlayersOf(p), Delay: 2, Window: 8}))
		links[p] = sessions[p].NewLink(rollback.PlayersOf(1 - p))
	}

	for tick := 1; tick <= 20; tick++ {
		if tick == 12 {
			games[1].rope += 5
		}
		for p, session := range sessions {
			must(session.Advance(1))
			check(links[1-p].Receive(links[p].AppendPacket(nil)))
		}
	}

	desync, _ := links[0].Desync()
	ours, theirs := must(sessions[0].AppendDump(nil, desync.Tick)), must(sessions[1].AppendDump(nil, desync.Tick))
	fmt.Println("tick", desync.Tick, must(state.Diff(ours, theirs)))
	// Output: tick 12 [rope: 0 != 5]
}
