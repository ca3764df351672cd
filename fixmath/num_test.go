package fixmath_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestArithmeticMatchesBig(t *testing.T) {
	nums := samples(60)
	for i, a := range nums {
		for j, b := range nums {
			c := nums[(7*i+j)%len(nums)]
			require.Equal(t, slowNum(product(a, b)), a.Mul(b), "%v * %v", a, b)
			require.Equal(t, slowDiv(exact(a), b), a.Div(b), "%v / %v", a, b)
			require.Equal(t, slowDiv(product(a, b), c), a.MulDiv(b, c), "%v * %v / %v", a, b, c)
			require.Equal(t, slowNum(sum(exact(a), difference(product(b, c), product(a, c)))), a.Lerp(b, c), "%v to %v by %v", a, b, c)
			if !b.IsZero() {
				require.Equal(t, new(big.Int).Mod(big.NewInt(a.Raw()), big.NewInt(b.Raw())).Int64(), a.Mod(b).Raw(), "%v mod %v", a, b)
			}
		}
	}
}

func TestComparisonsMatchBig(t *testing.T) {
	for _, a := range edges {
		require.Equal(t, exact(a).Sign(), a.Sign())
		for _, b := range edges {
			order := exact(a).Cmp(exact(b))
			require.Equal(t, order, a.Cmp(b))
			require.Equal(t, []bool{order < 0, order <= 0, order > 0, order >= 0},
				[]bool{a.Less(b), a.LessEq(b), a.Greater(b), a.GreaterEq(b)})
			require.Equal(t, []bool{order <= 0, order >= 0}, []bool{a.Min(b) == a, a.Max(b) == a})
		}
	}
}

func TestRoundingMatchesBig(t *testing.T) {
	for _, n := range samples(2000) {
		value := exact(n)
		floor := new(big.Int).Div(value.Num(), value.Denom()).Int64()
		ceil := -new(big.Int).Div(new(big.Int).Neg(value.Num()), value.Denom()).Int64()
		trunc := new(big.Int).Quo(value.Num(), value.Denom()).Int64()
		require.Equal(t, []int64{floor, ceil, trunc, slowRound(value).Int64()}, []int64{n.Floor(), n.Ceil(), n.Trunc(), n.Round()}, "%v", n)
		require.Equal(t, n, fixmath.Int(floor).Add(n.Frac()))
	}
}

func TestSqrtIsExactlyRounded(t *testing.T) {
	nums, rng := samples(5000), fixmath.NewRand(2)
	for range 5000 {
		// The hard cases lie beside the square of a midpoint between two results.
		root := rng.Uint64N(1<<39) >> rng.IntN(39)
		midpoint := fixmath.FromRaw(int64(root)).Mul(fixmath.FromRaw(int64(root + 1))).Raw()
		nums = append(nums, fixmath.FromRaw(midpoint-1), fixmath.FromRaw(midpoint), fixmath.FromRaw(midpoint+1))
	}
	for _, n := range nums {
		require.Equal(t, slowSqrt(exact(n)), n.Sqrt(), "√%v", n)
	}
}

func TestRoundingIsSymmetric(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		a, b := anyNum.Draw(t, "a"), anyNum.Draw(t, "b")
		for _, operation := range []func(a, b fixmath.Num) fixmath.Num{fixmath.Num.Mul, fixmath.Num.Div} {
			result := operation(a, b)
			if a != fixmath.MinNum() && result != fixmath.MinNum() && result != fixmath.MaxNum() {
				require.Equal(t, result.Neg(), operation(a.Neg(), b))
			}
		}
	})
}

func TestLerpHitsItsEnds(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		from, to := anyNum.Draw(t, "from"), anyNum.Draw(t, "to")
		require.Equal(t, from, from.Lerp(to, fixmath.Int(0)))
		require.Equal(t, to, from.Lerp(to, fixmath.Int(1)))
	})
}

func TestDocumentedResults(t *testing.T) {
	least, greatest, zero, tiny := fixmath.MinNum(), fixmath.MaxNum(), fixmath.Num{}, fixmath.FromRaw(1)
	for name, pair := range map[string][2]fixmath.Num{
		"Add wraps":         {least, greatest.Add(tiny)},
		"Sub wraps":         {greatest, least.Sub(tiny)},
		"Neg wraps":         {least, least.Neg()},
		"Abs wraps":         {least, least.Abs()},
		"Abs":               {greatest, greatest.Neg().Abs()},
		"Int saturates up":  {greatest, fixmath.Int(int64(1) << 47)},
		"Int saturates low": {least, fixmath.Int(int64(math.MinInt64))},
		"1/0":               {greatest, fixmath.Ratio(1, 0)},
		"-1/0":              {least, fixmath.Ratio(-1, 0)},
		"0/0":               {zero, fixmath.Ratio(0, 0)},
		"Ratio":             {fixmath.FromRaw(-43691), fixmath.Ratio(2, -3)},
		"Mod by zero":       {zero, greatest.Mod(zero)},
		"Clamp inside":      {tiny, tiny.Clamp(least, greatest)},
		"Clamp below":       {zero, least.Clamp(zero, tiny)},
		"Clamp above":       {tiny, greatest.Clamp(zero, tiny)},
		"Clamp to nothing":  {tiny, greatest.Clamp(tiny, zero)},
	} {
		assert.Equal(t, pair[0], pair[1], name)
	}
}

// The compiler knows the range of these arguments, and has drawn wrong conclusions from it.
func TestGoldenIntOfALoopCounter(t *testing.T) {
	var got []fixmath.Num
	for i := range int32(2) {
		got = append(got, fixmath.Int(i-720), fixmath.Int(i+720))
	}
	for i := range 2 {
		got = append(got, fixmath.Int(i-720), fixmath.Int(i+720))
	}
	assert.Equal(t, "[-720 720 -719 721 -720 720 -719 721]", fmt.Sprint(got))
}

func TestFloatsForDrawing(t *testing.T) {
	v := fixmath.Vec2{X: fixmath.Ratio(-5, 4), Y: fixmath.Int(3)}
	x64, y64 := v.Float64()
	x32, y32 := v.Float32()
	assert.Equal(t, [2]float64{-1.25, 3}, [2]float64{x64, y64})
	assert.Equal(t, [2]float32{-1.25, 3}, [2]float32{x32, y32})
}
