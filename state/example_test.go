package state_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/state"
)

type skirmish struct {
	tick     uint32
	position []fixmath.Vec2
	health   []int16
	route    state.Pool[fixmath.Vec2]
}

func (s *skirmish) Describe(g *state.Group) {
	g.Require("tickRate", 30)
	state.Value(g, "tick", &s.tick)
	units := g.Table("units")
	state.Column(units, "position", &s.position)
	state.Column(units, "health", &s.health)
	state.PoolColumn(units, "route", &s.route)
}

func newSkirmish() (*skirmish, *state.Description) {
	game := &skirmish{position: []fixmath.Vec2{fixmath.V(10, 12)}, health: []int16{100}}
	game.route.Resize(1)
	game.route.Append(0, fixmath.V(90, 40))
	description, err := state.Describe(game.Describe)
	if err != nil {
		log.Fatal(err)
	}
	return game, description
}

func Example() {
	game, description := newSkirmish()
	saved, before := description.AppendSnapshot(nil), description.Hash()

	game.tick++
	game.health[0] -= 30
	fmt.Println(game.health, description.Hash() == before)

	if err := description.Restore(saved); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.health, description.Hash() == before)

	err := description.Restore(saved[:40])
	fmt.Println(errors.Is(err, state.ErrTruncated))
	// Output:
	// [70] false
	// [100] true
	// true
}

func ExampleDump() {
	_, description := newSkirmish()
	fields, err := state.Dump(description.AppendSnapshot(nil))
	if err != nil {
		log.Fatal(err)
	}
	for _, field := range fields {
		fmt.Println(field)
	}
	// Output:
	// tickRate = 30
	// tick = 0
	// len(units) = 1
	// units[0].position.x = 10
	// units[0].position.y = 12
	// units[0].health = 100
	// len(units[0].route) = 1
	// units[0].route[0].x = 90
	// units[0].route[0].y = 40
}

func ExampleDiff() {
	game, description := newSkirmish()
	ours := description.AppendSnapshot(nil)
	game.position[0].X = game.position[0].X.Add(fixmath.FromRaw(1))
	theirs := description.AppendSnapshot(nil)

	fmt.Println(state.Diff(ours, theirs))
	// Output: [units[0].position.x: 10 != 10.00002] <nil>
}

// A later version of the game has gained a field, and still reads the old saves.
func ExampleGroup_Version() {
	_, first := newSkirmish()
	saved := first.AppendSnapshot(nil)

	var game skirmish
	var gold int32
	second, err := state.Describe(func(g *state.Group) {
		game.Describe(g)
		state.Value(g, "gold", &gold)
		g.Version(2, func(uint32) { gold = 500 })
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(second.Restore(saved), game.position, gold)
	fmt.Println(first.Restore(second.AppendSnapshot(nil)))
	// Output:
	// <nil> [(10, 12)] 500
	// state: snapshot is from a newer version: it has version 2 of the state, and the latest known is 1
}

// A ring of snapshots for rollback is allocated once.
func ExampleDescription_MaxSize() {
	_, description := newSkirmish()
	size, err := description.MaxSize(state.Limit{Path: "units", Max: 1000}, state.Limit{Path: "units.route", Max: 4000})
	if err != nil {
		log.Fatal(err)
	}
	var ring [8][]byte
	for i := range ring {
		ring[i] = make([]byte, 0, size)
	}
	ring[0] = description.AppendSnapshot(ring[0][:0])
	fmt.Println(size/1000, "kB")
	// Output: 86 kB
}

func ExampleGroup_Migrate() {
	gold, rain := int32(70), true
	first, _ := state.Describe(func(g *state.Group) {
		state.Value(g, "gold", &gold)
		state.Value(g, "rain", &rain)
	})

	for _, dropped := range [][]string{nil, {"rain"}} {
		var cents int64
		second, _ := state.Describe(func(g *state.Group) {
			state.Value(g, "cents", &cents)
			g.Migrate(2, func(uint32) state.Migration {
				var gold int32
				return state.Migration{
					Read:    func(old *state.Group) { state.Value(old, "gold", &gold) },
					Drop:    dropped,
					Upgrade: func() error { cents = 100 * int64(gold); return nil },
				}
			})
		})
		err := second.Restore(first.AppendSnapshot(nil))
		fmt.Println(cents, err)
	}
	// Output:
	// 0 state: snapshot does not match: the migration from version 1 neither reads nor drops "rain"
	// 7000 <nil>
}
