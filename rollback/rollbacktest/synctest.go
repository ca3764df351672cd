package rollbacktest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/fixnav/fixnav/rollback"
)

// Script gives a player's commands for a tick, by calling submit for each. It may read the game,
// which is that player's own and at the tick before, but must not change it.
type Script[G rollback.Game] func(game G, player rollback.Player, tick rollback.Tick, submit func(command []byte))

const (
	defaultPlayers = 2
	defaultDepth   = 4
)

// SyncTest plays two copies of a game. One goes straight on. The other rewinds on every tick, first
// by one and then by Depth, and must have the same hash and the same snapshot after every step.
type SyncTest[G rollback.Game] struct {
	// NewGame returns a game at tick 0.
	NewGame func() G
	Ticks   int
	// Players is 2 by default. Without a Script, they give no commands.
	Players int
	Script  Script[G]
	// Depth is 4 by default.
	Depth int
	// Fresh also plays each tick in a new game that is restored to the tick before, as a late joiner
	// would. That finds unsaved state which a rewind happens to leave right, at the cost of NewGame.
	Fresh bool
}

// Run returns a *MismatchError for the first difference.
func (t SyncTest[G]) Run() error {
	t.Players, t.Depth = cmp.Or(t.Players, defaultPlayers), cmp.Or(t.Depth, defaultDepth)
	if err := checkPlan(t.NewGame != nil, t.Ticks, t.Players); err != nil {
		return err
	}
	if t.Depth < 0 {
		return fmt.Errorf("rollbacktest: the depth is %d, want 1 or more", t.Depth)
	}
	run := syncRun[G]{SyncTest: t, straight: t.NewGame(), rewinding: t.NewGame()}
	run.keep(rollback.Input{})
	err := run.compare(run.rewinding, run.recent[0], "two new games")
	for tick := rollback.Tick(1); err == nil && tick <= rollback.Tick(t.Ticks); tick++ {
		err = run.play(tick)
	}
	return err
}

func checkPlan(hasGame bool, ticks, players int) error {
	switch {
	case !hasGame:
		return errors.New("rollbacktest: NewGame is nil")
	case ticks < 1:
		return fmt.Errorf("rollbacktest: %d ticks, want 1 or more", ticks)
	case players < 1 || players > rollback.MaxPlayers:
		return fmt.Errorf("rollbacktest: %d players, want 1 to %d", players, rollback.MaxPlayers)
	}
	return nil
}

type syncRun[G rollback.Game] struct {
	SyncTest[G]
	straight, rewinding G
	// recent holds the straight game's last ticks, oldest first.
	recent  []rollback.Frame
	scratch []byte
}

func (r *syncRun[G]) play(tick rollback.Tick) error {
	input := r.input(tick)
	r.straight.Step(input)
	r.keep(input)
	r.rewinding.Step(input)
	last := len(r.recent) - 1
	if err := r.compare(r.rewinding, r.recent[last], "two games given the same input"); err != nil {
		return err
	}
	if err := r.replay(r.rewinding, r.recent[last-1:], "the first run and a rewind of 1 tick"); err != nil {
		return err
	}
	if last > 1 {
		if err := r.replay(r.rewinding, r.recent, fmt.Sprintf("the first run and a rewind of %d ticks from tick %d", last, tick)); err != nil {
			return err
		}
	}
	if r.Fresh {
		return r.replay(r.NewGame(), r.recent[last-1:], "the first run and a new game restored from it")
	}
	return nil
}

func (r *syncRun[G]) input(tick rollback.Tick) rollback.Input {
	input := rollback.Input{Tick: tick, Present: 1<<r.Players - 1}
	if tick == 1 {
		input.Joined = input.Present
	}
	for player := range input.Present.All() {
		if r.Script != nil {
			r.Script(r.straight, player, tick, func(command []byte) {
				input.Commands = append(input.Commands, rollback.Command{Player: player, Data: bytes.Clone(command)})
			})
		}
	}
	return input
}

func (r *syncRun[G]) keep(input rollback.Input) {
	var spare []byte
	if len(r.recent) > r.Depth {
		spare, r.recent = r.recent[0].Snapshot[:0], r.recent[1:]
	}
	r.recent = append(r.recent, rollback.Frame{Input: input, Hash: r.straight.Hash(), Snapshot: r.straight.AppendSnapshot(spare)})
}

// replay restores a game to the first of some frames, and steps it through the others.
func (r *syncRun[G]) replay(game G, frames []rollback.Frame, between string) error {
	if err := game.Restore(frames[0].Snapshot); err != nil {
		return fmt.Errorf("rollbacktest: the game cannot restore its snapshot of tick %d: %w", frames[0].Tick, err)
	}
	for i, frame := range frames {
		if i > 0 {
			frame.Resimulated = true
			game.Step(frame.Input)
		}
		if err := r.compare(game, frame, between); err != nil {
			return err
		}
	}
	return nil
}

func (r *syncRun[G]) compare(game G, want rollback.Frame, between string) error {
	r.scratch = game.AppendSnapshot(r.scratch[:0])
	if game.Hash() == want.Hash && bytes.Equal(r.scratch, want.Snapshot) {
		return nil
	}
	return &MismatchError{want.Tick, between, diffSnapshots(want.Snapshot, r.scratch), r.unsaved(game, want.Snapshot)}
}

// unsaved holds a game against the straight one and a new one, since either may match it by chance.
func (r *syncRun[G]) unsaved(game G, snapshot []byte) []string {
	c := newComparer(nil)
	for _, other := range []G{r.straight, r.NewGame()} {
		if game.Restore(snapshot) == nil && other.Restore(snapshot) == nil {
			c.run(reflect.ValueOf(&game).Elem(), reflect.ValueOf(&other).Elem())
		}
	}
	return c.different
}
