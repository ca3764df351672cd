package fixmath_test

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
)

var decimalSyntax = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?(\d+))?$`)

func requireParsesAsBigDoes(t *testing.T, text string) {
	t.Helper()
	got, err := fixmath.Parse(text)
	match := decimalSyntax.FindStringSubmatch(text)
	if match == nil {
		require.ErrorIs(t, err, fixmath.ErrSyntax, "%q", text)
		return
	}
	if exponent := match[1]; len(exponent) > 3 {
		require.NotErrorIs(t, err, fixmath.ErrSyntax, "%q", text)
		return
	}
	value, ok := new(big.Rat).SetString(text)
	require.True(t, ok, text)
	if !slowRaw(value).IsInt64() {
		require.ErrorIs(t, err, fixmath.ErrOutOfRange, text)
		return
	}
	require.NoError(t, err)
	require.Equal(t, slowNum(value), got, text)
}

func FuzzParse(f *testing.F) {
	for text := range strings.SplitSeq("0|-0|+1|1.|.5|0.35|1e2|1E+2|125e-3|0.0001e18|1e15|9e14|0e999|000000000000000000012|"+
		"140737488355327.99999|140737488355327.999993|140737488355328|-140737488355328|-140737488355328.00001|"+
		"|-|.|e5|1e|1e+|1e2.5|1.2.3| 1|1 |1,5|1_000|0x10|NaN|Inf|--1|1/2|١", "|") {
		f.Add(text)
	}
	f.Fuzz(requireParsesAsBigDoes)
}

func TestEveryDigitCountsBesideAMidpoint(t *testing.T) {
	hair, _ := new(big.Rat).SetString("1e-40")
	for _, n := range samples(500) {
		midpoint := sum(exact(n), big.NewRat(1, 1<<17))
		for _, value := range []*big.Rat{difference(midpoint, hair), midpoint, sum(midpoint, hair)} {
			requireParsesAsBigDoes(t, value.FloatString(40))
		}
	}
}

func TestHugeExponents(t *testing.T) {
	assert.Zero(t, fixmath.MustParse("1e-99999999999999999999999"))
	assert.Zero(t, fixmath.MustParse("0e99999999999999999999999"))
	assert.Equal(t, fixmath.Int(7), fixmath.MustParse("0."+strings.Repeat("0", 4999)+"7e5000"))
	assert.PanicsWithError(t, `fixmath: "1e18446744073709551616" is out of range`, func() { fixmath.MustParse("1e18446744073709551616") })
}

func TestStringIsTheShortestThatParsesBack(t *testing.T) {
	nums := samples(1000)
	for raw := range int64(1 << 16) {
		nums = append(nums, fixmath.FromRaw(raw))
	}
	for _, n := range nums {
		text := n.String()
		require.Equal(t, n, fixmath.MustParse(text))
		if _, fraction, found := strings.Cut(text, "."); found {
			shorter, err := fixmath.Parse(exact(n).FloatString(len(fraction) - 1))
			require.True(t, err != nil || shorter != n, text)
		}
	}
}

func TestJSON(t *testing.T) {
	type unit struct {
		Speed fixmath.Num
		At    fixmath.Vec2
		Costs map[fixmath.Num]bool
	}
	want := unit{fixmath.MaxNum(), fixmath.Vec2{X: fixmath.Ratio(-35, 100), Y: fixmath.Int(100)}, map[fixmath.Num]bool{fixmath.Ratio(1, 2): true}}
	data, err := json.Marshal(want)
	require.NoError(t, err)
	assert.Contains(t, string(data), `{"Speed":140737488355327.99998,"At":[-0.35,100],"Costs":{"0.5":true}}`)

	var got unit
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, want, got)
	require.NoError(t, json.Unmarshal([]byte(`{"Speed": null, "At": null}`), &got))
	require.NoError(t, json.Unmarshal([]byte("{\"At\": [ -35e-2 ,\n1e2 ]}"), &got))
	for _, bad := range []string{
		`{"Speed":true}`, `{"Speed":"fast"}`, `{"Speed":1e20}`, `{"At":[]}`, `{"At":[1]}`, `{"At":[1,2,3]}`,
		`{"At":[1,null]}`, `{"At":[[1,2]]}`, `{"At":{"X":1,"Y":2}}`, `{"At":[1e20,1]}`,
	} {
		assert.Error(t, json.Unmarshal([]byte(bad), &got), bad)
	}
	assert.Equal(t, want, got, "nulls and errors change nothing")
}
