package navmesh_test

import (
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// The kinds and the profiles of all the tests of terrain.
const (
	mud navmesh.Kind = iota + 1
	water
	road
	forest
)

const (
	tanks navmesh.ProfileID = iota
	boats
	eyes
)

// valley is 40 by 20. A river parts it, with mud on the west bank and a wood on the east.
func valley() *navmesh.Mesh {
	return must(navmesh.Build(navmesh.Outline{
		Floors: []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(40, 20))},
		Areas: []navmesh.Area{
			{Kind: mud, Polygon: navmesh.Rect(fixmath.V(6, 0), fixmath.V(10, 20))},
			{Kind: water, Polygon: navmesh.Rect(fixmath.V(18, 0), fixmath.V(22, 20))},
			{Kind: forest, Polygon: navmesh.Rect(fixmath.V(28, 14), fixmath.V(32, 20))},
		},
		Profiles: []navmesh.Profile{
			tanks: {{Kind: mud, Speed: fixmath.Ratio(1, 2)}, {Kind: water, Closed: true}, {Kind: road}},
			boats: {{Kind: 0, Closed: true}, {Kind: water}},
			eyes:  {{Kind: forest, Closed: true}},
		},
	}))
}

func ExampleProfile() {
	layer := valley().NewLayer()
	query := layer.NewQuery()
	tank := navmesh.Agent{Radius: fixmath.Ratio(1, 2), Profile: tanks}
	boat := navmesh.Agent{Radius: fixmath.Int(1), Profile: boats}

	must(layer.Add(navmesh.ObstacleDef{Kind: road, Polygon: navmesh.Rect(fixmath.V(17, 8), fixmath.V(23, 12))})) // a bridge
	var path navmesh.Path
	check(query.FindPath(navmesh.PathRequest{Agent: tank, From: fixmath.V(2, 10), To: fixmath.V(38, 10)}, &path))
	fmt.Println(path.Length, path.Cost)                                           // 36 40
	fmt.Println(must(query.Reachable(boat, fixmath.V(20, 2), fixmath.V(20, 18)))) // true
	// Output:
	// 36 40
	// true
}

func ExampleLayer_SetKeys() {
	layer := valley().NewLayer()
	query := layer.NewQuery()

	const red, blue navmesh.Keys = 1 << 0, 1 << 1
	gate := must(layer.Add(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(12, 0), fixmath.V(13, 20)), Keys: red}))
	ally := navmesh.Agent{Keys: blue}
	fmt.Println(must(query.Reachable(ally, fixmath.V(2, 2), fixmath.V(16, 2)))) // false
	check(layer.SetKeys(gate, red|blue))
	fmt.Println(must(query.Reachable(ally, fixmath.V(2, 2), fixmath.V(16, 2)))) // true
	// Output:
	// false
	// true
}

func ExampleLayer_AddLink() {
	layer := valley().NewLayer()
	query := layer.NewQuery()
	var path navmesh.Path

	must(layer.AddLink(navmesh.LinkDef{
		From: fixmath.V(17, 4), To: fixmath.V(23, 4), TwoWay: true,
		Price: fixmath.Int(10), Duration: fixmath.Int(2), Profiles: navmesh.ProfilesOf(tanks),
	}))
	check(query.FindPath(navmesh.PathRequest{From: fixmath.V(12, 4), To: fixmath.V(30, 4)}, &path))
	for _, crossing := range path.Crossings {
		fmt.Println(path.Points[crossing.At], path.Points[crossing.At+1]) // (17, 4) (23, 4)
	}
	// Output: (17, 4) (23, 4)
}

func ExampleQuery_Sees() {
	query := valley().NewQuery()

	observer := navmesh.Agent{Profile: eyes}
	fmt.Println(must(query.Sees(observer, fixmath.V(16, 17), fixmath.V(26, 17)))) // true, across the river
	fmt.Println(must(query.Sees(observer, fixmath.V(26, 17), fixmath.V(34, 17)))) // false, through the wood
	// Output:
	// true
	// false
}

func ExampleQuery_Suppose() {
	query := valley().NewLayer().NewQuery()
	creep, spawn, exit := navmesh.Agent{Radius: fixmath.Ratio(1, 2)}, fixmath.V(2, 2), fixmath.V(16, 2)
	tower := navmesh.Rect(fixmath.V(12, 0), fixmath.V(14, 20))

	if !must(must(query.Suppose(tower)).Reachable(creep, spawn, exit)) {
		fmt.Println("that would block the way")
	}
	// Output: that would block the way
}

func ExampleQuery_FitsOn() {
	query := valley().NewQuery()

	dock := navmesh.Site{Profile: eyes, Touches: navmesh.KindsOf(0, water)}                 // to eyes, both land and water are open
	fmt.Println(must(query.FitsOn(dock, navmesh.Rect(fixmath.V(17, 2), fixmath.V(20, 5))))) // true
	// Output: true
}

func check(err error) { must(0, err) }
