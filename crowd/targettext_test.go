package crowd_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
)

func TestAnOrderSurvivesJSON(t *testing.T) {
	for text, target := range map[string]crowd.Target{
		"no target":                   {},
		"point (2.5, -0.00002)":       crowd.Point(fixmath.Vec2{X: num(2.5), Y: fixmath.FromRaw(-1)}),
		"unit 3v1":                    crowd.Follow(1<<32 | 3),
		"building 0v2":                crowd.Building(2 << 32),
		"field 4294967295v4294967295": crowd.Field(math.MaxUint64),
	} {
		sent, received := crowd.Order{Target: target, Range: num(1.5), Queue: true}, to(9, 9)
		encoded := must(json.Marshal(sent))
		assert.JSONEq(t, `{"Target": "`+text+`", "Range": 1.5, "Queue": true, "Interrupt": false}`, string(encoded))
		require.NoError(t, json.Unmarshal(encoded, &received))
		assert.Equal(t, sent, received)
	}
}

func TestBadTargetTextIsQuotedAndChangesNothing(t *testing.T) {
	for _, text := range []string{
		"", "point", "point (1)", "point 1, 2", "point (1, 2, 3)", "point (1, 1e99)",
		"unit 3", "unit -1v1", "field 4294967296v1", "tank 3v1", "no target 1",
	} {
		target := crowd.Follow(7)
		assert.ErrorContains(t, target.UnmarshalText([]byte(text)), `"`+text+`" is not a target`)
		assert.Equal(t, crowd.Follow(7), target)
	}
}
