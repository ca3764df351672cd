package rollbacktest_test

import (
	"fmt"
	"log"
	"time"

	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
	"github.com/fixnav/fixnav/state"
)

type bank struct {
	*state.Description
	gold, streak int32
}

// Step pays more for each deposit than for the last.
func (b *bank) Step(input rollback.Input) {
	for range input.Commands {
		b.streak++
		b.gold += b.streak
	}
}

func newBank() *bank {
	b := new(bank)
	b.Description = must(state.Describe(func(g *state.Group) {
		state.Value(g, "gold", &b.gold)
		state.Value(g, "streak", &b.streak)
	}))
	return b
}

func newForgetfulBank() *bank {
	b := new(bank)
	b.Description = must(state.Describe(func(g *state.Group) { state.Value(g, "gold", &b.gold) }))
	return b
}

func deposit(_ *bank, player rollback.Player, tick rollback.Tick, submit func([]byte)) {
	if tick%10 == 7+rollback.Tick(player) {
		submit([]byte("deposit"))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleSyncTest() {
	fmt.Println(rollbacktest.SyncTest[*bank]{NewGame: newBank, Ticks: 100, Script: deposit}.Run())
	fmt.Println(rollbacktest.SyncTest[*bank]{NewGame: newForgetfulBank, Ticks: 100, Script: deposit}.Run())
	// Output:
	// <nil>
	// rollbacktest: tick 7 differs between the first run and a rewind of 1 tick
	//	gold: 1 != 2
	//	not restored by the snapshot: streak
}

func ExampleCheckCopy() {
	viaSnapshot := func(dst, src *bank) error { return dst.Restore(src.AppendSnapshot(nil)) }
	fmt.Println(rollbacktest.CheckCopy(newBank, viaSnapshot))
	fmt.Println(rollbacktest.CheckCopy(newForgetfulBank, viaSnapshot))
	// Output:
	// <nil>
	// rollbacktest: the copy leaves behind streak
}

func ExampleMatch() {
	outcome, err := rollbacktest.Match[*bank]{
		NewGame: newBank, Ticks: 300, Script: deposit,
		Config:  rollback.Config{Players: 2, Window: 8},
		Network: rollbacktest.Impairment{Loss: 0.17, Reorder: 0.28, Delay: 60 * time.Millisecond},
	}.Run()
	for _, peer := range outcome.Peers {
		fmt.Println(peer.Game.gold, "gold after", peer.Stats.Rollbacks, "rollbacks")
	}
	fmt.Println(err)
	// Output:
	// 1830 gold after 30 rollbacks
	// 1830 gold after 30 rollbacks
	// <nil>
}
