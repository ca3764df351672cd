package replay_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/replay"
)

func TestCompare(t *testing.T) {
	good, bad := framesOf(newTally(0), 30), framesOf(newTally(17), 30)
	altered := func(change func(*replay.Frame)) []replay.Frame {
		frames := slices.Clone(good)
		change(&frames[9])
		return frames
	}
	for _, c := range []struct {
		name  string
		other []replay.Frame
		want  string
	}{
		{"equal", good, "{same 30 31 false}"},
		{"stopped early", bad[:17], "{same 16 17 false}"},
		{"joined late", stretch(good, 12, 30), "{same 30 19 false}"},
		{"away for a while", slices.Concat(good[:5], stretch(good, 20, 30)), "{same 30 16 false}"},
		{"resynchronised needlessly", slices.Concat(good[:6], stretch(good, 5, 30)), "{same 30 31 false}"},
		{"resynchronised wrongly", slices.Concat(good[:21], stretch(bad, 20, 30)), "{states differ 20 21 true}"},
		{"empty", nil, "{disjoint 0 0 false}"},
		{"faulty", bad, "{states differ 17 17 true}"},
		{"faulty, and put right", slices.Concat(bad[:21], stretch(good, 20, 30)), "{states differ 17 17 true}"},
		{"faulty before joining", stretch(bad, 20, 30), "{states differ 20 0 false}"},
		{"faulty while away", slices.Concat(bad[:5], stretch(bad, 20, 30)), "{states differ 20 5 false}"},
		{"another command", altered(func(f *replay.Frame) { f.Commands = f.Commands[:1] }), "{inputs differ 9 9 true}"},
		{"another player", altered(func(f *replay.Frame) { f.Present, f.Hash = 1, 0 }), "{inputs differ 9 9 true}"},
	} {
		a, b := record(t, good), record(t, c.other)
		assert.Equal(t, c.want, fmt.Sprint(replay.Compare(a, b)), c.name)
		assert.Equal(t, c.want, fmt.Sprint(replay.Compare(b, a)), c.name)
		if c.other != nil {
			assert.Equal(t, replay.Same, replay.Compare(b, b).Verdict, "%s, against itself", c.name)
		}
	}
}

func TestHeaderMismatches(t *testing.T) {
	other := header
	other.Outline, other.Setup = nil, nil
	assert.Empty(t, header.Mismatches(other))
	assert.Equal(t, []string{
		`game "tally" != ""`, "rules 0000000000000001 != 0000000000000000", "level 0000000000000002 != 0000000000000000",
		"simulation version 3 != 0", "tick rate 30 != 0",
	}, header.Mismatches(replay.Header{}))
}
