package fixmath

// This is the one file of the library that may use floats. They are for drawing:
// there is no way back, because a float that enters a simulation can differ between machines.

// Float64 returns n for drawing. It is exact within ±2^37.
func (n Num) Float64() float64 { return float64(n.raw) / one }

// Float32 returns n for drawing.
func (n Num) Float32() float32 { return float32(n.raw) / one }

// Float64 returns the coordinates of v for drawing.
func (v Vec2) Float64() (x, y float64) { return v.X.Float64(), v.Y.Float64() }

// Float32 returns the coordinates of v for drawing.
func (v Vec2) Float32() (x, y float32) { return v.X.Float32(), v.Y.Float32() }
