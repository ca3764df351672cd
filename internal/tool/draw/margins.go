package draw

import (
	"fmt"
	"slices"
	"strings"

	svg "github.com/ajstarks/svgo"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// letterWidth is a generous mean for the 13-pixel text, since the reader's font is unknown.
	letterWidth = 7
	lineHeight  = 24
	swatchWidth = 22
	monospace   = `font-family="ui-monospace, Menlo, Consolas, monospace"`
)

// key is an entry of the legend.
type key struct {
	label string
	// paint draws the swatch from x, centred on y, in pixels, and width is how far it reaches.
	paint func(page *svg.SVG, x, y int)
	width int
	// before goes in front of the swatch, for a scale with two ends.
	before string
}

func (p *Picture) addKey(label string, paint func(page *svg.SVG, x, y int)) {
	if label != "" && !slices.ContainsFunc(p.legend, func(k key) bool { return k.label == label }) {
		p.legend = append(p.legend, key{label: label, paint: paint, width: swatchWidth})
	}
}

func (p *Picture) addLineKey(label string, style ...string) {
	p.addKey(label, func(page *svg.SVG, x, y int) { page.Line(x, y, x+swatchWidth, y, style...) })
}

func (p *Picture) addAreaKey(label string, style ...string) {
	p.addKey(label, func(page *svg.SVG, x, y int) { page.Roundrect(x, y-6, swatchWidth, 12, 2, 2, style...) })
}

func (p *Picture) addRampKey(first, last string, colors ramp, steps int) {
	const width = 96
	p.legend = append(p.legend, key{before: first, label: last, width: width, paint: func(page *svg.SVG, x, y int) {
		for step := range steps {
			page.Rect(x+width*step/steps, y-6, width-width*step/steps, 12, fill(colors.at(step, steps)))
		}
	}})
}

// addMapKey shows something as it is drawn on the map, about the origin and in the map's units.
func (p *Picture) addMapKey(label string, paint func(canvas *svg.SVG)) {
	p.addKey(label, func(page *svg.SVG, x, y int) {
		page.Group(fmt.Sprintf(`transform="translate(%d %d) scale(%s)" fill="none"`, x+swatchWidth-7, y, decimal(1, px, 2)))
		paint(page)
		page.Gend()
	})
}

func (p *Picture) writeHeader(page *svg.SVG, width int) {
	room := (width - 2*sideMargin) / letterWidth
	hash := fmt.Sprintf("hash %016x", p.Hash)
	page.Text(sideMargin, 36, shorten(p.Title, (room-len(hash)-4)*2/3), fill(White), `font-size="19" font-weight="600"`)
	page.Text(width-sideMargin, 36, hash, fill(Grey), monospace, `font-size="12" text-anchor="end"`)
	page.Text(sideMargin, 57, shorten(p.Caption, room*9/8), fill(wallColor))
}

// writeAxes marks coordinates along the top and the left, to read points and crops from.
func (p *Picture) writeAxes(page *svg.SVG, left int) {
	step := p.roundLength()
	marks := func(origin, size int64, mark func(offset int, label string)) {
		for n := fixmath.FromRaw(origin).MulDiv(fixmath.Int(milli), fixmath.Int(step)).Ceil(); ; n++ {
			value := fixmath.Ratio(n*step, milli)
			offset := p.toPage(value.Raw() - origin)
			if offset > size {
				return
			}
			mark(int(offset+px/2)/px, value.String())
		}
	}
	page.Group(fill(Grey), `font-size="10"`)
	marks(p.origin.X, p.size.X, func(offset int, label string) {
		page.Rect(left+offset, headerHeight-7, 1, 4)
		page.Text(left+offset, headerHeight-11, label, `text-anchor="middle"`)
	})
	marks(p.origin.Y, p.size.Y, func(offset int, label string) {
		page.Rect(left-7, headerHeight+offset, 4, 1)
		page.Text(left-10, headerHeight+offset+4, label, `text-anchor="end"`)
	})
	page.Gend()
}

// milli is a world unit, in the thousandths that round lengths are counted in.
const milli = 1000

// roundLength returns the first of 1, 2, 5, 10, … thousandths that takes at least 70 pixels.
func (p *Picture) roundLength() int64 { return roundUp(p.toWorld(70*px) * milli / geom.One) }

func roundUp(least int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, factor := range [...]int64{1, 2, 5} {
			if factor*power >= least {
				return factor * power
			}
		}
	}
}

// writeFooter draws the legend and the scale below top, and returns the page's height.
func (p *Picture) writeFooter(page *svg.SVG, width, top int) (height int) {
	if p.clock != nil {
		top += p.clock.writeTimeline(page, width, top)
	}
	x, y := sideMargin, top+lineHeight+4
	right := width - sideMargin - p.writeScale(page, width-sideMargin, y)
	page.Group(fill(wallColor))
	for _, k := range p.legend {
		label := shorten(k.label, 48)
		lead := textWidth(k.before) + min(len(k.before), 7)
		need := lead + k.width + 7 + textWidth(label)
		if x > sideMargin && x+need > right {
			x, y, right = sideMargin, y+lineHeight, width-sideMargin
		}
		if k.before != "" {
			page.Text(x+lead-7, y+4, k.before, `text-anchor="end"`)
		}
		k.paint(page, x+lead, y)
		page.Text(x+lead+k.width+7, y+4, label)
		x += need + 14
	}
	page.Gend()
	return y + lineHeight + 2
}

// writeScale draws a bar of a round length that ends at right, and returns the room it took.
func (p *Picture) writeScale(page *svg.SVG, right, y int) int {
	length := fixmath.Ratio(p.roundLength(), milli)
	bar := int(p.toPage(length.Raw())+px/2) / px
	label := length.String() + " units"
	if length == fixmath.Int(1) {
		label = "1 unit"
	}
	page.Path(fmt.Sprintf("M%d %dv8m0-4h%dm0-4v8", right-bar, y-4, bar), `fill="none"`, stroke(wallColor, 1))
	page.Text(right-bar-8, y+4, label, fill(wallColor), `text-anchor="end"`)
	return bar + textWidth(label) + 20
}

// textWidth estimates how many pixels text takes.
func textWidth(text string) (width int) {
	for _, letter := range text {
		switch {
		case strings.ContainsRune(" .,:fijlrt", letter):
			width += 4
		case strings.ContainsRune("mwMW", letter) || letter >= 0x2000:
			width += 12
		default:
			width += letterWidth + 1
		}
	}
	return width
}

func shorten(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}
