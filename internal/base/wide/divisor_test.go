package wide_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestADivisorDividesExactly(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		d, n := rapid.Int64Range(1, 1<<31).Draw(t, "d"), rapid.Int64Range(0, 1<<32).Draw(t, "n")
		for _, n := range []int64{n, n / d * d, max(n/d*d-1, 0), 1 << 32} {
			require.Equal(t, n/d, wide.DivisorOf(d).Into(n))
		}
	})
}
