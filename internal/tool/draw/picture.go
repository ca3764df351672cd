// Package draw makes SVG pictures of levels, paths, fields and crowds.
//
// A [Picture] is painted a layer at a time, from the bottom up, and each layer adds itself
// to the legend. Everything is computed with integers, so a picture is the same bytes on
// every platform. The y axis points down, as it does in level editors.
package draw

import (
	"bytes"
	"fmt"

	svg "github.com/ajstarks/svgo"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// px is a pixel of the picture, in the units that the map is drawn in.
const px = 10

// The page, in pixels.
const (
	// DefaultWidth is the width of a picture that asks for none.
	DefaultWidth = 1200
	// MinWidth leaves room for a caption and a legend.
	MinWidth = 720

	sideMargin   = 48
	headerHeight = 92
)

// Frame is what a picture shows.
type Frame struct {
	// Min and Max are the corners of the part of the world in view.
	Min, Max fixmath.Vec2
	// Width is the most that the picture may take, in pixels. A tall map takes less.
	Width int
}

// Picture is a map under construction, with room for a title and a legend.
type Picture struct {
	Title, Caption string
	// Hash is that of whatever is shown.
	Hash uint64

	// origin is the world's point at the map's top left, and size the map's size on the page.
	origin, size geom.Point
	// A length of perWorld raw units takes perPage on the page.
	perPage, perWorld int64

	body   bytes.Buffer
	canvas *svg.SVG
	legend []key
	clock  *clock
}

// New returns an empty picture.
func New(frame Frame) *Picture {
	if frame.Width == 0 {
		frame.Width = DefaultWidth
	}
	low := geom.FromVec(frame.Min)
	span := geom.FromVec(frame.Max).Sub(low)
	if span == (geom.Point{}) {
		span = geom.Point{X: geom.One, Y: geom.One}
	}
	// A sliver of a map is widened, so that its scale and its marks have room.
	least := max(span.X/12, span.Y/12, geom.One/16)
	padding := geom.Point{X: max(least-span.X, 0) / 2, Y: max(least-span.Y, 0) / 2}
	low, span = low.Sub(padding), span.Add(padding).Add(padding)

	across := int64(max(frame.Width, MinWidth)-2*sideMargin) * px
	p := &Picture{origin: low, perPage: across, perWorld: span.X}
	if down := across * 3 / 4; p.toPage(span.Y) > down {
		p.perPage, p.perWorld = down, span.Y
	}
	p.size = span.Scale(p.perPage, p.perWorld)
	p.canvas = svg.New(&p.body)
	return p
}

func (p *Picture) toPage(length int64) int64  { return wide.MulDiv(length, p.perPage, p.perWorld) }
func (p *Picture) toWorld(length int64) int64 { return wide.MulDiv(length, p.perWorld, p.perPage) }

// place returns where a point of the world is on the map.
func (p *Picture) place(v fixmath.Vec2) geom.Point {
	return geom.FromVec(v).Sub(p.origin).Scale(p.perPage, p.perWorld)
}

// unplace is the inverse of place.
func (p *Picture) unplace(at geom.Point) fixmath.Vec2 {
	return at.Scale(p.perWorld, p.perPage).Add(p.origin).Vec()
}

// shows reports whether any of a disc on the map may be in view.
func (p *Picture) shows(at geom.Point, radius int64) bool {
	return at.X >= -radius && at.Y >= -radius && at.X <= p.size.X+radius && at.Y <= p.size.Y+radius
}

// SVG returns the finished picture.
func (p *Picture) SVG() []byte {
	mapWidth, mapHeight := int(p.size.X+px-1)/px, int(p.size.Y+px-1)/px
	width := max(mapWidth+2*sideMargin, MinWidth)
	left := (width - mapWidth) / 2

	var footer bytes.Buffer
	height := p.writeFooter(svg.New(&footer), width, headerHeight+mapHeight)

	var out bytes.Buffer
	page := svg.New(&out)
	page.Start(width, height, fmt.Sprintf(`viewBox="0 0 %d %d"`, width, height), `role="img"`,
		`font-family="Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"`, `font-size="13"`)
	page.Title(p.Title + ": " + p.Caption)
	page.Roundrect(0, 0, width, height, 10, 10, fill(paperColor))
	p.writeHeader(page, width)
	p.writeAxes(page, left)

	page.Gtransform(fmt.Sprintf("translate(%d %d) scale(%s)", left, headerHeight, decimal(1, px, 2)))
	page.ClipPath(`id="view"`)
	page.Rect(-px, -px, int(p.size.X)+2*px, int(p.size.Y)+2*px)
	page.ClipEnd()
	page.Group(`clip-path="url(#view)" fill="none" stroke-linecap="round" stroke-linejoin="round"`)
	out.Write(p.body.Bytes())
	page.Gend()
	page.Gend()

	out.Write(footer.Bytes())
	page.End()
	return out.Bytes()
}
