package orca_test

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/orca"
)

// Two agents on a collision course each swerve to their right.
func Example() {
	solver, err := orca.NewSolver(orca.Config{TickRate: 30})
	if err != nil {
		log.Fatal(err)
	}
	east, west := fixmath.V(2, 0), fixmath.V(-2, 0)
	radius, speed := fixmath.Int(1), fixmath.Int(2)
	velocities, err := solver.Solve(nil, []orca.Agent{
		{Position: fixmath.V(0, 0), Velocity: east, Preferred: east, Radius: radius, Speed: speed},
		{Position: fixmath.V(5, 0), Velocity: west, Preferred: west, Radius: radius, Speed: speed},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, velocity := range velocities {
		fmt.Printf("%.2f %.2f\n", velocity.X.Float64(), velocity.Y.Float64())
	}
	// Output:
	// 1.68 -0.73
	// -1.68 0.73
}
