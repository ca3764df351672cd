package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

func verifyCommand() *cobra.Command {
	var report reporter
	cmd := &cobra.Command{
		Use:   "verify RECORDING",
		Short: "Re-simulate a scene's recording, and check the hash of every tick",
		Long: `Re-simulate a scene's recording, and check the hash of every tick.
The exit code is 0 if all are the same, 1 if one differs, and 2 if it cannot be re-simulated.`,
		Example: "  navviz sim door.json --record door.recording\n  navviz verify door.recording",
		Args:    wantArgs(1, "a recording"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := report.open(cmd); err != nil {
				return err
			}
			r, err := openRecording(cmd, args[0])
			if err != nil {
				return err
			}
			defer r.close()
			result, err := verifyRecording(cmd, r)
			if err != nil {
				return fmt.Errorf("cannot re-simulate %s: %w", r.path, err)
			}
			return report.conclude(result, result.Same)
		},
	}
	report.register(cmd)
	return cmd
}

type verifyResult struct {
	Same  bool        `json:"same"`
	First replay.Tick `json:"first_tick"`
	// Tick is the first that differs, or else the last.
	Tick     replay.Tick `json:"tick"`
	Recorded hash        `json:"recorded"`
	Got      hash        `json:"got"`
	// Fields are known only if the recording has a snapshot of the tick.
	Fields []state.Difference `json:"fields,omitempty"`
}

// watchedGame shows how far a re-simulation has got.
type watchedGame struct {
	*army.Game
	progress *progress
}

// Step implements replay.Game.
func (g watchedGame) Step(input replay.Input) {
	g.Game.Step(input)
	g.progress.reach(int(input.Tick))
}

func verifyRecording(cmd *cobra.Command, r *recording) (verifyResult, error) {
	game, err := army.Open(r.Header)
	if err != nil {
		return verifyResult{}, err
	}
	progress := newProgress(cmd, "ticks", int(r.Last()))
	defer progress.finish()

	err = r.Verify(watchedGame{game, progress})
	divergence, diverged := errors.AsType[*replay.DivergenceError](err)
	if !diverged {
		return verifyResult{Same: true, First: r.First(), Tick: r.Last(), Recorded: hash(game.Hash()), Got: hash(game.Hash())}, err
	}
	result := verifyResult{First: r.First(), Tick: divergence.Tick, Recorded: hash(divergence.Recorded), Got: hash(divergence.Got)}
	recorded, err := r.Snapshot(divergence.Tick)
	if errors.Is(err, replay.ErrNotRecorded) {
		return result, nil
	} else if err == nil {
		result.Fields, err = state.Diff(recorded, game.AppendSnapshot(nil))
	}
	return result, err
}

func (r verifyResult) String() string {
	if r.Same {
		return fmt.Sprintf("same: ticks %d to %d re-simulate exactly, ending with the hash %s", r.First, r.Tick, r.Got)
	}
	text := fmt.Sprintf("different: tick %d was recorded with the hash %s, and here has %s", r.Tick, r.Recorded, r.Got)
	if len(r.Fields) == 0 {
		return text + fmt.Sprintf("\nTo see the fields, record it again on the same machine with --snapshot-every %d.", max(r.Tick, 1))
	}
	return text + listFields(r.Fields, mostFieldsListed)
}
