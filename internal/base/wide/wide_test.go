package wide

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func (a Int) big() *big.Int {
	v := new(big.Int).Lsh(big.NewInt(a.Hi), 64)
	return v.Add(v, new(big.Int).SetUint64(a.Lo))
}

func TestIntMatchesBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	values := []int64{math.MinInt64, math.MinInt64 + 1, -1, 0, 1, math.MaxInt64}
	for range 60 {
		values = append(values, int64(rng.Uint64())>>rng.IntN(64))
	}
	for _, a := range values {
		for _, b := range values {
			want := new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
			got := Mul(a, b)
			require.Equal(t, want.String(), got.big().String())
			require.Equal(t, want.Sign(), got.Sign())
			require.Equal(t, got, got.Add(From(a)).Sub(From(a)))
			require.Equal(t, want.Cmp(big.NewInt(a)) < 0, got.Less(From(a)))

			d := max(int64(rng.Uint64()>>1)>>rng.IntN(63), 1)
			if floor := new(big.Int).Div(want, big.NewInt(d)); floor.BitLen() < 63 {
				require.Equal(t, floor.Int64(), got.DivFloor(d))
				nearest := new(big.Int).Abs(want)
				nearest.Add(nearest, big.NewInt(d/2)).Div(nearest, big.NewInt(d))
				require.Equal(t, nearest.Int64()*int64(want.Sign()), MulDiv(a, b, d))
			}
		}
	}
}

func TestSqrtMatchesBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	values := []uint64{math.MaxUint64}
	for n := range uint64(2000) {
		root := rng.Uint64() >> (32 + rng.IntN(32))
		values = append(values, n, root*root-1, root*root, root*root+root, root*root+root+1, rng.Uint64())
	}
	for _, n := range values {
		exact := new(big.Int).SetUint64(n)
		floor := new(big.Int).Sqrt(exact).Uint64()
		twice := new(big.Int).Sqrt(exact.Lsh(exact, 2)).Uint64()
		require.Equal(t, floor, SqrtFloor(n), "n=%d", n)
		require.Equal(t, (twice+1)/2, Sqrt(n), "n=%d", n)
		require.LessOrEqual(t, floor-SqrtBelow(n), floor>>20+1, "n=%d", n)
	}
}
