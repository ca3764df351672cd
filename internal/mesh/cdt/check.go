package cdt

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Check returns the first invariant that m breaks: twins, winding, the Delaunay
// property, wall flags, needless vertices, hints, area or hash.
func (m *Mesh) Check() error {
	var sums totals
	var covered uint64
	var triangles, vertices int
	for t := range Tri(len(m.Triangles)) {
		if !m.Used(t) {
			if m.Triangles[t].Open || m.Triangles[t].Walls != 0 {
				return fmt.Errorf("cdt: unused slot %d is open or has walls", t)
			}
			continue
		}
		for k := range 3 {
			if err := m.checkEdge(t.Edge(k)); err != nil {
				return fmt.Errorf("cdt: edge %v of triangle %d %w", m.Segment(t.Edge(k)), t, err)
			}
		}
		triangles++
		covered += uint64(m.doubleArea(t))
		sums.add(m, t, 1)
	}
	for v := range Vertex(len(m.Spots)) {
		if m.outgoing[v] == NoEdge {
			continue
		}
		vertices++
		if err := m.checkVertex(v); err != nil {
			return fmt.Errorf("cdt: vertex %d at %v %w", v, m.Point(v), err)
		}
	}
	for _, v := range m.hints.cells {
		if m.outgoing[v] == NoEdge {
			return fmt.Errorf("cdt: unused vertex %d is a hint", v)
		}
	}
	switch {
	case covered != 8*geom.Limit*geom.Limit || triangles != 2*vertices-6:
		return fmt.Errorf("cdt: %d triangles on %d vertices do not tile the frame", triangles, vertices)
	case sums != m.totals:
		return fmt.Errorf("cdt: the totals are %+v, but the triangles sum to %+v", m.totals, sums)
	}
	return nil
}

func (m *Mesh) doubleArea(t Tri) int64 {
	corners := m.Triangles[t].Corners
	return geom.Orient(m.Point(corners[0]), m.Point(corners[1]), m.Point(corners[2]))
}

func (m *Mesh) checkEdge(e Edge) error {
	twin, open := m.Twin(e), m.Triangles[e.Tri()].Open
	switch {
	case m.doubleArea(e.Tri()) <= 0:
		return errors.New("does not run counter-clockwise")
	case m.outgoing[m.From(e)] == NoEdge:
		return errors.New("starts at an unused vertex")
	case twin == NoEdge:
		if m.From(e) >= frameSize || m.To(e) >= frameSize || open || m.IsWall(e) {
			return errors.New("has no twin, but is not a plain side of the frame")
		}
	case !m.Used(twin.Tri()) || m.Twin(twin) != e || m.From(twin) != m.To(e) || m.To(twin) != m.From(e):
		return errors.New("does not match its twin")
	case m.IsWall(e) != (open != m.Triangles[twin.Tri()].Open) || m.faces(e) != (open && m.IsWall(e)):
		return errors.New("has wall flags that disagree with the ground on its sides")
	case !m.isDelaunay(e):
		return errors.New("is not Delaunay")
	}
	return nil
}

func (m *Mesh) checkVertex(v Vertex) error {
	first := m.outgoing[v]
	if !m.Used(first.Tri()) || m.From(first) != v {
		return errors.New("is not the start of its outgoing edge")
	}
	if v < frameSize {
		return nil
	}
	var ends []geom.Point
	for e := range m.Spokes(v) {
		if m.IsWall(e) {
			ends = append(ends, m.Point(m.To(e)))
		}
	}
	if len(ends) == 0 || len(ends) == 2 && geom.Orient(ends[0], m.Point(v), ends[1]) == 0 {
		return errors.New("is not a corner")
	}
	return nil
}
