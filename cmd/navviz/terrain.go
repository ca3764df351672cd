package main

import (
	"io/fs"
	"iter"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/queries"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// ground is a mesh, or a layer of buildings on one.
type ground interface {
	Area() fixmath.Num
	Hash() uint64
	TriangleCount() int
	Triangles() iter.Seq[[3]fixmath.Vec2]
	Walls() iter.Seq[fixmath.Segment]
	NewQuery() *navmesh.Query
}

// terrain is a level that has been built, with any buildings in place.
type terrain struct {
	ground
	name      string
	level     *level.Level
	buildings []navmesh.Polygon
	gates     []navmesh.ObstacleDef
	links     []navmesh.LinkDef
	keys      navmesh.Keys
	// buildTime runs from opening the file to a mesh that is ready for queries, and
	// includes loadTime. editTime is that of placing all the buildings, one by one.
	loadTime, buildTime, editTime time.Duration
}

// terrainFlags say how to read a level.
type terrainFlags struct {
	options   level.Options
	buildings string
	costs     costFlags
}

func (f *terrainFlags) register(cmd *cobra.Command) {
	f.costs.register(cmd)
	registerLevelFlags(cmd, &f.options)
	cmd.Flags().StringVar(&f.buildings, "buildings", "", "a JSON `FILE` of obstacles to place one by one after the build")
}

func registerLevelFlags(cmd *cobra.Command, options *level.Options) {
	flags := cmd.Flags()
	flags.StringArrayVar(&options.Solid, "solid", nil, "a `LAYER` of a Tiled map or an LDtk project that blocks movement; may be repeated")
	flags.StringVar(&options.Level, "level", "", "the `NAME` of the level to read from an LDtk project")
	flags.Var(parsedFlag{"S", func(text string) error {
		scale, err := input.ParseScale(text)
		options.Scale = level.Scale(scale)
		return err
	}}, "scale", "multiply the level's coordinates, by 1/32 or 0.04 for instance")
}

func (f *terrainFlags) load(cmd *cobra.Command, disk fs.FS, path string) (*terrain, error) {
	started := time.Now()
	f.options.Kinds = f.costs.names
	loaded, err := level.LoadFS(disk, path, f.options)
	if err != nil {
		return nil, err
	}
	loadTime := time.Since(started)
	if err := f.costs.apply(loaded); err != nil {
		return nil, &input.Error{File: path, Err: err}
	}
	mesh, err := navmesh.Build(loaded.Outline)
	if err != nil {
		return nil, &input.Error{File: path, Err: err}
	}
	t := &terrain{ground: mesh, name: filepath.Base(path), level: loaded, keys: f.costs.keys, loadTime: loadTime, buildTime: time.Since(started)}
	printNotes(cmd, path, loaded.Notes)
	if mesh.TriangleCount() == 0 {
		printNotes(cmd, path, []string{"no walkable ground is left"})
	}
	if t.gates, t.links, err = f.costs.gatesAndLinks(loaded); err != nil {
		return nil, &input.Error{File: path, Err: err}
	}
	if f.buildings != "" {
		if t.buildings, err = loadBuildings(disk, f.buildings); err != nil {
			return nil, err
		}
	} else if len(t.gates)+len(t.links) == 0 {
		return t, nil
	}
	return t, t.placeBuildings(mesh)
}

func loadBuildings(disk fs.FS, path string) ([]navmesh.Polygon, error) {
	file, err := input.Read(disk, path)
	if err != nil {
		return nil, err
	}
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	root.Only("obstacles")
	root.Get("obstacles").Expect(input.KindList)
	rings := new(input.Shapes).Rings(root.Get("obstacles"))
	return rings, root.Err()
}

func (t *terrain) placeBuildings(mesh *navmesh.Mesh) error {
	started := time.Now()
	layer := mesh.NewLayer()
	for _, gate := range t.gates {
		if _, err := layer.Add(gate); err != nil {
			return err
		}
	}
	for _, link := range t.links {
		if _, err := layer.AddLink(link); err != nil {
			return err
		}
	}
	layer.Flush()
	t.ground, t.buildTime = layer, t.buildTime+time.Since(started)

	started = time.Now()
	for _, ring := range t.buildings {
		if _, err := layer.Add(navmesh.ObstacleDef{Polygon: ring}); err != nil {
			return err
		}
		layer.Flush()
	}
	t.editTime = time.Since(started)
	return nil
}

func (t *terrain) loadQueries(cmd *cobra.Command, disk fs.FS, path string) ([]queries.Query, error) {
	pairs, notes, err := queries.Load(disk, path, queries.Map{File: t.name, Size: t.level.Size})
	printNotes(cmd, path, notes)
	return pairs, err
}
