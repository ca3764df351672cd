package probe

import (
	"cmp"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

const (
	// maxSlides is how many walls one Slide may glance off. Without a limit, it would rattle in a corner.
	maxSlides = 8
	// worthSqueezing is what a move must gain, in raw units, to use up the slack. With less, every
	// disc that is pushed at a wall or into a corner would come to rest nearer than its radius.
	worthSqueezing = 4 * geom.WallSlack
)

// Slide moves a disc towards to, and spends what is left of the move along each wall that
// it meets. It returns a clear point joined to from by straight moves that pass, or from
// itself if that is not clear. It gets as far as a shorter straight move would, less worthSqueezing.
func (p *Probe) Slide(m *cdt.Mesh, hint cdt.Tri, from, to geom.Point, radius int64) geom.Point {
	way := geom.Segment{A: from, B: to}
	hit := p.Sweep(m, hint, from, to, radius)
	end := p.glide(m, hint, way, hit, radius)
	if !hit.Blocked || hit.Embedded {
		return end
	}
	// Gliding keeps the full radius from the walls, and so gets nowhere between two that are closer than that.
	if heading := newAxis(run(way)); heading.along(pointAt(way, hit.limit).Sub(end)) > worthSqueezing {
		start, _ := p.OpenFrom(m, hint, from)
		if straight := p.lastLegal(m, start, way, hit.limit, radius); heading.along(straight.Sub(end)) > 0 {
			return straight
		}
	}
	return end
}

// glide goes on from the outcome of sweeping a way.
func (p *Probe) glide(m *cdt.Mesh, hint cdt.Tri, way geom.Segment, hit Hit, radius int64) geom.Point {
	position, target := way.A, way.B
	for glance := 1; ; glance++ {
		if !hit.Blocked {
			return p.StopShort(m, hint, position, target, radius)
		}
		if hit.Embedded || glance == maxSlides {
			return hit.Position
		}
		if position = hit.Position; geom.LeastClearance(radius) == 0 {
			p.glanceAtVertex(m, &hit, target.Sub(position))
		}
		tangent := newAxis(hit.away.Perp())
		step := clipToWorld(position, tangent.forward(tangent.along(target.Sub(position))))
		if step.Dot(run(way)) <= 0 {
			return position
		}
		target = clampToWorld(hit.keepOff(position.Add(step), radius))
		hit = p.Sweep(m, hint, position, target, radius)
	}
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

// keepOff moves a target one raw unit away from the wall if it is too near, or rounding has turned
// the step towards the wall. So rounding cannot add up over many slides, nor stop a disc that has no slack left.
func (h Hit) keepOff(target geom.Point, radius int64) geom.Point {
	behind := geom.LeastClearance(radius) == 0 && geom.Orient(h.Wall.A, h.Wall.B, target) < 0
	if behind || h.Wall.Within(target, radius*radius) || h.away.Dot(target.Sub(h.Position)) < 0 {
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
