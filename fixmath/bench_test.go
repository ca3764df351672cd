package fixmath_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/fixmath"
)

// The benchmarks sum their results in a plain loop, as a caller would, because b.Loop's own
// work would be most of a Sin. There are too many inputs for a branch predictor to learn.
const inputs = 1 << 15

var (
	numSink   fixmath.Num
	angleSink fixmath.Angle
	floatSink float64
)

func draw[T any](next func(*fixmath.Rand) T) *[inputs]T {
	rng, values := fixmath.NewRand(11), new([inputs]T)
	for i := range values {
		values[i] = next(&rng)
	}
	return values
}

func worldPoint(rng *fixmath.Rand) fixmath.Vec2 { return rng.InDisc(fixmath.Int(1000)) }

func BenchmarkSin(b *testing.B) {
	angles := draw((*fixmath.Rand).Angle)
	floats := draw(func(rng *fixmath.Rand) float64 { return radians(rng.Angle()) })
	b.Run("fixmath", func(b *testing.B) {
		var total fixmath.Num
		for i := range b.N {
			total = total.Add(angles[i%inputs].Sin())
		}
		numSink = total
	})
	b.Run("math", func(b *testing.B) {
		var total float64
		for i := range b.N {
			total += math.Sin(floats[i%inputs])
		}
		floatSink = total
	})
}

func BenchmarkAtan2(b *testing.B) {
	points := draw(worldPoint)
	floats := draw(func(rng *fixmath.Rand) [2]float64 { return float(worldPoint(rng)) })
	b.Run("fixmath", func(b *testing.B) {
		var total fixmath.Angle
		for i := range b.N {
			total += points[i%inputs].Angle()
		}
		angleSink = total
	})
	b.Run("math", func(b *testing.B) {
		var total float64
		for i := range b.N {
			total += math.Atan2(floats[i%inputs][1], floats[i%inputs][0])
		}
		floatSink = total
	})
}

// operations are timed through a function value, which adds a call to each.
var operations = []struct {
	name string
	run  func(fixmath.Vec2) fixmath.Num
}{
	{"Add", func(v fixmath.Vec2) fixmath.Num { return v.X.Add(v.Y) }},
	{"Mul", func(v fixmath.Vec2) fixmath.Num { return v.X.Mul(v.Y) }},
	{"Div", func(v fixmath.Vec2) fixmath.Num { return v.X.Div(v.Y) }},
	{"Sqrt", func(v fixmath.Vec2) fixmath.Num { return v.X.Abs().Sqrt() }},
	{"Dot", fixmath.Vec2.LengthSq},
	{"Length", fixmath.Vec2.Length},
	{"Normalize", func(v fixmath.Vec2) fixmath.Num { return v.Normalize().X }},
	{"Rotate", func(v fixmath.Vec2) fixmath.Num { return v.Rotate(fixmath.Angle(v.X.Raw() << 8)).X }},
	{"Parse", func(fixmath.Vec2) fixmath.Num { return fixmath.MustParse("-123.456") }},
}

func BenchmarkOperations(b *testing.B) {
	points := draw(worldPoint)
	for _, operation := range operations {
		b.Run(operation.name, func(b *testing.B) {
			for i := range b.N {
				numSink = operation.run(points[i%inputs])
			}
		})
	}
}

func TestOperationsAllocateNothing(t *testing.T) {
	for _, operation := range operations {
		assert.Zero(t, testing.AllocsPerRun(10, func() { numSink = operation.run(fixmath.V(3, -4)) }), operation.name)
	}
}
