package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// reporter prints a command's result, for people or, with --json, for programs.
type reporter struct {
	json bool
	out  io.Writer
}

func (r *reporter) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&r.json, "json", false, "print the result as JSON")
}

// open picks where the result goes, given the files that the command writes.
// If one of them takes standard output, a summary moves to standard error.
func (r *reporter) open(cmd *cobra.Command, outputs ...string) error {
	r.out = cmd.OutOrStdout()
	taken := r.json
	for i, name := range outputs {
		if name != "" && name != standardOutput && slices.Contains(outputs[:i], name) {
			return fmt.Errorf("two outputs cannot both be written to %s", name)
		}
		if name != standardOutput {
			continue
		}
		if taken {
			return errors.New("only one of --json and the outputs named - can have standard output")
		}
		taken, r.out = true, cmd.ErrOrStderr()
	}
	return nil
}

// print writes a result as a line of JSON or as its summary.
func (r *reporter) print(result fmt.Stringer) error {
	if r.json {
		return json.NewEncoder(r.out).Encode(result)
	}
	_, err := fmt.Fprintln(r.out, result)
	return err
}

func printNotes(cmd *cobra.Command, file string, notes []string) {
	for _, note := range notes {
		cmd.PrintErrf("%s: %s\n", file, note)
	}
}

// hash prints as 16 hexadecimal digits, in JSON too.
type hash uint64

func (h hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText implements encoding.TextMarshaler.
func (h hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil } //nolint:unparam // the interface's signature

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// counted writes "1 unit" or "12,000 units".
func counted(count int, noun string) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if count != 1 {
		noun += "s"
	}
	return digits + " " + noun
}

// progress shows a bar on a terminal once some work has taken long enough to wonder about.
type progress struct {
	terminal io.Writer
	label    string
	total    int
	started  time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command, label string, total int) *progress {
	p := &progress{label: label, total: total, started: time.Now()}
	if file, ok := cmd.ErrOrStderr().(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			p.terminal = file
		}
	}
	return p
}

func (p *progress) reach(done int) {
	const patience = 500 * time.Millisecond
	if p.terminal == nil || time.Since(p.started) < patience {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(p.total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.label),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
