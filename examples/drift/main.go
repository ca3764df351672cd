// Drift runs one loop of a*b+c in float64 and in fixed point, and prints the bits of each result.
// The float's bits depend on the processor, because Go may fuse the two operations into one with
// a single rounding. Compare:
//
//	go run ./examples/drift
//	GOARCH=arm64 go run -exec qemu-aarch64 ./examples/drift
package main

import (
	"fmt"
	"math"
	"runtime"

	"github.com/fixnav/fixnav/fixmath"
)

const ticks = 1000

// swingFloat returns where a weight on a spring ends up, at 30 ticks a second.
func swingFloat() float64 {
	position, velocity, step := 100.0, 0.0, 1.0/30
	for range ticks {
		velocity = -position*step + velocity
		position = velocity*step + position
	}
	return position
}

func swingFixed() fixmath.Num {
	position, velocity, step := fixmath.Int(100), fixmath.Int(0), fixmath.Ratio(1, 30)
	for range ticks {
		velocity = position.Neg().Mul(step).Add(velocity)
		position = velocity.Mul(step).Add(position)
	}
	return position
}

func main() {
	fmt.Printf("%s\tfloat64 %016x\tfixmath %016x\n", runtime.GOARCH, math.Float64bits(swingFloat()), uint64(swingFixed().Raw()))
}
