package rollbacktest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// CopyError is the error of CheckCopy. Its paths are Go names, with [] for any element: "units[].health".
type CopyError struct {
	// LeftBehind lists the fields that differed after the copy.
	LeftBehind []string
	// Shared lists the slices, maps and pointers whose memory the copy shares with the original.
	Shared []string
}

// Error names all the fields.
func (e *CopyError) Error() string {
	var faults []string
	if len(e.LeftBehind) > 0 {
		faults = append(faults, "leaves behind "+strings.Join(e.LeftBehind, ", "))
	}
	if len(e.Shared) > 0 {
		faults = append(faults, "shares the memory of "+strings.Join(e.Shared, ", "))
	}
	return "rollbacktest: the copy " + strings.Join(faults, ", and ")
}

// CheckCopy fills a new state with random values, unexported fields too, and copies it with the
// game's own method: into a new state, and into used ones with as many elements and with more.
// It returns a *CopyError unless every field came across. For a Game, the method is
//
//	func(dst, src *game) error { return dst.Restore(src.AppendSnapshot(nil)) }
//
// All slices, maps and pools get the same length, so the columns of a table stay in step. A
// crowd.World is stepped a few times instead, and compared by its hash. It leaves alone functions,
// channels, locks, nil interfaces, what any two new states share, this library's meshes, layers and
// descriptions, fields tagged `rollback:"-"`, and those whose paths are in skip. Skip caches, and any
// field that a restore would refuse if it were random.
func CheckCopy[T any](newState func() *T, copyState func(dst, src *T) error, skip ...string) error {
	constant := newComparer(skip)
	constant.run(reflect.ValueOf(newState()).Elem(), reflect.ValueOf(newState()).Elem())
	skip = slices.Concat(skip, constant.shared)

	c := newComparer(skip)
	for _, trial := range trials() {
		src, dst := newState(), newState()
		if fill(src, skip, trial.src); trial.dst != nil {
			fill(dst, skip, *trial.dst)
		}
		if err := copyState(dst, src); err != nil {
			return fmt.Errorf("rollbacktest: copying a state of random values: %w", err)
		}
		c.run(reflect.ValueOf(src).Elem(), reflect.ValueOf(dst).Elem())
	}
	if len(c.different)+len(c.shared) == 0 {
		return nil
	}
	return &CopyError{outermost(c.different), c.shared}
}

// trial is one copy. Without a dst, it is into a new state.
type trial struct {
	src pattern
	dst *pattern
}

// mixedTrials is how many have random bools. One that is copied from its neighbour passes each with even odds.
const mixedTrials = 16

func trials() []trial {
	list := []trial{
		{pattern{length: 3, parity: odd, seed: 1}, nil},
		{pattern{length: 3, parity: even, seed: 2}, &pattern{length: 3, parity: odd, seed: 3}},
		{pattern{length: 3, parity: odd, seed: 4}, &pattern{length: 3, parity: even, seed: 5}},
		{pattern{length: 2, parity: even, seed: 6}, &pattern{length: 4, parity: odd, seed: 7}},
		{pattern{length: 0, parity: odd, seed: 8}, &pattern{length: 2, parity: even, seed: 9}},
	}
	for seed := range uint64(mixedTrials) {
		list = append(list, trial{src: pattern{length: 2, parity: mixed, seed: 10 + seed}})
	}
	return list
}

// outermost drops "units[]" where "units" is listed, since the list as a whole was left behind.
func outermost(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return slices.ContainsFunc(paths, func(outer string) bool {
			return strings.HasPrefix(path, outer+"[") || strings.HasPrefix(path, outer+".")
		})
	})
}
