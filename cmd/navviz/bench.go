package main

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time path queries or a scene",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withUsage(cmd, errors.New("say what to time: path or sim"))
		},
	}
	cmd.AddCommand(benchPathCommand(), benchSimCommand())
	return cmd
}

// timings are how long each of some repeated work took. There is at least one.
type timings []time.Duration

func (t timings) mean() time.Duration {
	var total time.Duration
	for _, took := range t {
		total += took
	}
	return total / time.Duration(len(t))
}

// percentile returns the least time that percent of them are within.
func (t timings) percentile(percent int) time.Duration {
	return slices.Sorted(slices.Values(t))[(len(t)*percent+99)/100-1]
}
