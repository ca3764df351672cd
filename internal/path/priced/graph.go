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

	stale    probe.Marks[tileID]
	unlinked []cones  // by node
	listed   []nodeID // those for which that is not empty
	sampler  sampler
	linker   linker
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

const outBits, spanBits = 13, 7

func (n *node) point() geom.Point { return geom.Point{X: int64(n.spot.X), Y: int64(n.spot.Y)} }

// stand returns where a disc would like to be at the node.
func (n *node) stand(radius int64) geom.Point {
	return n.point().Add(geom.Point{X: int64(n.out[0]) * radius >> outBits, Y: int64(n.out[1]) * radius >> outBits})
}

type edge struct {
	to   nodeID
	cone uint8
	// span is the edge's length, rounded up, as a share of the reach with spanBits fraction bits.
	span uint8
	cost int64
}

// NewGraph samples some terrain, with a lattice point in each cell of a grid.
func NewGraph(terrain Terrain, grid paint.Grid) *Graph {
	g := &Graph{grid: grid, tiles: make([][]nodeID, grid.Len())}
	g.stale.Reset(len(g.tiles))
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
	fork.stale.Reset(len(g.tiles))
	return fork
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
		g.markStale(tile)
	}
	// Rounding bends a wall, however long, where closed paint crosses it.
	for _, wall := range g.sampler.wallsNear(m, low, high) {
		for tile := range g.grid.Within(g.around(wall.A.Min(wall.B), wall.A.Max(wall.B), 2*standOff)) {
			if wall.A.X != wall.B.X && wall.A.Y != wall.B.Y && g.comesNear(wall, tile) {
				g.markStale(tile)
			}
		}
	}
}

func (g *Graph) comesNear(wall geom.Segment, tile int) bool {
	side := g.grid.Side()
	return wall.Within(g.grid.CornerOf(tile).Add(geom.Point{X: side / 2, Y: side / 2}), (side+2*standOff)*(side+2*standOff))
}

func (g *Graph) markStale(tile int) {
	if !g.stale.Has(tileID(tile)) {
		g.stale.Add(tileID(tile))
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
	}
	g.edges, g.unlinked = slab.Grown(g.edges, len(g.nodes)), slab.Grown(g.unlinked, len(g.nodes))
	for _, tile := range g.stale.Members() {
		g.unlinkAround(int(tile))
	}
	for _, id := range g.listed {
		g.relink(id, g.unlinked[id])
		g.unlinked[id] = 0
	}
	g.listed = g.listed[:0]
	g.stale.Reset(len(g.tiles))
}

// unlinkAround lists the cones, of all the nodes near a stale tile, whose edges may depend on it.
func (g *Graph) unlinkAround(tile int) {
	low := g.grid.CornerOf(tile)
	high := low.Add(geom.Point{X: g.grid.Side(), Y: g.grid.Side()})
	for _, id := range g.tiles[tile] {
		g.edges[id] = nil
		g.unlink(id, allCones)
	}
	for near := range g.grid.Within(g.around(low, high, g.reach())) {
		if g.stale.Has(tileID(near)) {
			continue
		}
		for _, id := range g.tiles[near] {
			at := g.nodes[id].point()
			distance := at.Max(low).Min(high).Sub(at).Length() - standOff
			if distance > g.reach() {
				continue
			}
			facing := conesFacing(low.Sub(at), high.Sub(at))
			for _, e := range g.edges[id] {
				if int64(e.span)*g.reach()>>spanBits < distance {
					facing &^= 1 << e.cone
				}
			}
			g.unlink(id, facing)
		}
	}
}

func (g *Graph) unlink(id nodeID, some cones) {
	if g.unlinked[id] == 0 && some != 0 {
		g.listed = append(g.listed, id)
	}
	g.unlinked[id] |= some
}

func (g *Graph) relink(id nodeID, some cones) {
	edges := g.linker.link(g, g.nodes[id].point(), some, false)
	for _, e := range g.edges[id] {
		if some>>e.cone&1 == 0 {
			edges = append(edges, e)
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return int(a.cone) - int(b.cone) })
	g.edges[id] = slices.Clone(edges)
}
