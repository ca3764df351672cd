package main

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/internal/tool/selfcheck"
)

func selfcheckCommand() *cobra.Command {
	var report reporter
	cmd := &cobra.Command{
		Use:   "selfcheck",
		Short: "Check that this machine computes the same bits as every other",
		Long: `Run built-in cases, from arithmetic to whole crowds, and compare their hashes with
the recorded ones. It needs no files. The exit code is 1 if any differs.`,
		Args: wantArgs(0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := report.open(cmd); err != nil {
				return err
			}
			return runSelfcheck(cmd).conclude(&report)
		},
	}
	report.register(cmd)
	return cmd
}

type selfcheckResult struct {
	Platform string       `json:"platform"`
	Go       string       `json:"go"`
	Failed   int          `json:"failed"`
	Cases    []caseResult `json:"cases"`
}

type caseResult struct {
	Name  string `json:"name"`
	Got   hash   `json:"got"`
	Want  hash   `json:"want"`
	Error string `json:"error,omitempty"`
}

func runSelfcheck(cmd *cobra.Command) *selfcheckResult {
	result := &selfcheckResult{Platform: runtime.GOOS + "/" + runtime.GOARCH, Go: runtime.Version()}
	cases := selfcheck.Cases()
	progress := newProgress(cmd, "cases", len(cases))
	defer progress.finish()
	for i, c := range cases {
		got, runErr := c.Run()
		want, wantErr := c.Want()
		result.add(caseResult{Name: c.Name, Got: hash(got), Want: hash(want)}, cmp.Or(runErr, wantErr))
		progress.reach(i + 1)
	}
	return result
}

func (r *selfcheckResult) add(c caseResult, err error) {
	if err != nil {
		c.Error = err.Error()
	}
	if r.Cases = append(r.Cases, c); err != nil || c.Got != c.Want {
		r.Failed++
	}
}

func (r *selfcheckResult) conclude(report *reporter) error {
	if err := report.print(r); err != nil || r.Failed == 0 {
		return err
	}
	return errDifferent
}

func (r *selfcheckResult) String() string {
	var text strings.Builder
	for _, c := range r.Cases {
		switch {
		case c.Error != "":
			fmt.Fprintf(&text, "FAIL  %-22s %s\n", c.Name, c.Error)
		case c.Got != c.Want:
			fmt.Fprintf(&text, "FAIL  %-22s %s, want %s\n", c.Name, c.Got, c.Want)
		default:
			fmt.Fprintf(&text, "ok    %-22s %s\n", c.Name, c.Got)
		}
	}
	fmt.Fprintf(&text, "%d of %d cases give the recorded bits on %s, %s", len(r.Cases)-r.Failed, len(r.Cases), r.Platform, r.Go)
	return text.String()
}
