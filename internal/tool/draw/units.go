package draw

import (
	"fmt"
	"strconv"

	svg "github.com/ajstarks/svgo"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Look is how a kind of unit is drawn, and what the legend calls it.
type Look struct {
	Label string
	Ink   Color
	Badge Badge
}

// Badge is a mark on a unit, so that no meaning rests on colour alone.
type Badge uint8

// The badges.
const (
	Plain Badge = iota
	Hollow
	Dotted
	Crossed
	Squared
	Barred
)

// Unit is a disc at one moment.
type Unit struct {
	Position, Velocity fixmath.Vec2
	Radius             fixmath.Num
	// Look is an index into the looks that the unit is drawn with.
	Look int
	// Absent says that it is off the map.
	Absent bool
}

const (
	// leastRadius keeps units visible on a large map.
	leastRadius = px * 11 / 10
	// From these radii on, a unit has room for its badge and for its number.
	badgeRadius, numberRadius = 3 * px, 11 * px
	// mostLooks is how many looks the legend lists.
	mostLooks = 16
)

func (p *Picture) discRadius(u Unit) int64 {
	return min(max(p.toPage(u.Radius.Raw()), leastRadius), 1<<24)
}

// Units draws discs, and gives them their index in units where there is room to read it.
func (p *Picture) Units(units []Unit, looks []Look, numbered bool) {
	p.eachLook(units, looks, func(look Look, index int) {
		at, radius := p.place(units[index].Position), p.discRadius(units[index])
		if units[index].Absent || !p.shows(at, radius) {
			return
		}
		if !numbered || radius < numberRadius {
			look.paint(p.canvas, at, radius, 0)
			return
		}
		look.paint(p.canvas, at, radius, radius*11/20)
		ink := paperColor
		if look.Badge == Hollow {
			ink = look.Ink
		}
		p.canvas.Text(int(at.X), int(at.Y+radius/5), strconv.Itoa(index), fill(ink),
			fmt.Sprintf(`font-size="%d" text-anchor="middle" stroke="none"`, radius*13/20))
	})
}

// eachLook visits units look by look, each in a group that sets its colour.
func (p *Picture) eachLook(units []Unit, looks []Look, visit func(look Look, index int)) {
	members := make([][]int, len(looks))
	for index, u := range units {
		members[u.Look] = append(members[u.Look], index)
	}
	for n, look := range looks {
		if len(members[n]) == 0 {
			continue
		}
		// A dark rim tells touching discs apart, where they are large enough to spare it.
		p.canvas.Group(fill(look.Ink), stroke(paperColor, min((p.discRadius(units[members[n][0]])-leastRadius)/4, px)))
		for _, index := range members[n] {
			visit(look, index)
		}
		p.canvas.Gend()
		if n < mostLooks {
			p.addMapKey(look.Label, func(canvas *svg.SVG) {
				canvas.Group(fill(look.Ink))
				look.paint(canvas, geom.Point{}, 6*px, 0)
				canvas.Gend()
			})
		}
	}
}

// paint draws one disc. A badge that is lowered shrinks too, to leave the middle free.
func (look Look) paint(canvas *svg.SVG, at geom.Point, radius, lowered int64) {
	if look.Badge == Hollow && radius >= badgeRadius {
		rim := max(radius/6, px)
		canvas.Circle(int(at.X), int(at.Y), int(radius-rim/2), fill(groundColor), stroke(look.Ink, rim))
		return
	}
	canvas.Circle(int(at.X), int(at.Y), int(radius))
	if radius < badgeRadius {
		return
	}
	x, y, reach := int(at.X), int(at.Y+lowered), int(radius-lowered)*2/5
	solid := fill(paperColor) + ` stroke="none"`
	switch look.Badge {
	case Dotted:
		canvas.Circle(x, y, reach*3/4, solid)
	case Squared:
		canvas.Square(x-reach, y-reach, 2*reach, solid)
	case Barred:
		canvas.Rect(x-reach, y-reach/3, 2*reach, reach*2/3, solid)
	case Crossed:
		canvas.Path(fmt.Sprintf("M%d %dl%[3]d %[3]dm0-%[3]dl-%[3]d %[3]d", x-reach, y-reach, 2*reach), stroke(paperColor, int64(reach)*2/3))
	case Plain, Hollow:
	}
}

// Velocities draws an arrow from the rim of each moving unit, as long as it goes in a quarter of a second.
func (p *Picture) Velocities(units []Unit) {
	pen := p.newPen(0)
	for _, u := range units {
		rim := u.Position.Add(u.Velocity.WithLength(u.Radius))
		from, to := p.place(rim), p.place(rim.Add(u.Velocity.Mul(fixmath.Ratio(1, 4))))
		if length := apart(from, to); length > px && p.shows(from, length) {
			pen.polyline(from, to)
			pen.arrowhead(to, to.Sub(from), min(length/3, 5*px))
		}
	}
	p.paint(pen, stroke(White, p.lineWidth()*3/4), opacity("stroke", 85))
	p.addArrowKey("velocity, ¼ s", White)
}

// arrowhead draws two barbs of a size behind a tip.
func (pen *pen) arrowhead(tip, direction geom.Point, size int64) {
	back := geom.FromVec(direction.Vec().WithLength(fixmath.FromRaw(size))).Neg()
	aside := back.Perp().Scale(3, 5)
	pen.polyline(tip.Add(back).Add(aside), tip, tip.Add(back).Sub(aside))
}

func (p *Picture) addArrowKey(label string, ink Color) {
	p.addKey(label, func(page *svg.SVG, x, y int) {
		page.Path(fmt.Sprintf("M%d %dh%dm-5-3l5 3-5 3", x, y, swatchWidth), `fill="none"`, stroke(ink, 1))
	})
}
