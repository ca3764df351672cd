package fixmath

import "math/bits"

// Rand is a seeded generator (SplitMix64) whose sequence is the same on every machine and
// in every version. It is plain data: copy it to fork the sequence, and keep it in a
// snapshot to rewind it. The zero value is NewRand(0). It is not for secrets.
type Rand struct{ State uint64 }

// NewRand returns the generator for a seed. Every seed is a good one.
func NewRand(seed uint64) Rand { return Rand{seed} }

// Uint64 returns 64 random bits. It makes *Rand a source for math/rand/v2.
func (r *Rand) Uint64() uint64 {
	r.State += 0x9e3779b97f4a7c15
	mixed := (r.State ^ r.State>>30) * 0xbf58476d1ce4e5b9
	mixed = (mixed ^ mixed>>27) * 0x94d049bb133111eb
	return mixed ^ mixed>>31
}

// Uint64N returns a number in [0, n) without bias, or 0 if n is 0.
func (r *Rand) Uint64N(n uint64) uint64 {
	for {
		// Each result has the same number of draws whose low word is at least 2^64 mod n.
		result, low := bits.Mul64(r.Uint64(), n)
		if low >= n || low >= -n%n {
			return result
		}
	}
}

// IntN returns a number in [0, n) without bias, or 0 if n is not positive.
// It draws alike whatever the width of int.
func (r *Rand) IntN(n int) int { return int(r.Uint64N(uint64(max(n, 0)))) }

// Num returns a number in [0, 1).
func (r *Rand) Num() Num { return Num{int64(r.Uint64() >> (64 - FractionBits))} }

// Between returns a number in [low, high), or low if that range is empty.
func (r *Rand) Between(low, high Num) Num {
	return low.Add(Num{int64(r.Uint64N(uint64(high.Max(low).Sub(low).raw)))})
}

// Chance returns true with the given probability.
func (r *Rand) Chance(probability Num) bool { return r.Num().Less(probability) }

// Shuffle puts n things in random order, using swap to exchange two of them.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for last := n - 1; last > 0; last-- {
		swap(last, r.IntN(last+1))
	}
}

// Angle returns a direction.
func (r *Rand) Angle() Angle { return Angle(r.Uint64() >> 32) }

// InDisc returns a point less than radius from the origin, with equal odds for equal areas.
// It returns the origin if radius is not positive.
func (r *Rand) InDisc(radius Num) Vec2 {
	if radius.raw <= 0 {
		return Vec2{}
	}
	for {
		low := Num{1 - radius.raw}
		if point := (Vec2{r.Between(low, radius), r.Between(low, radius)}); point.Length().Less(radius) {
			return point
		}
	}
}
