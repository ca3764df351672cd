package main

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/replay"
)

func compareCommand() *cobra.Command {
	var report reporter
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Find the first tick on which two recordings differ",
		Long: `Find the first tick on which two recordings differ, and whether their inputs or their states do.
Only ticks that are in both count. The exit code is 0 if they are the same, 1 if not, and 2 for an error.`,
		Example: "  navviz compare host.recording guest.recording",
		Args:    wantArgs(2, "two recordings"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := report.open(cmd); err != nil {
				return err
			}
			return withPair(cmd, args, func(a, b *recording) error {
				result, err := compareRecordings(a, b)
				if err != nil {
					return err
				}
				return report.conclude(result, result.Same)
			})
		},
	}
	report.register(cmd)
	return cmd
}

type compareResult struct {
	Same bool `json:"same"`
	// Verdict is on the ticks alone: "same", "inputs differ" or "states differ".
	Verdict string   `json:"verdict"`
	Headers []string `json:"headers,omitempty"`
	// Tick is the first that differs, or else the last that is in both.
	Tick   replay.Tick  `json:"tick"`
	Agreed int64        `json:"agreed"`
	Exact  bool         `json:"exact"`
	A      comparedSide `json:"a"`
	B      comparedSide `json:"b"`

	verdict replay.Verdict
}

// comparedSide is one recording, and its frame of the tick in question.
type comparedSide struct {
	File     string          `json:"file"`
	First    replay.Tick     `json:"first_tick"`
	Last     replay.Tick     `json:"last_tick"`
	Hash     hash            `json:"hash"`
	Present  []int           `json:"present"`
	Commands []listedCommand `json:"commands"`
}

type listedCommand struct {
	Player replay.Player `json:"player"`
	Hex    string        `json:"hex"`
}

func compareRecordings(a, b *recording) (compareResult, error) {
	c := replay.Compare(a.Recording, b.Recording)
	if c.Verdict == replay.Disjoint {
		return compareResult{}, fmt.Errorf("no tick is in both: %s has %d to %d, and %s has %d to %d", a.path, a.First(), a.Last(), b.path, b.First(), b.Last())
	}
	headers := a.Header.Mismatches(b.Header)
	return compareResult{
		Same: c.Verdict == replay.Same && len(headers) == 0, Verdict: c.Verdict.String(), Headers: headers,
		Tick: c.Tick, Agreed: c.Agreed, Exact: c.Exact, A: sideAt(a, c.Tick), B: sideAt(b, c.Tick), verdict: c.Verdict,
	}, nil
}

func sideAt(r *recording, tick replay.Tick) comparedSide {
	frame, _ := r.Frame(tick)
	side := comparedSide{r.path, r.First(), r.Last(), hash(frame.Hash), playerList(frame.Present), []listedCommand{}}
	for _, command := range frame.Commands {
		side.Commands = append(side.Commands, listedCommand{command.Player, hex.EncodeToString(command.Data)})
	}
	return side
}

func (r compareResult) String() string {
	lines := []string{r.headline()}
	for _, side := range []comparedSide{r.A, r.B} {
		lines = append(lines, fmt.Sprintf("  %s: ticks %d to %d; tick %d has the hash %s", side.File, side.First, side.Last, r.Tick, side.Hash))
		if r.verdict == replay.InputsDiffer {
			lines = append(lines, side.describeInput()...)
		}
	}
	return strings.Join(lines, "\n")
}

func (r compareResult) headline() (text string) {
	for _, mismatch := range r.Headers {
		text += "headers differ: " + mismatch + "\n"
	}
	switch {
	case r.verdict == replay.Same:
		return text + "same inputs and states on the " + counted(int(r.Agreed), "tick") + " that both have"
	case !r.Exact:
		return text + fmt.Sprintf("%s at tick %d or before: one recording lacks the tick before", r.Verdict, r.Tick)
	case r.verdict == replay.StatesDiffer && r.Tick > 0:
		return text + fmt.Sprintf("states differ first at tick %d, though the inputs are the same", r.Tick)
	}
	return text + fmt.Sprintf("%s first at tick %d", r.Verdict, r.Tick)
}

func (s comparedSide) describeInput() []string {
	const mostCommands, mostDigits = 8, 64
	lines := []string{fmt.Sprintf("    players %v, %s", s.Present, counted(len(s.Commands), "command"))}
	for _, command := range s.Commands[:min(len(s.Commands), mostCommands)] {
		digits := command.Hex
		if len(digits) > mostDigits {
			digits = digits[:mostDigits] + "… (" + counted(len(digits)/2, "byte") + ")"
		}
		lines = append(lines, fmt.Sprintf("    player %d: %s", command.Player, digits))
	}
	return lines
}
