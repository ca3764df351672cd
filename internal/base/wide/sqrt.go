package wide

import "math/bits"

// roots[i] is ⌊√(i·2^52)⌋: the seeds from which Sqrt starts.
var roots = func() (table [1025]uint32) {
	for i := range table {
		square, root := uint64(i)<<52, uint64(0)
		for bit := uint64(1) << 31; bit != 0; bit >>= 1 {
			if next := root | bit; next*next <= square {
				root = next
			}
		}
		table[i] = uint32(root)
	}
	return table
}()

// SqrtBelow returns a value that is at most √n and misses it by less than √n/2^20 + 1.
// It costs one table step and no division.
func SqrtBelow(n uint64) uint64 {
	shift := uint(bits.LeadingZeros64(n|1)) &^ 1
	n <<= shift
	low, high := uint64(roots[n>>54]), uint64(roots[n>>54+1])
	return (low<<23 + (high-low)*(n>>31&(1<<23-1))) >> (22 + shift/2)
}

// SqrtFloor returns ⌊√n⌋.
func SqrtFloor(n uint64) uint64 {
	root := SqrtBelow(n)
	// One Newton step doubles the 20 good bits, and lands on the floor or just above it.
	root = min((root+1+n/(root+1))>>1, 1<<32-1)
	if root*root > n {
		root--
	}
	return root
}

// Sqrt returns √n rounded to nearest.
func Sqrt(n uint64) uint64 {
	root := SqrtFloor(n)
	if n-root*root > root {
		root++
	}
	return root
}

// inverseRoots[i] is ⌊2^61/√(i·2^54)⌋, from a quarter of the table on.
var inverseRoots = func() (table [1025]uint32) {
	for i := len(table) / 4; i < len(table); i++ {
		table[i] = uint32(SqrtFloor(uint64(Int{Hi: 1 << 4}.DivFloor(int64(i)))))
	}
	return table
}()

// InverseSqrt returns 2^61/√n for an n of 2^62 or more. It is too small, by less than a part in 2^19.
func InverseSqrt(n uint64) uint64 {
	high, low, between := uint64(inverseRoots[n>>54]), uint64(inverseRoots[n>>54+1]), n>>31&(1<<23-1)
	chord := high - (high-low)*between>>23
	return chord - chord>>20*3/2 // a chord lies above the curve, by up to 3/32 of the square of its relative width
}
