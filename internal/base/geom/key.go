package geom

// Key packs p into a word that sorts as Less does.
func (p Point) Key() uint64 { return uint64(p.X+Limit)<<32 | uint64(p.Y+Limit) }

// HilbertKey returns how far along a Hilbert curve p lies: near keys mean near points.
func (p Point) HilbertKey() uint64 {
	x, y := uint32(p.X+Limit), uint32(p.Y+Limit)
	var key uint64
	var turn uint16
	for shift := 28; shift >= 0; shift -= 4 {
		step := hilbertSteps[turn&0x300|uint16(x>>shift&15<<4|y>>shift&15)]
		key, turn = key<<8|uint64(step&0xff), step
	}
	return key
}

// hilbertSteps takes the curve four levels down at once. An index is the curve's turn
// (mirrored, transposed) above four bits each of x and y; an entry is the turn after
// those levels above eight bits of the key.
var hilbertSteps = func() (steps [1024]uint16) {
	for index := range uint16(len(steps)) {
		mirrored, transposed := index>>9, index>>8&1
		var digits uint16
		for level := 3; level >= 0; level-- {
			x, y := index>>(4+level)&1^mirrored, index>>level&1^mirrored
			if transposed == 1 {
				x, y = y, x
			}
			digits = digits<<2 | (3*x ^ y)
			if y == 0 {
				mirrored, transposed = mirrored^x, transposed^1
			}
		}
		steps[index] = mirrored<<9 | transposed<<8 | digits
	}
	return steps
}()

// Scramble is a bijection on words in which every bit of the result depends on every bit
// of v. It stands in for chance wherever an algorithm needs a random order.
func Scramble(v uint64) uint64 {
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}
