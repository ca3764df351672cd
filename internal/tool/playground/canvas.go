package playground

import (
	"encoding/binary"
	"math"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
)

// canvas is a crowd.Canvas that writes little-endian float32s, which static/frame.js reads. A unit is
//
//	number, x, y, previous x, previous y, radius, facing in radians, team, state, 1 if it flies
//
// and any other shape is its part, a count, and that many values: the coordinates of its points, and for a disc its radius.
type canvas struct {
	data []byte
	// numbers holds each unit's number in the scene, at its handle's index.
	numbers []int
}

func (c *canvas) put(values ...float64) {
	for _, value := range values {
		c.data = binary.LittleEndian.AppendUint32(c.data, math.Float32bits(float32(value)))
	}
}

func (c *canvas) Line(of crowd.Subject, from, to fixmath.Vec2) {
	c.Polygon(of, []fixmath.Vec2{from, to})
}

func (c *canvas) Polygon(of crowd.Subject, points []fixmath.Vec2) {
	c.put(float64(of.Part), float64(2*len(points)))
	for _, point := range points {
		c.put(point.Float64())
	}
}

func (c *canvas) Disc(of crowd.Subject, center fixmath.Vec2, radius fixmath.Num) {
	x, y := center.Float64()
	if of.Part != crowd.PartUnits {
		c.put(float64(of.Part), 3, x, y, radius.Float64())
		return
	}
	u, flies := &of.Unit, 0.0
	if u.Jumped {
		u.Previous = center
	}
	if u.Flying {
		flies = 1
	}
	c.put(float64(c.numbers[u.ID.Index()]), x, y)
	c.put(u.Previous.Float64())
	c.put(radius.Float64(), u.Facing.Degrees().Float64()*math.Pi/180, float64(u.Layer), float64(u.State), flies)
}
