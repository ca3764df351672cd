package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

type simOptions struct {
	scene  sceneFlags
	camera camera
	report reporter
	record recordFlags
	trace  string
}

func simCommand() *cobra.Command {
	var o simOptions
	cmd := &cobra.Command{
		Use:   "sim SCENE",
		Short: "Run a scene's crowd",
		Example: `  navviz sim door.json -o trails.svg
  navviz sim door.json --animate -o run.svg
  navviz sim door.json --at 400 --crop 34,19,46,31 -o jam.svg
  navviz sim door.json --trace positions.csv`,
		Args: wantArgs(1, "a scene file"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.register(cmd)
	return cmd
}

func (o *simOptions) register(cmd *cobra.Command) {
	o.scene.register(cmd)
	o.camera.register(cmd)
	o.report.register(cmd)
	o.record.register(cmd)
	cmd.Flags().StringVar(&o.trace, "trace", "", "write every unit after every step to a CSV `FILE`, or to standard output with -")
}

func (o *simOptions) check(cmd *cobra.Command) error {
	return errors.Join(o.camera.check(cmd), o.record.check(), o.report.open(cmd, o.camera.file, o.trace, o.record.file))
}

func (o *simOptions) run(cmd *cobra.Command, path string) error {
	if err := o.check(cmd); err != nil {
		return err
	}
	run, err := o.scene.load(cmd, diskWithout{o.camera.file, o.trace, o.record.file}, path)
	if err != nil {
		return err
	}
	return o.simulate(cmd, run, filepath.Base(path))
}

// simulate plays a run, writes whatever was asked for, and prints the result.
func (o *simOptions) simulate(cmd *cobra.Command, run *scene.Run, title string) error {
	// Ctrl-C must not end the program while the unfinished trace is on the disk.
	ctx, stop := interruptible(cmd)
	defer stop()
	watch, err := o.camera.aim(run)
	if err != nil {
		return err
	}
	watchers := []watcher{watch}
	var outputs []*output
	if o.trace != "" {
		trace, err := createOutput(cmd, o.trace)
		if err != nil {
			return err
		}
		defer trace.discard()
		watchers, outputs = append(watchers, traceTo(trace)), append(outputs, trace)
	}

	started := time.Now()
	if err := o.record.play(cmd, run, watchers...); err != nil {
		return err
	}
	result := summarizeRun(run, time.Since(started))

	if o.camera.file != "" {
		picture, err := stageOutput(cmd, o.camera.file, o.camera.develop(run, title))
		if err != nil {
			return err
		}
		defer picture.discard()
		outputs = append(outputs, picture)
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err := commit(outputs...); err != nil {
		return err
	}
	return o.report.print(result)
}

type simResult struct {
	Ticks  int            `json:"ticks"`
	Units  int            `json:"units"`
	States map[string]int `json:"states"`
	Hash   hash           `json:"hash"`
	RunMS  float64        `json:"run_ms"`
}

func summarizeRun(run *scene.Run, took time.Duration) simResult {
	return simResult{run.Tick(), run.World.Len(), countStates(run.World), hash(run.World.Hash()), milliseconds(took)}
}

func countStates(world *crowd.World) map[string]int {
	counts := map[string]int{}
	for unit := range world.Units() {
		counts[unit.State.String()]++
	}
	return counts
}

func (r simResult) String() string {
	units := []string{fmt.Sprint(r.Units)}
	for state := range crowd.Garrisoned + 1 {
		if count := r.States[state.String()]; count > 0 {
			units = append(units, fmt.Sprint(count, " ", state))
		}
	}
	return fmt.Sprintf("ticks  %d, in %.0f ms\nunits  %s\nhash   %s",
		r.Ticks, r.RunMS, strings.Replace(strings.Join(units, ", "), ",", ":", 1), r.Hash)
}
