package probe

import (
	"cmp"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// maxSlides is how many walls one Slide may glance off. Without a limit, it would rattle in a corner.
const maxSlides = 8

// Slide moves a disc towards to, and spends what is left of the move along each wall that
// it meets. It returns a clear point joined to from by straight moves that pass, or from
// itself if that is not clear.
func (p *Probe) Slide(m *cdt.Mesh, hint cdt.Tri, from, to geom.Point, radius int64) geom.Point {
	position, target := from, to
	for range maxSlides {
		hit := p.Sweep(m, hint, position, target, radius)
		if !hit.Blocked && p.slipsAt(m, target, radius) {
			start, _ := p.OpenFrom(m, hint, position)
			return p.lastLegal(m, start, geom.Segment{A: position, B: target}, arrival, radius)
		}
		if !hit.Blocked || hit.Embedded {
			return hit.Position
		}
		if position = hit.Position; geom.LeastClearance(radius) == 0 {
			p.glanceAtVertex(m, &hit, target.Sub(position))
		}
		tangent := newAxis(hit.away.Perp())
		step := clipToWorld(position, tangent.forward(tangent.along(target.Sub(position))))
		if step.Dot(to.Sub(from)) <= 0 {
			break
		}
		target = clampToWorld(hit.keepOff(position.Add(step), radius))
	}
	return position
}

// glanceAtVertex gives a point that has stopped on a vertex the wall there that runs most nearly its
// way. Along the one that it met squarely, it would get nowhere.
func (p *Probe) glanceAtVertex(m *cdt.Mesh, hit *Hit, heading geom.Point) {
	t, _ := p.Open(m, hit.Position)
	v := m.CornerAt(t, hit.Position)
	if v == cdt.NoVertex {
		return
	}
	var most int64
	for e := range m.Spokes(v) {
		if !m.IsWall(e) {
			continue
		}
		wall := m.Segment(e)
		progress := newAxis(run(wall)).along(heading)
		if !isOpen(m, e) {
			wall.A, wall.B = wall.B, wall.A
		}
		if progress > most || progress == most && most > 0 && wall.Compare(hit.Wall) < 0 {
			most, hit.Wall, hit.away = progress, wall, run(wall).Perp()
		}
	}
}

// keepOff moves a target one raw unit away from the wall if it is too near, so that
// rounding cannot add up over many slides.
func (h Hit) keepOff(target geom.Point, radius int64) geom.Point {
	behind := geom.LeastClearance(radius) == 0 && geom.Orient(h.Wall.A, h.Wall.B, target) < 0
	if behind || h.Wall.Within(target, radius*radius) {
		return target.Add(geom.Point{X: int64(cmp.Compare(h.away.X, 0)), Y: int64(cmp.Compare(h.away.Y, 0))})
	}
	return target
}

// clipToWorld shortens a step so that it ends in the world.
func clipToWorld(from, step geom.Point) geom.Point {
	if room := clampToWorld(from.Add(step)).Sub(from); room.X != step.X {
		step = step.Scale(max(room.X, -room.X), max(step.X, -step.X))
	}
	if room := clampToWorld(from.Add(step)).Sub(from); room.Y != step.Y {
		step = step.Scale(max(room.Y, -room.Y), max(step.Y, -step.Y))
	}
	return step
}
