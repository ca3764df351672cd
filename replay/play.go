package replay

import (
	"errors"
	"fmt"
)

// DivergenceError is a re-simulation that did not reach the recorded hash.
type DivergenceError struct {
	// Tick is the first that differs. The game is left at it.
	Tick          Tick
	Recorded, Got uint64
}

// Error names the tick and the hashes.
func (d *DivergenceError) Error() string {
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
			return &DivergenceError{f.tick, f.hash, got}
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
