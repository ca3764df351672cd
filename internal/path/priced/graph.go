package priced

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

// Terrain is what a graph samples.
type Terrain struct {
	// Mesh has the walls of the level and of closed kinds.
	Mesh    *cdt.Mesh
	Paint   *paint.Map
	Profile *paint.Profile
	// Kinds are those that are painted anywhere.
	Kinds paint.Kinds
}

// Graph is a sample of some terrain. Any number of goroutines may search it while nobody renews it.
type Graph struct {
	terrain  Terrain
	least    int64 // price
	grid     paint.Grid
	tiles    [][]nodeID // by cell of the grid, in the order of their coordinates
	nodes    []node
	edges    [][]edge // by node
	vacant   []nodeID
	bearings []bearings // by node, or nil

	stale, unlinked probe.Marks[tileID]
	sampler         sampler
	linker          linker
}

type (
	nodeID int32
	tileID int32
)

type node struct {
	spot cdt.Spot
	// out is how far a disc of radius 1<<outBits stands from the corner of a wall, and is zero elsewhere.
	out      [2]int16
	onBorder bool
}

const outBits = 13

func (n *node) point() geom.Point { return geom.Point{X: int64(n.spot.X), Y: int64(n.spot.Y)} }

// stand returns where a disc would like to be at the node.
func (n *node) stand(radius int64) geom.Point {
	return n.point().Add(geom.Point{X: int64(n.out[0]) * radius >> outBits, Y: int64(n.out[1]) * radius >> outBits})
}

type edge struct {
	to   nodeID
	cost int64
}

// NewGraph samples some terrain, with a lattice point in each cell of a grid.
func NewGraph(terrain Terrain, grid paint.Grid) *Graph {
	g := &Graph{grid: grid, tiles: make([][]nodeID, grid.Len())}
	g.resetMarks()
	for tile := range tileID(grid.Len()) {
		g.stale.Add(tile)
	}
	g.Renew(terrain)
	g.takeBearings()
	return g
}

// Fork returns a private copy, to be renewed. It has no landmarks, which any new paint may prove wrong.
func (g *Graph) Fork() *Graph {
	fork := &Graph{
		terrain: g.terrain, least: g.least, grid: g.grid,
		tiles: slices.Clone(g.tiles), nodes: slices.Clone(g.nodes), edges: slices.Clone(g.edges),
	}
	fork.resetMarks()
	return fork
}

func (g *Graph) resetMarks() {
	g.stale.Reset(len(g.tiles))
	g.unlinked.Reset(len(g.tiles))
}

// reach is the length of the longest edge. It lets in the lattice's steps of 3 by 1.
func (g *Graph) reach() int64 { return min(g.grid.Side()*13/4, 1<<31) }

func (g *Graph) around(low, high geom.Point, margin int64) paint.Box {
	corner := geom.Point{X: margin, Y: margin}
	return g.grid.Box(low.Sub(corner), high.Add(corner))
}

// Outdate notes that paint has changed within a box, and m with it.
func (g *Graph) Outdate(m *cdt.Mesh, low, high geom.Point) {
	for tile := range g.grid.Within(g.around(low, high, 2*standOff)) {
		mark(&g.stale, tile)
	}
	// Rounding bends a wall, however long, where closed paint crosses it.
	for _, wall := range g.sampler.wallsNear(m, low, high) {
		for tile := range g.grid.Within(g.around(wall.A.Min(wall.B), wall.A.Max(wall.B), 2*standOff)) {
			if wall.A.X != wall.B.X && wall.A.Y != wall.B.Y && g.comesNear(wall, tile) {
				mark(&g.stale, tile)
			}
		}
	}
}

func (g *Graph) comesNear(wall geom.Segment, tile int) bool {
	side := g.grid.Side()
	return wall.Within(g.grid.CornerOf(tile).Add(geom.Point{X: side / 2, Y: side / 2}), (side+2*standOff)*(side+2*standOff))
}

func mark(marks *probe.Marks[tileID], tile int) {
	if !marks.Has(tileID(tile)) {
		marks.Add(tileID(tile))
	}
}

// Renew samples again wherever the graph is out of date. Forks share lists, so it replaces them and never writes to one.
func (g *Graph) Renew(terrain Terrain) {
	g.terrain = terrain
	g.least, _ = terrain.Profile.PriceRange(terrain.Kinds)
	for _, tile := range g.stale.Members() {
		g.vacant = append(g.vacant, g.tiles[tile]...)
		low := g.grid.CornerOf(int(tile))
		sampled := g.sampler.sample(g, low)
		g.tiles[tile] = make([]nodeID, len(sampled))
		for i, n := range sampled {
			id := slab.Take(&g.vacant, &g.nodes)
			g.nodes[id], g.tiles[tile][i] = n, id
		}
		for near := range g.grid.Within(g.around(low, low.Add(geom.Point{X: g.grid.Side(), Y: g.grid.Side()}), g.reach())) {
			mark(&g.unlinked, near)
		}
	}
	g.edges = slab.Grown(g.edges, len(g.nodes))
	for _, tile := range g.unlinked.Members() {
		for _, id := range g.tiles[tile] {
			g.edges[id] = slices.Clone(g.linker.link(g, g.nodes[id].point(), false))
		}
	}
	g.resetMarks()
}
