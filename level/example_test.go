package level_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

func ExampleLoad() {
	canyon, err := level.Load("../testdata/levels/canyon.tmx", level.Options{Solid: []string{"walls", "obstacles"}})
	if err != nil {
		log.Fatal(err)
	}
	mesh, err := navmesh.Build(canyon.Outline)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mesh.Bounds())

	start, _ := canyon.Object("west start")
	fmt.Println("start at", start.Center())
	for _, object := range canyon.Objects {
		if gold, ok := object.Property("gold"); ok {
			fmt.Println(object.Class, "at", object.Center(), "holds", gold)
		}
	}
	// Output:
	// (1, 1) (39, 23)
	// start at (4, 18.5)
	// mine at (8, 4) holds 1500
	// mine at (32, 20) holds 2500
}

func ExampleLoad_ldtk() {
	ford, err := level.Load("../testdata/levels/ford.ldtk", level.Options{Level: "Ford", Solid: []string{"Terrain/cliff"}})
	if err != nil {
		log.Fatal(err)
	}
	players, _ := ford.Property("players")
	tower, _ := ford.Object("Tower")
	fmt.Println(ford.Size, "for", players, "with a tower at", tower.Center())
	// Output: (12, 8) for 2 with a tower at (9.5, 2)
}

// Any fs.FS will do, an embed.FS among them.
func ExampleLoadFS() {
	files := fstest.MapFS{"yard.json": {Data: []byte(`{"floors": [[[0, 0], [640, 0], [640, 320], [0, 320]]]}`)}}
	yard, err := level.LoadFS(files, "yard.json", level.Options{Scale: level.Scale{Mul: 1, Div: 32}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(yard.Outline.Floors[0])
	// Output: [(0, 0) (20, 0) (20, 10) (0, 10)]
}

func ExampleError() {
	files := fstest.MapFS{"yard.json": {Data: []byte(`{
		"floors": [[[0, 0], [20, 0], [20, "ten"]]]
	}`)}}
	_, err := level.LoadFS(files, "yard.json", level.Options{})
	fmt.Println(err)
	// Output: yard.json:2: floors[0][2][1]: want a number, found "ten"
}
