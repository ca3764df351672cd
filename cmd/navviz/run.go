package main

import (
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

// sceneFlags say how to run a scene.
type sceneFlags struct {
	config crowd.Config
	ticks  int
}

func (f *sceneFlags) register(cmd *cobra.Command) {
	registerWorkers(cmd, &f.config)
	cmd.Flags().Var(wholeFlag("N", &f.ticks, 1, scene.MaxTicks), "ticks", "run this many ticks instead of the scene's")
}

func registerWorkers(cmd *cobra.Command, config *crowd.Config) {
	cmd.Flags().Var(wholeFlag("N", &config.Workers, 1, crowd.MaxWorkers), "workers", "goroutines that share a step; the result is the same (default 1)")
}

func (f *sceneFlags) load(cmd *cobra.Command, disk fs.FS, path string) (*scene.Run, error) {
	s, err := scene.LoadFS(disk, path)
	if err != nil {
		return nil, err
	}
	printNotes(cmd, path, s.Notes)
	run, err := f.start(s)
	if err != nil {
		return nil, &input.Error{File: path, Err: err}
	}
	return run, nil
}

func (f *sceneFlags) start(s *scene.Scene) (*scene.Run, error) {
	if f.ticks > 0 {
		s.Ticks = f.ticks
	}
	return s.Start(f.config)
}

// A watcher sees a run after each of its steps.
type watcher func(*scene.Run) error

// play runs a scene to its end, showing progress, unless it is interrupted.
func play(cmd *cobra.Command, run *scene.Run, watchers ...watcher) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	progress := newProgress(cmd, "ticks", run.Scene.Ticks)
	defer progress.finish()

	for !run.Done() {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", run.Tick())
		}
		if err := run.Step(); err != nil {
			return err
		}
		for _, watch := range watchers {
			if err := watch(run); err != nil {
				return err
			}
		}
		progress.reach(run.Tick())
	}
	return nil
}
