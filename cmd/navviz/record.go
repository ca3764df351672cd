package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/replay"
)

// flushEvery, in ticks, bounds what is lost if the program is killed.
const flushEvery = 100

// recordFlags say whether to record a run.
type recordFlags struct {
	file     string
	interval int
}

func (f *recordFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "record", "", "write a recording to `FILE`, for inspect, verify, compare and diff")
	cmd.Flags().Var(wholeFlag("TICKS", &f.interval, 1, scene.MaxTicks), "snapshot-every",
		fmt.Sprintf("how often the recording keeps the whole state (default %d)", replay.DefaultSnapshotInterval))
}

func (f *recordFlags) check() error {
	if f.file == "" && f.interval != 0 {
		return errors.New("--snapshot-every is for a recording: add --record FILE")
	}
	return nil
}

// play is the function of that name, with a recording if one was asked for.
func (f *recordFlags) play(cmd *cobra.Command, run *scene.Run, watchers ...watcher) error {
	if f.file == "" {
		return play(cmd, run, watchers...)
	}
	recorder := sceneRecorder{recordFlags: f, cmd: cmd}
	recorder.start = replay.Frame{Hash: run.World.Hash(), Snapshot: run.World.AppendSnapshot(nil), Start: true}
	err := play(cmd, run, append(watchers, recorder.record)...)
	return cmp.Or(err, recorder.finish(err == nil))
}

// sceneRecorder writes a run as a match of one player, whose commands are the scene's orders. Unlike
// other outputs, the file takes its name as soon as it holds a tick, so that a run which is
// interrupted leaves the ticks it has played.
type sceneRecorder struct {
	*recordFlags
	cmd   *cobra.Command
	start replay.Frame

	writer   *replay.Writer
	out      *output
	snapshot []byte
}

func (r *sceneRecorder) open(run *scene.Run) error {
	out, err := createOutput(r.cmd, r.file)
	if err != nil {
		return err
	}
	r.out = out
	if r.writer, err = replay.NewWriter(r.out, army.Header(run.Scene.Outline, run.Mesh, run.Scene.TickRate)); err != nil {
		return err
	}
	r.writer.SnapshotInterval = r.interval
	return r.writer.Record(r.start)
}

func (r *sceneRecorder) record(run *scene.Run) error {
	frame := replay.Frame{Input: replay.Input{Tick: replay.Tick(run.Tick()), Present: replay.PlayersOf(0)}, Hash: run.World.Hash()}
	if frame.Tick == 1 {
		frame.Joined = frame.Present
		if err := r.open(run); err != nil {
			return err
		}
	}
	for _, call := range run.Calls {
		frame.Commands = append(frame.Commands, replay.Command{Data: call.Command()})
	}
	if r.writer.WantsSnapshot(frame.Tick) {
		r.snapshot = run.World.AppendSnapshot(r.snapshot[:0])
		frame.Snapshot = r.snapshot
	}
	if err := r.writer.Record(frame); err != nil || frame.Tick%flushEvery != 1 {
		return err
	}
	return r.out.publish()
}

// finish closes the file, and marks the recording as complete if the run was.
func (r *sceneRecorder) finish(complete bool) (err error) {
	if r.out == nil {
		return nil
	}
	defer r.out.discard()
	if complete {
		err = r.writer.Close()
	}
	return cmp.Or(err, r.out.finish())
}
