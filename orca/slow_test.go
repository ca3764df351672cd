package orca_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/orca"
)

// The reference shares no method with the solver: it finds the nearest point of a velocity
// obstacle by comparing its three pieces, and solves by trying every candidate corner.

type halfPlane struct {
	normal mgl64.Vec2
	least  float64
}

func float(v fixmath.Vec2) mgl64.Vec2 { return mgl64.Vec2{v.X.Float64(), v.Y.Float64()} }

func left(v mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{-v.Y(), v.X()} }

func nearestOnSegment(s fixmath.Segment, p mgl64.Vec2) mgl64.Vec2 {
	from, span := float(s.A), float(s.B.Sub(s.A))
	if span.Len() == 0 {
		return from
	}
	return from.Add(span.Mul(mgl64.Clamp(p.Sub(from).Dot(span)/span.Dot(span), 0, 1)))
}

func slowWallPlane(agent orca.Agent, wall fixmath.Segment, horizon float64) halfPlane {
	away := float(agent.Position).Sub(nearestOnSegment(wall, float(agent.Position)))
	return halfPlane{away.Normalize(), -(away.Len() - agent.Radius.Float64()) / horizon}
}

func slowAgentPlane(self, other orca.Agent, horizon, tick float64) halfPlane {
	offset, closing := float(other.Position.Sub(self.Position)), float(self.Velocity.Sub(other.Velocity))
	reach := self.Radius.Add(other.Radius).Float64()
	overlapping := offset.Len() <= reach
	if overlapping {
		horizon = tick
	}
	centre := offset.Mul(1 / horizon)
	normal := closing.Sub(centre).Normalize()
	point := centre.Add(normal.Mul(reach / horizon))
	if !overlapping {
		opening := math.Asin(reach / offset.Len())
		best := math.Inf(1)
		if normal.Dot(point) <= 0 { // on the arc that faces the origin
			best = point.Sub(closing).Len()
		}
		for _, side := range []float64{-1, 1} {
			leg := mgl64.Rotate2D(side * opening).Mul2x1(offset.Normalize())
			onLeg := leg.Mul(max(leg.Dot(closing), leg.Dot(centre)))
			if distance := onLeg.Sub(closing).Len(); distance < best {
				best, point, normal = distance, onLeg, left(leg).Mul(side)
			}
		}
	}
	return halfPlane{normal, normal.Dot(float(self.Velocity).Add(point.Sub(closing).Mul(0.5)))}
}

func slowLean(planes []halfPlane, preferred mgl64.Vec2) mgl64.Vec2 {
	var lean mgl64.Vec2
	for _, plane := range planes {
		taken := min(plane.least, 0) - plane.normal.Dot(preferred)
		if wanted := taken/16 - math.Abs(left(plane.normal).Dot(preferred)); wanted > lean.Len() {
			lean = left(plane.normal).Mul(wanted)
		}
	}
	return preferred.Add(lean)
}

func violation(planes []halfPlane, v mgl64.Vec2) (worst float64) {
	for _, plane := range planes {
		worst = max(worst, plane.least-plane.normal.Dot(v))
	}
	return worst
}

func slowNearest(planes []halfPlane, preferred mgl64.Vec2, speed float64) (best mgl64.Vec2, ok bool) {
	candidates := []mgl64.Vec2{preferred}
	if preferred.Len() > 0 {
		candidates = append(candidates, preferred.Normalize().Mul(speed))
	}
	for i, plane := range planes {
		foot, along := plane.normal.Mul(plane.least), left(plane.normal)
		half := math.Sqrt(speed*speed - plane.least*plane.least)
		places := []float64{along.Dot(preferred), half, -half}
		for _, other := range planes[:i] {
			places = append(places, (other.least-other.normal.Dot(foot))/other.normal.Dot(along))
		}
		for _, place := range places {
			candidates = append(candidates, foot.Add(along.Mul(place)))
		}
	}
	for _, v := range candidates {
		if v.Len() <= speed+1e-9 && violation(planes, v) < 1e-9 && (!ok || v.Sub(preferred).Len() < best.Sub(preferred).Len()) {
			best, ok = v, true
		}
	}
	return best, ok
}

// slowLeastViolation bisects for how far the soft planes must move to leave a velocity.
func slowLeastViolation(hard, soft []halfPlane, speed float64) float64 {
	low, high := 0.0, 1000.0
	for range 40 {
		middle, planes := (low+high)/2, append([]halfPlane(nil), hard...)
		for _, plane := range soft {
			planes = append(planes, halfPlane{plane.normal, plane.least - middle})
		}
		if _, ok := slowNearest(planes, mgl64.Vec2{}, speed); ok {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}
