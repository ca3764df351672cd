package cdt

import "github.com/fixnav/fixnav/internal/base/geom"

// totals are sums over the open triangles, so an edit can update them and no order shows.
type totals struct {
	hash        uint64
	area, count int64
}

// Hash digests the open triangles' positions. It does not depend on indices.
func (m *Mesh) Hash() uint64 { return geom.Scramble(m.totals.hash + 0x9e3779b97f4a7c15) }

// Area returns twice the open area, exactly, in raw units squared.
func (m *Mesh) Area() int64 { return m.totals.area }

// OpenCount returns the number of open triangles.
func (m *Mesh) OpenCount() int { return int(m.totals.count) }

// add counts t in, or with a sign of −1 out, if it is open.
func (s *totals) add(m *Mesh, t Tri, sign int64) {
	tri := &m.Triangles[t]
	if !tri.Open {
		return
	}
	a, b, c := m.Point(tri.Corners[0]), m.Point(tri.Corners[1]), m.Point(tri.Corners[2])
	s.hash += uint64(sign) * geom.Scramble(geom.Scramble(a.Key())+geom.Scramble(b.Key())+geom.Scramble(c.Key()))
	s.area += sign * geom.Orient(a, b, c)
	s.count += sign
}
