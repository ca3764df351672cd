package replay

// Verdict is how two recordings relate.
type Verdict uint8

const (
	// Disjoint means that no tick is in both, so nothing is known.
	Disjoint Verdict = iota
	// Same means that every tick that is in both has the same input and the same hash.
	Same
	// InputsDiffer means that the machines played different commands or players: look at the network code.
	InputsDiffer
	// StatesDiffer means that the same input gave different hashes: look at the simulation.
	StatesDiffer
)

// String returns "disjoint", "same", "inputs differ" or "states differ".
func (v Verdict) String() string {
	names := [...]string{"disjoint", "same", "inputs differ", "states differ"}
	if int(v) >= len(names) {
		return "unknown"
	}
	return names[v]
}

// Comparison is the result of Compare.
type Comparison struct {
	Verdict Verdict
	// Tick is the first that differs or, if none does, the last that is in both.
	Tick Tick
	// Agreed is the number of ticks that were the same, before any that differs.
	Agreed int64
	// Exact says that the difference arose at Tick: it is tick 0, or both have the tick before.
	// Otherwise one recording starts or resumes there, and the cause may lie earlier.
	Exact bool
}

// Compare finds the first tick on which two recordings differ. Peers join and stop at different
// ticks, so it looks only at those that are in both. Header.Mismatches compares the headers.
func Compare(a, b *Recording) (c Comparison) {
	// i and j run over the frames. A Start that repeats a tick is compared with the other's Start
	// of that tick or, if it has none, with its only frame.
	for i, j := 0, 0; i < len(a.frames) && j < len(b.frames); {
		ours, theirs := a.frames[i].frame(), b.frames[j].frame()
		if ours.Tick == theirs.Tick {
			if verdict := judge(ours, theirs); verdict != Same {
				return Comparison{verdict, ours.Tick, c.Agreed, ours.Tick == 0 || c.Agreed > 0 && c.Tick >= ours.Tick-1}
			}
			if c.Agreed == 0 || c.Tick < ours.Tick {
				c = Comparison{Verdict: Same, Tick: ours.Tick, Agreed: c.Agreed + 1}
			}
		}
		switch moreOurs, moreTheirs := a.repeats(i), b.repeats(j); {
		case ours.Tick < theirs.Tick, ours.Tick == theirs.Tick && moreOurs && !moreTheirs:
			i++
		case ours.Tick > theirs.Tick, moreTheirs && !moreOurs:
			j++
		default:
			i, j = i+1, j+1
		}
	}
	return c
}

// repeats reports whether the frame after the given one is of the same tick.
func (r *Recording) repeats(at int) bool {
	return at+1 < len(r.frames) && r.frames[at+1].tick == r.frames[at].tick
}

func judge(a, b Frame) Verdict {
	switch {
	case a.Present != b.Present, !a.Start && !b.Start && !a.Equal(b.Input):
		return InputsDiffer
	case a.Hash != b.Hash:
		return StatesDiffer
	}
	return Same
}
