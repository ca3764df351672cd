package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/internal/army"
	"github.com/fixnav/fixnav/internal/scene"
	"github.com/fixnav/fixnav/replay"
)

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

// sceneRecorder writes a run as a match of one player, whose commands are the scene's orders.
type sceneRecorder struct {
	writer *replay.Writer
	out    *bufio.Writer
	// file is nil for standard output.
	file *os.File
	// next is the first of the scene's orders that is not recorded yet.
	next     int
	snapshot []byte
}

// start records tick 0 of a run. The file is written in place, unlike other outputs,
// so that a run which is interrupted leaves the ticks it has played.
func (f *recordFlags) start(cmd *cobra.Command, run *scene.Run) (r *sceneRecorder, err error) {
	r = &sceneRecorder{out: bufio.NewWriter(cmd.OutOrStdout())}
	if f.file != standardOutput {
		if r.file, err = os.Create(f.file); err != nil {
			return nil, err
		}
		r.out.Reset(r.file)
	}
	if r.writer, err = replay.NewWriter(r.out, army.Header(run.Scene.Outline, run.Mesh, run.Scene.TickRate)); err == nil {
		r.writer.SnapshotInterval = f.interval
		err = r.record(run)
	}
	if err != nil {
		return nil, errors.Join(err, r.finish(false))
	}
	return r, nil
}

func (r *sceneRecorder) record(run *scene.Run) error {
	frame := replay.Frame{Input: replay.Input{Tick: replay.Tick(run.Tick())}, Hash: run.World.Hash(), Start: run.Tick() == 0}
	if !frame.Start {
		frame.Present = replay.PlayersOf(0)
	}
	if frame.Tick == 1 {
		frame.Joined = frame.Present
	}
	for orders := run.Scene.Orders; r.next < len(orders) && orders[r.next].Tick < run.Tick(); r.next++ {
		for _, data := range commandsFor(run, r.next) {
			frame.Commands = append(frame.Commands, replay.Command{Data: data})
		}
	}
	if r.writer.WantsSnapshot(frame.Tick) {
		r.snapshot = run.World.AppendSnapshot(r.snapshot[:0])
		frame.Snapshot = r.snapshot
	}
	return r.writer.Record(frame)
}

func commandsFor(run *scene.Run, index int) (commands [][]byte) {
	order := &run.Scene.Orders[index]
	switch members := run.Members(order.Group); {
	case order.Build != "":
		return [][]byte{army.Build(run.BuildingTag(index), order.Polygon)}
	case order.Demolish != "":
		return [][]byte{army.Demolish(run.BuildingTag(index))}
	case order.Hold:
		return [][]byte{army.Hold(members...)}
	case order.Stop:
		return [][]byte{army.Stop(members...)}
	case order.Move != nil:
		return [][]byte{army.Move(*order.Move, members...)}
	default:
		for i, goal := range order.MoveEach {
			commands = append(commands, army.Move(goal, members[i]))
		}
		return commands
	}
}

// finish closes the file, and marks the recording as complete if the run was.
func (r *sceneRecorder) finish(complete bool) (err error) {
	if complete {
		err = r.writer.Close()
	}
	if err = cmp.Or(err, r.out.Flush()); r.file != nil {
		err = cmp.Or(err, r.file.Close())
	}
	return err
}

// play is the function of that name, with a recording if one was asked for.
func (f *recordFlags) play(cmd *cobra.Command, run *scene.Run, watchers ...watcher) error {
	if f.file == "" {
		return play(cmd, run, watchers...)
	}
	recorder, err := f.start(cmd, run)
	if err != nil {
		return err
	}
	err = play(cmd, run, append(watchers, recorder.record)...)
	return cmp.Or(err, recorder.finish(err == nil))
}
