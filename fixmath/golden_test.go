package fixmath_test

import (
	"encoding/binary"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

// transcript collects results for hashing.
type transcript []byte

func (t *transcript) ints(values ...int64) {
	for _, value := range values {
		*t = binary.LittleEndian.AppendUint64(*t, uint64(value))
	}
}

func (t *transcript) nums(values ...fixmath.Num) {
	for _, n := range values {
		t.ints(n.Raw())
	}
}

func (t *transcript) vecs(values ...fixmath.Vec2) {
	for _, v := range values {
		t.nums(v.X, v.Y)
	}
}

func TestGoldenResults(t *testing.T) {
	var arithmetic, vectors, angles, text, random transcript
	rng, nums := fixmath.NewRand(10), samples(50)
	for _, a := range nums {
		arithmetic.ints(a.Floor(), a.Ceil(), a.Round(), a.Trunc(), a.Sqrt().Raw())
		angles.ints(int64(fixmath.Degrees(a)), int64(fixmath.Radians(a)))
		text = append(text, a.String()...)
		text.nums(fixmath.MustParse(a.String() + "e-3"))
		for _, b := range nums {
			c, angle := spread(&rng, 40), rng.Angle()
			v, w := fixmath.Vec2{X: a, Y: b}, spreadVec(&rng, 40)
			arithmetic.nums(a.Mul(b), a.Div(b), a.Mod(b), a.MulDiv(b, c), a.Lerp(b, c))
			vectors.nums(v.Dot(w), v.Cross(w), v.Length())
			vectors.vecs(v.Normalize(), v.WithLength(c), fixmath.Segment{A: w, B: v}.Nearest(w.Perp()))
			angles.vecs(angle.Vec(), v.Rotate(angle))
			angles.ints(int64(v.Angle()), int64(angle.Lerp(w.Angle(), c)), angle.Degrees().Raw(), angle.Radians().Raw())
			random.ints(int64(rng.IntN(1_000_000)), rng.Between(a, b).Raw(), rng.Num().Raw())
			random.vecs(rng.InDisc(c))
		}
	}
	golden.Hash(t, "fixmath/arithmetic", xxh3.Hash(arithmetic))
	golden.Hash(t, "fixmath/vectors", xxh3.Hash(vectors))
	golden.Hash(t, "fixmath/angles", xxh3.Hash(angles))
	golden.Hash(t, "fixmath/text", xxh3.Hash(text))
	golden.Hash(t, "fixmath/random", xxh3.Hash(random))
}
