package navmesh_test

import (
	"fmt"
	"log"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

func ExampleQuery_FindPath() {
	var path navmesh.Path
	request := navmesh.PathRequest{From: fixmath.V(4, 9), To: fixmath.V(16, 9)}
	if err := courtyard().NewQuery().FindPath(request, &path); err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Status, path.Points, path.Length)
	// Output: complete [(4, 9) (8, 8) (12, 8) (16, 9)] 12.24622
}

// An archer walks only until the pillar's centre is within range.
func ExampleQuery_FindPath_range() {
	var path navmesh.Path
	err := courtyard().NewQuery().FindPath(navmesh.PathRequest{
		Agent: navmesh.Agent{Radius: fixmath.Ratio(1, 2)},
		From:  fixmath.V(1, 10),
		To:    fixmath.V(10, 10),
		Range: fixmath.Int(6),
	}, &path)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Status, path.Length.Round())
	// Output: complete 3
}
