package draw

import (
	"fmt"
	"strconv"
	"strings"
)

// Color is 0xRRGGBB.
type Color uint32

// The inks are Okabe and Ito's, which stay apart under every common kind of colour blindness.
const (
	Orange    Color = 0xe69f00
	Sky       Color = 0x56b4e9
	Green     Color = 0x00b585 // lightened, like Blue, to stand out from a dark ground
	Yellow    Color = 0xf0e442
	Blue      Color = 0x4a7fe0
	Vermilion Color = 0xe8590c
	Pink      Color = 0xcc79a7
	White     Color = 0xf2f5f9
	Grey      Color = 0x8d99ab
)

// What the inks are drawn on differs in lightness alone.
const (
	paperColor    Color = 0x0d1117
	groundColor   Color = 0x232c3b
	meshColor     Color = 0x46556d
	wallColor     Color = 0xa9b8cf
	buildingColor Color = 0x566278
)

// Ink returns the colour of the nth of several like things, such as groups of units.
func Ink(n int) Color {
	inks := [...]Color{Sky, Orange, Green, Pink, Yellow, Vermilion, Blue, White}
	return inks[n%len(inks)]
}

// ramp is a scale of colours. White lines show on all of each.
type ramp []Color

var (
	// nearToFar falls in lightness all the way.
	nearToFar = ramp{0xe8962e, 0xd4603f, 0xa93d62, 0x752f7c, 0x432a7c, 0x221f5c}
	// sideToSide runs from the first ink to the second, and is darkest between them.
	sideToSide = ramp{0x2589c9, 0x2a5aa0, 0x3d3878, 0x8f4560, 0xd9821e}
)

// at returns the colour of one of some even steps.
func (stops ramp) at(step, steps int) Color {
	span := max(steps-1, 1)
	along := step * (len(stops) - 1)
	stop := min(along/span, len(stops)-2)
	return stops[stop].mix(stops[stop+1], along-stop*span, span)
}

// mix returns the colour that lies part/whole of the way to another.
func (c Color) mix(other Color, part, whole int) (mixed Color) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := int(c>>shift&0xff), int(other>>shift&0xff)
		mixed |= Color(from+(to-from)*part/whole) << shift
	}
	return mixed
}

// String returns the colour as SVG writes it.
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

func fill(c Color) string { return fmt.Sprintf(`fill="%s"`, c) }

func stroke(c Color, width int64) string {
	return fmt.Sprintf(`stroke="%s" stroke-width="%d"`, c, width)
}

func opacity(of string, percent int64) string {
	return fmt.Sprintf(`%s-opacity="%s"`, of, decimal(percent, 100, 2))
}

// decimal writes a fraction that is not negative, cut to a number of places.
func decimal(numerator, denominator int64, places int) string {
	text := append(strconv.AppendInt(nil, numerator/denominator, 10), '.')
	for rest := numerator % denominator; places > 0; places-- {
		text = strconv.AppendInt(text, rest*10/denominator, 10)
		rest = rest * 10 % denominator
	}
	return strings.TrimSuffix(strings.TrimRight(string(text), "0"), ".")
}
