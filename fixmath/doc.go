// Package fixmath is fixed-point arithmetic that gives the same bits on every machine.
//
//   - A [Num] is a multiple of 1/65536. Make one with [Int], [Ratio] or [Parse]; [Num.Floor]
//     and [Num.Round] lead back to integers.
//   - A [Vec2] is a point or a displacement, and a [Segment] joins two.
//   - An [Angle] is a direction. It comes from [Degrees], [Radians], [Atan2] or [Vec2.Angle],
//     and is used by [Angle.Sin], [Angle.Vec] and [Vec2.Rotate].
//   - A [Rand] is a seeded generator that a snapshot can hold.
//
// Numbers and vectors read and write JSON without passing through a float. [Num.Float64] and
// its kin are for drawing, and there is deliberately no way back.
//
// # Rounding and overflow
//
// A result is the nearest Num to the exact one unless its function says otherwise. Halves round
// away from zero, so a mirrored battle plays out as the mirror image: (−a)·b equals −(a·b).
//
// Nothing but [MustParse] panics. Sums and differences wrap, as an int64 does. Products,
// quotients and lengths saturate at [MinNum] and [MaxNum]. Division by zero saturates too,
// except that 0/0 is 0.
package fixmath
