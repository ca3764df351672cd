package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

type benchSimOptions struct {
	scene  sceneFlags
	report reporter
}

func benchSimCommand() *cobra.Command {
	var o benchSimOptions
	cmd := &cobra.Command{
		Use:   "sim SCENE",
		Short: "Time each tick of a scene, and the snapshot of its middle tick",
		Args:  wantArgs(1, "a scene file"),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.scene.register(cmd)
	o.report.register(cmd)
	return cmd
}

type benchSimResult struct {
	Units         int     `json:"units"`
	Ticks         int     `json:"ticks"`
	Hash          hash    `json:"hash"`
	MeanMS        float64 `json:"mean_ms"`
	P99MS         float64 `json:"p99_ms"`
	MaxMS         float64 `json:"max_ms"`
	SlowestTick   int     `json:"slowest_tick"`
	SnapshotBytes int     `json:"snapshot_bytes"`
	SnapshotUS    float64 `json:"snapshot_us"`
	RestoreUS     float64 `json:"restore_us"`
	HashUS        float64 `json:"hash_us"`
}

func (r benchSimResult) String() string {
	return fmt.Sprintf(`units     %d
ticks     %d
mean      %.3f ms
p99       %.3f ms
slowest   %.3f ms, at tick %d
snapshot  %.1f µs for %s
restore   %.1f µs
hash      %.1f µs`, r.Units, r.Ticks, r.MeanMS, r.P99MS, r.MaxMS, r.SlowestTick,
		r.SnapshotUS, counted(r.SnapshotBytes, "byte"), r.RestoreUS, r.HashUS)
}

func (o *benchSimOptions) run(cmd *cobra.Command, path string) error {
	if err := o.report.open(cmd); err != nil {
		return err
	}
	run, err := o.scene.load(cmd, input.Disk{}, path)
	if err != nil {
		return err
	}
	times, middle, err := timeTicks(cmd, run)
	if err != nil {
		return err
	}
	result := benchSimResult{
		Units: len(run.Units), Ticks: len(times), Hash: hash(run.World.Hash()),
		MeanMS: milliseconds(times.mean()), P99MS: milliseconds(times.percentile(99)),
		MaxMS: milliseconds(slices.Max(times)), SlowestTick: slices.Index(times, slices.Max(times)),
	}
	if err := result.timeSnapshots(run.World, middle); err != nil {
		return err
	}
	return o.report.print(result)
}

// timeTicks times each tick with its orders, and returns a snapshot from half-way.
func timeTicks(cmd *cobra.Command, run *scene.Run) (times timings, middle []byte, err error) {
	progress := newProgress(cmd, "ticks", run.Scene.Ticks)
	defer progress.finish()
	times = make(timings, run.Scene.Ticks)
	runtime.GC() // or the build's garbage is collected on the first ticks' time
	for tick := range times {
		started := time.Now()
		err := run.Step()
		if times[tick] = time.Since(started); err != nil {
			return nil, nil, err
		}
		if tick == len(times)/2 {
			middle = run.World.AppendSnapshot(nil)
		}
		progress.reach(tick)
	}
	return times, middle, nil
}

// timeSnapshots takes the median of repeats, with warm buffers as in a game's rollback ring.
func (r *benchSimResult) timeSnapshots(world *crowd.World, snapshot []byte) (err error) {
	median := func(work func()) float64 {
		times := make(timings, 101)
		for i := range times {
			started := time.Now()
			work()
			times[i] = time.Since(started)
		}
		return microseconds(times.percentile(50))
	}
	var buffer []byte
	r.SnapshotBytes = len(snapshot)
	r.RestoreUS = median(func() { err = world.Restore(snapshot) })
	r.SnapshotUS = median(func() { buffer = world.AppendSnapshot(buffer[:0]) })
	r.HashUS = median(func() { world.Hash() })
	return err
}
