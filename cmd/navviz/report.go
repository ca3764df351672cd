package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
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
		if slices.ContainsFunc(outputs[:i], func(earlier string) bool { return sameDestination(earlier, name) }) {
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
		cmd.PrintErrln(input.Printable(file + ": " + note))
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

// rounded writes a number to two decimal places at most.
func rounded(n fixmath.Num) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.2f", n.Float64()), "0"), ".")
}
