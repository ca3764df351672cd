package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

type diffOptions struct {
	picture pictureFlags
	report  reporter
	// tick is the one to look at, or -1 for the first that differs.
	tick int
	all  bool
}

func diffCommand() *cobra.Command {
	o := diffOptions{tick: -1}
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "List the fields on which two recordings first differ, and draw them",
		Long: `List the fields on which two recordings first differ, and draw both worlds with those units marked.
A tick's state comes from a snapshot in the recording or, for a scene, from re-simulating it.
The exit code is 0 if they are the same, 1 if not, and 2 for an error.`,
		Example: "  navviz diff host.recording guest.recording -o desync.svg\n  navviz diff host.recording guest.recording --tick 600 --all",
		Args:    wantArgs(2, "two recordings"),
		RunE: func(cmd *cobra.Command, args []string) error {
			file := o.picture.file
			if err := cmp.Or(refuseOverwrite(file, args[0]), refuseOverwrite(file, args[1]), o.picture.check(cmd), o.report.open(cmd, file)); err != nil {
				return err
			}
			return withPair(cmd, args, func(a, b *recording) error { return o.run(cmd, a, b) })
		},
	}
	o.picture.register(cmd, []string{layerWalls, layerUnits}, layerVelocities, layerTriangles)
	o.report.register(cmd)
	cmd.Flags().Var(wholeFlag("TICK", &o.tick, 0, math.MaxInt32), "tick", "look at this tick instead of the first that differs")
	cmd.Flags().BoolVar(&o.all, "all", false, fmt.Sprintf("list every field, not just %d", mostFieldsListed))
	return cmd
}

type diffResult struct {
	Same       bool          `json:"same"`
	Comparison compareResult `json:"comparison"`
	// Tick is the one whose fields are listed.
	Tick   replay.Tick        `json:"tick"`
	Fields []state.Difference `json:"fields"`

	most         int
	hashesDiffer bool
}

func (o *diffOptions) run(cmd *cobra.Command, a, b *recording) error {
	comparison, err := compareRecordings(a, b)
	if err != nil {
		return err
	}
	result := diffResult{Same: comparison.Same, Comparison: comparison, Tick: comparison.Tick, Fields: []state.Difference{}, most: mostFieldsListed}
	if o.tick < 0 && comparison.verdict == replay.Same && o.picture.file == "" {
		return o.report.conclude(result, result.Same)
	}
	var snapshots [2][]byte
	if result.Tick, snapshots, err = o.pick(cmd, a, b, comparison); err != nil {
		return err
	}
	fields, err := state.Diff(snapshots[0], snapshots[1])
	if err != nil {
		return fmt.Errorf("%s, but only the snapshots of package state name their fields: %w", comparison.headline(), err)
	}
	result.hashesDiffer = sideAt(a, result.Tick).Hash != sideAt(b, result.Tick).Hash
	if result.Fields = append(result.Fields, fields...); o.tick >= 0 {
		result.Same = len(fields) == 0 && !result.hashesDiffer
	}
	if o.all {
		result.most = len(fields)
	}
	if o.picture.file != "" {
		if err := o.draw(cmd, [2]*recording{a, b}, snapshots, result); err != nil {
			return err
		}
	}
	return o.report.conclude(result, result.Same)
}

// pick returns both states of the tick in question. If that is not to be had and was not asked for
// by number, it takes the next of which both have a snapshot or, when all are the same, the last.
func (o *diffOptions) pick(cmd *cobra.Command, a, b *recording, c compareResult) (replay.Tick, [2][]byte, error) {
	if o.tick >= 0 {
		snapshots, err := statesAt(a, b, replay.Tick(o.tick))
		return replay.Tick(o.tick), snapshots, err
	}
	snapshots, missing := statesAt(a, b, c.Tick)
	if missing == nil {
		return c.Tick, snapshots, nil
	}
	theirs := b.Snapshots()
	others := slices.DeleteFunc(a.Snapshots(), func(tick replay.Tick) bool {
		_, shared := slices.BinarySearch(theirs, tick)
		return !shared || c.verdict != replay.Same && tick < c.Tick
	})
	if len(others) == 0 {
		return 0, snapshots, fmt.Errorf("%s, but %w", c.headline(), missing)
	}
	if c.verdict == replay.Same {
		slices.Reverse(others)
	}
	cmd.PrintErrf("%v; taking tick %d, of which both have a snapshot\n", missing, others[0])
	snapshots, err := statesAt(a, b, others[0])
	return others[0], snapshots, err
}

func statesAt(a, b *recording, tick replay.Tick) (snapshots [2][]byte, err error) {
	if snapshots[0], err = a.stateAt(tick); err == nil {
		snapshots[1], err = b.stateAt(tick)
	}
	return snapshots, err
}

// stateAt returns the snapshot of a tick, re-simulating it if need be and if that gives the recorded hash.
func (r *recording) stateAt(tick replay.Tick) ([]byte, error) {
	if _, found := r.Frame(tick); !found {
		return nil, fmt.Errorf("%s has no tick %d; its ticks are %d to %d", r.path, tick, r.First(), r.Last())
	}
	snapshot, err := r.Snapshot(tick)
	if !errors.Is(err, replay.ErrNotRecorded) {
		return snapshot, err
	}
	game, err := army.Open(r.Header)
	if err == nil {
		err = r.Seek(game, tick)
	}
	if err != nil {
		return nil, fmt.Errorf("%s has no snapshot of tick %d, and cannot be re-simulated: %w", r.path, tick, err)
	}
	return game.AppendSnapshot(nil), nil
}

func (r diffResult) String() string {
	if len(r.Fields) == 0 && r.hashesDiffer {
		return fmt.Sprintf("%s\nno field differs at tick %d, but the hashes do: they cover something that the snapshots leave out, "+
			"or a dump was simulated again and came out otherwise", r.Comparison.headline(), r.Tick)
	} else if len(r.Fields) == 0 {
		return fmt.Sprintf("%s\nno field differs at tick %d", r.Comparison.headline(), r.Tick)
	}
	return fmt.Sprintf("%s\n%s at tick %d, as %s != %s:%s", r.Comparison.headline(), counted(len(r.Fields), "field"), r.Tick,
		r.Comparison.A.File, r.Comparison.B.File, listFields(r.Fields, r.most))
}
