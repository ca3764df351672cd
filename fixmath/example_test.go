package fixmath_test

import (
	"encoding/json"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
)

// A missile flies towards its target at 12 units a second, 30 ticks to the second.
func Example() {
	missile, target := fixmath.V(0, 0), fixmath.V(30, 41)
	perTick := fixmath.Ratio(12, 30)
	ticks := 0
	for ; missile != target; ticks++ {
		missile = missile.MoveTowards(target, perTick)
	}
	fmt.Println("hit", missile, "after", ticks, "ticks")
	// Output: hit (30, 41) after 128 ticks
}

func ExampleNum() {
	damage, armour := fixmath.Int(45), fixmath.MustParse("0.25")
	taken := damage.Sub(damage.Mul(armour))
	fmt.Println(taken, taken.Round(), taken.Less(damage), fixmath.Int(2).Sqrt())
	// Output: 33.75 34 true 1.41422
}

func ExampleParse() {
	fmt.Println(fixmath.Parse("-0.35"))
	fmt.Println(fixmath.Parse("1e2"))
	fmt.Println(fixmath.Parse("1,5"))
	// Output:
	// -0.35 <nil>
	// 100 <nil>
	// 0 fixmath: "1,5" is not a decimal number
}

func ExampleVec2_UnmarshalJSON() {
	var tank struct {
		Radius fixmath.Num
		Spawn  fixmath.Vec2
	}
	err := json.Unmarshal([]byte(`{"radius": 0.75, "spawn": [10, 12.5]}`), &tank)
	fmt.Println(tank.Radius, tank.Spawn, err)
	// Output: 0.75 (10, 12.5) <nil>
}

// A turret turns by at most 45° a tick, and its muzzle with it.
func ExampleAngle_TurnTowards() {
	var facing fixmath.Angle
	enemy, muzzle := fixmath.V(0, -8).Angle(), fixmath.V(2, 0)
	for facing != enemy {
		facing = facing.TurnTowards(enemy, fixmath.Degrees(fixmath.Int(45)))
		fmt.Println(facing, muzzle.Rotate(facing))
	}
	// Output:
	// -45° (1.41422, -1.41422)
	// -90° (0, -2)
}

func ExampleRand() {
	dice := fixmath.NewRand(7)
	saved := dice
	first := dice.IntN(1000)
	dice = saved
	fmt.Println(dice.IntN(1000) == first)
	// Output: true
}
