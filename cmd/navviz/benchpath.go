package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

type benchPathOptions struct {
	terrain terrainFlags
	report  reporter
	agent   navmesh.Agent
	queries string
}

func benchPathCommand() *cobra.Command {
	var o benchPathOptions
	cmd := &cobra.Command{
		Use:   "path LEVEL --queries FILE",
		Short: "Time the build, the edits and each query once",
		Args:  wantArgs(1, "a level file"),
		RunE:  func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.terrain.register(cmd)
	o.report.register(cmd)
	cmd.Flags().StringVar(&o.queries, "queries", "", "a table of x1, y1, x2, y2, or a Moving AI .scen `FILE`")
	cmd.Flags().Var(radiusFlag(&o.agent.Radius), "radius", "the disc's radius (default 0)")
	cobra.CheckErr(cmd.MarkFlagRequired("queries"))
	return cmd
}

type benchPathResult struct {
	Queries int     `json:"queries"`
	BuildMS float64 `json:"build_ms"`
	LoadMS  float64 `json:"load_ms"`
	MeanUS  float64 `json:"mean_us"`
	P50US   float64 `json:"p50_us"`
	P99US   float64 `json:"p99_us"`
	MaxUS   float64 `json:"max_us"`
	EditUS  float64 `json:"edit_us,omitempty"`
}

func (r benchPathResult) String() string {
	text := fmt.Sprintf("build    %.1f ms, of which %.1f ms is reading the level\n", r.BuildMS, r.LoadMS)
	if r.EditUS > 0 {
		text += fmt.Sprintf("edit     %.1f µs a building\n", r.EditUS)
	}
	return text + fmt.Sprintf("queries  %d\nmean     %.1f µs\nmedian   %.1f µs\np99      %.1f µs\nslowest  %.1f µs",
		r.Queries, r.MeanUS, r.P50US, r.P99US, r.MaxUS)
}

func (o *benchPathOptions) run(cmd *cobra.Command, file string) error {
	if err := o.report.open(cmd); err != nil {
		return err
	}
	t, err := o.terrain.load(cmd, input.Disk{}, file)
	if err != nil {
		return err
	}
	pairs, err := t.loadQueries(cmd, input.Disk{}, o.queries)
	if err != nil {
		return err
	}

	o.agent.Keys = t.keys
	query, times := t.NewQuery(), make(timings, len(pairs))
	var path navmesh.Path
	runtime.GC() // or the build's garbage is collected on the queries' time
	for i, q := range pairs {
		started := time.Now()
		err := query.FindPath(navmesh.PathRequest{Agent: o.agent, From: q.From, To: q.To}, &path)
		if times[i] = time.Since(started); err != nil {
			return fmt.Errorf("from %v to %v: %w", q.From, q.To, err)
		}
	}
	result := benchPathResult{
		Queries: len(pairs), BuildMS: milliseconds(t.buildTime), LoadMS: milliseconds(t.loadTime),
		MeanUS: microseconds(times.mean()), P50US: microseconds(times.percentile(50)),
		P99US: microseconds(times.percentile(99)), MaxUS: microseconds(times.percentile(100)),
	}
	if len(t.buildings) > 0 {
		result.EditUS = microseconds(t.editTime) / float64(len(t.buildings))
	}
	return o.report.print(result)
}
