package probe

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// IsClear reports whether pt is on open ground, at least geom.LeastClearance(radius) from every wall.
func (p *Probe) IsClear(m *cdt.Mesh, pt geom.Point, radius int64) bool {
	return p.IsClearFrom(m, NoHint, pt, radius)
}

// IsClearFrom is IsClear with a hint at where pt is.
func (p *Probe) IsClearFrom(m *cdt.Mesh, hint cdt.Tri, pt geom.Point, radius int64) bool {
	start, open := p.OpenFrom(m, hint, pt)
	clearance := geom.LeastClearance(radius)
	if !open || clearance == 0 {
		return open
	}
	// The flood needs no marks, for the reason given at intruder.
	boundSq := clearance * clearance
	if a, b, c := corners(m, start); min(a.Sub(pt).LengthSq(), b.Sub(pt).LengthSq(), c.Sub(pt).LengthSq()) < boundSq {
		return false
	}
	p.gates = append(p.gates[:0], gate{edge: start.Edge(0)}, gate{edge: start.Edge(1)}, gate{edge: start.Edge(2)})
	for i := 0; i < len(p.gates); i++ {
		e := p.gates[i].edge
		if !m.Segment(e).Within(pt, boundSq) {
			continue
		}
		entry := m.Twin(e)
		if m.IsWall(e) || m.Point(m.From(entry.Prev())).Sub(pt).LengthSq() < boundSq {
			return false
		}
		p.gates = append(p.gates, gate{edge: entry.Next()}, gate{edge: entry.Prev()})
	}
	return true
}

// Passes reports whether a disc can move straight between two points: every point of the way
// is clear, and it goes through no gap narrower than geom.LeastGap(radius). The hint is for from.
func (p *Probe) Passes(m *cdt.Mesh, hint cdt.Tri, from, to geom.Point, radius int64) bool {
	start, open := p.OpenFrom(m, hint, from)
	if !open {
		return false
	}
	way := geom.Segment{A: from, B: to}
	if clearance := geom.LeastClearance(radius); clearance > 0 {
		// A way with half the least gap to spare on both sides meets both conditions at once.
		intruder, found := p.intruder(m, start, way, halfGap(radius))
		if !found {
			return true
		}
		if way.Approaches(intruder, clearance*clearance) {
			return false
		}
		if _, found = p.intruder(m, start, way, clearance); found {
			return false
		}
	} else if _, found := castRay(m, start, way); found {
		return false
	}
	_, found := p.firstSqueeze(m, start, way, arrival, radius)
	return !found
}

func halfGap(radius int64) int64 { return (geom.LeastGap(radius) + 1) / 2 }

// gate is a side that may cut a capsule, with the zones of its two ends.
type gate struct {
	edge     cdt.Edge
	from, to zone
}

// intruder returns some wall or wall's end nearer to the way than distance, which is positive.
// The triangles that meet a convex shape with no vertex in it form a tree, so it keeps no marks.
func (p *Probe) intruder(m *cdt.Mesh, start cdt.Tri, way geom.Segment, distance int64) (geom.Segment, bool) {
	var c capsule
	c.set(way, distance)
	var zones [3]zone
	for k, corner := range m.Triangles[start].Corners {
		pt := m.Point(corner)
		if zones[k] = c.zoneOf(pt); c.holds(pt, zones[k]) {
			return geom.Segment{A: pt, B: pt}, true
		}
	}
	gates := pushGate(p.gates[:0], start.Edge(0), zones[0], zones[1])
	gates = pushGate(gates, start.Edge(1), zones[1], zones[2])
	gates = pushGate(gates, start.Edge(2), zones[2], zones[0])
	var intruder geom.Segment
	found := false
	for len(gates) > 0 {
		g := gates[len(gates)-1]
		gates = gates[:len(gates)-1]
		if g.from|g.to != zoneLeft|zoneRight && !c.isCutBy(m.Segment(g.edge)) {
			continue
		}
		if m.IsWall(g.edge) {
			intruder, found = m.Segment(g.edge), true
			break
		}
		entry := m.Twin(g.edge)
		apex := m.Point(m.From(entry.Prev()))
		z := c.zoneOf(apex)
		if c.holds(apex, z) {
			intruder, found = geom.Segment{A: apex, B: apex}, true
			break
		}
		gates = pushGate(pushGate(gates, entry.Next(), g.from, z), entry.Prev(), z, g.to)
	}
	p.gates = gates
	return intruder, found
}

func pushGate(gates []gate, e cdt.Edge, from, to zone) []gate {
	if from&to&zonesOutside != 0 {
		return gates
	}
	return append(gates, gate{e, from, to})
}
