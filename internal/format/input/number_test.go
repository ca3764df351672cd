package input_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/format/input"
)

func TestParseScale(t *testing.T) {
	for text, want := range map[string][2]int{"1/32": {1, 32}, "0.04": {1, 25}, ".5": {1, 2}, "010": {10, 1}, "6/4": {3, 2}, "1e-3": {1, 1000}} {
		got, err := input.ParseScale(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, [2]int{got.Mul, got.Div}, text)
	}
	for _, text := range []string{"", "0", "-1", "1/0", "1/010", "0x10", "1e99", "1e-999999999", "0.33333333333", "half"} {
		_, err := input.ParseScale(text)
		assert.ErrorContains(t, err, input.Quote(text))
	}
}

func TestUnknownSuggestsOnlyCloseNames(t *testing.T) {
	known := []string{"east", "north"}
	require.EqualError(t, input.Unknown("side", "Nroth", known), `unknown side "Nroth" (did you mean "north"?); the sides are "east", "north"`)
	require.EqualError(t, input.Unknown("side", "west", known), `unknown side "west"; the sides are "east", "north"`)
}
