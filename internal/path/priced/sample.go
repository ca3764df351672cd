package priced

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
)

const (
	// standOff keeps nodes off the walls, in raw units, so that no edge slips between shapes that touch.
	standOff = 32
	// beside is how far to each side of a border, in raw units, its prices are read.
	beside = 8
	// samplesPerTile is how many nodes a straight border gets along the side of a tile.
	samplesPerTile = 2
)

// sampler chooses the nodes of one tile.
type sampler struct {
	graph    *Graph
	low      geom.Point
	probe    probe.Probe
	segments []geom.Segment
	nodes    []node
}

// sample returns the nodes of the tile with the least corner low, in the order of their coordinates.
func (s *sampler) sample(g *Graph, low geom.Point) []node {
	s.graph, s.low, s.nodes = g, low, s.nodes[:0]
	side, t := g.grid.Side(), &g.terrain
	high := low.Add(geom.Point{X: side, Y: side})
	for _, wall := range s.wallsNear(t.Mesh, low, high) {
		s.addCorner(wall)
	}
	s.segments = t.Paint.AppendBorders(s.segments[:0], low, high, t.Profile.Open())
	for _, border := range s.segments {
		s.addBorder(border)
	}
	if len(s.nodes) == 0 {
		s.addIfClear(low.Add(geom.Point{X: side / 2, Y: side / 2}), false)
	}
	slices.SortStableFunc(s.nodes, func(a, b node) int { return a.point().Compare(b.point()) })
	return slices.CompactFunc(s.nodes, func(a, b node) bool { return a.spot == b.spot })
}

func (s *sampler) wallsNear(m *cdt.Mesh, low, high geom.Point) []geom.Segment {
	half := high.Sub(low).Scale(1, 2)
	s.segments = s.probe.AppendWalls(s.segments[:0], m, inWorld(low.Add(half)), half.Length()+4*standOff)
	return s.segments
}

func inWorld(p geom.Point) geom.Point {
	return p.Max(geom.Point{X: 1 - geom.Limit, Y: 1 - geom.Limit}).Min(geom.Point{X: geom.Limit - 1, Y: geom.Limit - 1})
}

func (s *sampler) holds(p geom.Point) bool {
	offset, side := p.Sub(s.low), s.graph.grid.Side()
	return min(offset.X, offset.Y) >= 0 && max(offset.X, offset.Y) < side && p.InWorld()
}

// addCorner adds a node at the start of a wall, if the ground there spans more than a half turn.
func (s *sampler) addCorner(wall geom.Segment) {
	m := s.graph.terrain.Mesh
	for e := range m.Spokes(m.CornerAt(m.Locate(wall.A), wall.A)) {
		if m.Point(m.To(e)) != wall.B {
			continue
		}
		for e = m.Around(e); !m.IsWall(e); {
			e = m.Around(e)
		}
		before := m.Point(m.To(e))
		if geom.Orient(before, wall.A, wall.B) >= 0 {
			return
		}
		in, _ := geom.Polar(wall.A.Sub(before))
		onward, _ := geom.Polar(wall.B.Sub(wall.A))
		// The mitre is a radius from both walls. Beyond a right angle it would run off, and is held at that length.
		const one, rootTwo = 1 << geom.Fine, 11586
		mitre := geom.Point(in).Add(geom.Point(onward)).Perp().Scale(1<<outBits+1, one+max(in.Cos(onward), 0))
		if in.Cos(onward) < 0 {
			tip, _ := geom.Polar(geom.Point(in).Sub(geom.Point(onward)))
			mitre = tip.Times(rootTwo)
		}
		if at := wall.A.Add(mitre.Scale(standOff, 1<<outBits)); s.holds(at) {
			s.nodes = append(s.nodes, node{spot: spotOf(at), out: [2]int16{int16(mitre.X), int16(mitre.Y)}})
		}
		return
	}
}

// addBorder adds a border's ends and some points between, wherever it parts two prices.
func (s *sampler) addBorder(border geom.Segment) {
	run := border.B.Sub(border.A)
	heading, length := geom.Polar(run)
	steps := length*samplesPerTile/s.graph.grid.Side() + 1
	// A border may be far longer than the level is wide, so only the steps near the tile are tried.
	ahead, span := s.low.X-border.A.X, run.X
	if max(run.Y, -run.Y) > max(run.X, -run.X) {
		ahead, span = s.low.Y-border.A.Y, run.Y
	}
	near, far := ahead*steps/span, (ahead+s.graph.grid.Side())*steps/span
	for i := max(min(near, far)-2, 0); i <= min(max(near, far)+2, steps); i++ {
		at := border.A.Add(run.Scale(i, steps))
		if !s.holds(at) {
			continue
		}
		on := at.Add(heading.Times(4 * beside))
		if i == steps {
			on = at.Sub(heading.Times(4 * beside))
		}
		t, across := &s.graph.terrain, heading.Left().Times(beside)
		left, right := t.Profile.Top(t.Paint.At(on.Add(across))), t.Profile.Top(t.Paint.At(on.Sub(across)))
		if t.Profile.Prices[left] != t.Profile.Prices[right] {
			s.addIfClear(at, true)
		}
	}
}

func (s *sampler) addIfClear(at geom.Point, onBorder bool) {
	if at.InWorld() && s.probe.IsClear(s.graph.terrain.Mesh, at, geom.WallSlack+standOff/2) {
		s.nodes = append(s.nodes, node{spot: spotOf(at), onBorder: onBorder})
	}
}

func spotOf(p geom.Point) cdt.Spot { return cdt.Spot{X: int32(p.X), Y: int32(p.Y)} }
