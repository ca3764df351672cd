package replay

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/state"
)

// DivergenceError is a re-simulation that did not reach the recorded hash. It wraps ErrOlder if the
// game's state, such as a crowd's, has had its version raised since.
type DivergenceError struct {
	// Tick is the first that differs. The game is left at it.
	Tick          Tick
	Recorded, Got uint64

	cause error
}

// Unwrap returns the cause, if that is known.
func (d *DivergenceError) Unwrap() error { return d.cause }

// Error names the cause, or else the tick and the hashes.
func (d *DivergenceError) Error() string {
	if d.cause != nil {
		return d.cause.Error()
	}
	return fmt.Sprintf("replay: tick %d was recorded with the hash %016x, and now has %016x", d.Tick, d.Recorded, d.Got)
}

// Verify re-simulates the whole recording from its first snapshot, and checks the hash of every
// tick. A wrong one is a *DivergenceError. Check Header.Mismatches first: it does not.
func (r *Recording) Verify(game Game) error {
	if len(r.frames) == 0 {
		return refuse(ErrNotRecorded, "any tick")
	}
	return r.play(game, 0, len(r.frames)-1)
}

// Seek sets a game to the state of a tick's Frame, by way of the last snapshot that is not after
// it. A wrong hash on the way is a *DivergenceError. To play on, step the game with Frames;
// but pass over a Start, which is no step, and seek to the frame after it.
func (r *Recording) Seek(game Game, tick Tick) error {
	last, found := r.find(tick)
	if !found {
		return refuse(ErrNotRecorded, "tick %d, in a recording of ticks %d to %d", tick, r.First(), r.Last())
	}
	first := last
	for r.frames[first].snapshot.size == 0 {
		first--
	}
	return r.play(game, first, last)
}

// play restores the first of some frames, and goes through the others.
func (r *Recording) play(game Game, first, last int) error {
	if game == nil {
		return errors.New("replay: the game is nil")
	}
	for i := first; i <= last; i++ {
		f := &r.frames[i]
		if i > first && !f.start {
			game.Step(f.frame().Input)
		} else if err := r.restore(game, f); err != nil {
			return err
		}
		if got := game.Hash(); got != f.hash {
			return &DivergenceError{f.tick, f.hash, got, r.outdated(game, &r.frames[first])}
		}
	}
	return nil
}

func (r *Recording) restore(game Game, f *storedFrame) error {
	snapshot, err := r.load(f)
	if err != nil {
		return err
	}
	if err := game.Restore(snapshot); err != nil {
		return fmt.Errorf("replay: the snapshot of tick %d: %w", f.tick, err)
	}
	return nil
}

// outdated returns ErrOlder if a game describes its state in another version than a frame's snapshot does.
// That version is later, since the snapshot has been restored. Snapshots that are not package state's tell nothing.
func (r *Recording) outdated(game Game, f *storedFrame) error {
	snapshot, _ := r.load(f)
	if changed, _ := state.DiffVersions(snapshot, game.AppendSnapshot(nil)); len(changed) > 0 {
		return refuse(ErrOlder, "it was made with simulation version %d, and the versions of its state differ (%v)",
			r.Header.Simulation, changed[0])
	}
	return nil
}
