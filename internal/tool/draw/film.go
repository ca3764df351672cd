package draw

import (
	"fmt"
	"slices"
	"strconv"

	svg "github.com/ajstarks/svgo"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// mostPositions bounds a film's memory: when it is full, every other frame is dropped.
	mostPositions = 4 << 20
	mostFrames    = 2048
	// mostTrails is about where more trails stop showing more.
	mostTrails = 1200
)

// Film is where some units were as time went by. The zero value is empty.
type Film struct {
	frames []frame
	// skip is how many ticks are passed over between frames. The latest tick is kept regardless.
	skip int
	// flips holds, for each unit, the ticks at which it left the map and came back, by turns.
	flips [][]int
}

type frame struct {
	tick      int
	positions []geom.Point
}

// Record adds the moment at which a number of ticks have been played, counting up from 0.
func (f *Film) Record(tick int, units []Unit) {
	var positions []geom.Point
	if last := len(f.frames) - 1; last > 0 && f.frames[last].tick%(f.skip+1) != 0 {
		positions, f.frames = f.frames[last].positions[:0], f.frames[:last]
	}
	if len(f.frames) >= max(min(mostFrames, mostPositions/(len(units)+1)), 4) {
		kept := (len(f.frames) + 1) / 2
		for i := range kept {
			f.frames[i] = f.frames[2*i]
		}
		f.frames, f.skip = f.frames[:kept], 2*f.skip+1
	}
	if f.flips == nil {
		f.flips = make([][]int, len(units))
	}
	for i, u := range units {
		positions = append(positions, geom.FromVec(u.Position))
		if u.Absent != (len(f.flips[i])%2 == 1) {
			f.flips[i] = append(f.flips[i], tick)
		}
	}
	f.frames = append(f.frames, frame{tick, positions})
}

// LastMotion returns the tick after which nothing moved, came or went.
func (f *Film) LastMotion() (tick int) {
	for _, flip := range slices.Concat(f.flips...) {
		tick = max(tick, flip)
	}
	for i := len(f.frames) - 1; i > 0; i-- {
		if !slices.Equal(f.frames[i].positions, f.frames[i-1].positions) {
			return max(tick, f.frames[i].tick)
		}
	}
	return tick
}

// track returns one unit's positions, frame by frame, up to the first frame at or after a tick.
func (f *Film) track(unit, until int) (positions []geom.Point) {
	for _, frame := range f.frames {
		if positions = append(positions, frame.positions[unit]); frame.tick >= until {
			break
		}
	}
	return positions
}

// Trails draws where units have been, in the inks of their looks. Faint ones lie under an animation.
func (p *Picture) Trails(film *Film, units []Unit, looks []Look, faint bool) {
	every := len(units)/mostTrails + 1
	counts := make([]int, len(looks))
	var shown []int
	for unit, u := range units {
		if counts[u.Look]++; (counts[u.Look]-1)%every == 0 {
			shown = append(shown, unit)
		}
	}
	// Shuffled, so that no group is painted wholly over another.
	random := fixmath.NewRand(0)
	random.Shuffle(len(shown), func(i, j int) { shown[i], shown[j] = shown[j], shown[i] })

	// Trails are dimmer than their units, which must show even where a thousand trails overlap.
	// Browsers round faint dim lines towards black, so the dimmer trails are also more opaque.
	strength, leastOpacity := 62, int64(20)
	if faint {
		strength, leastOpacity = 32, 40
	}
	p.canvas.Group(fmt.Sprintf(`stroke-width="%d"`, p.lineWidth()*3/4+2))
	for _, unit := range shown[:min(len(shown), 2*mostTrails)] {
		look := units[unit].Look
		var trail []fixmath.Vec2
		for _, point := range smooth(film.track(unit, film.frames[len(film.frames)-1].tick), p.toWorld(px/3)) {
			trail = append(trail, point.Vec())
		}
		pen := p.newPen(0)
		p.trace(pen, trail)
		ink := groundColor.mix(looks[look].Ink, strength, 100)
		p.paint(pen, fmt.Sprintf(`stroke="%s"`, ink), opacity("stroke", max(thinning(counts[look]/every), leastOpacity)))
	}
	p.canvas.Gend()
	p.addLineKey("trail", stroke(Grey, 1))
}

// clock maps the ticks from 0 to ticks onto a loop of some milliseconds.
type clock struct{ ticks, milliseconds int64 }

// StartClock sets the ticks that Animate and During play, and how long they take.
func (p *Picture) StartClock(ticks int, milliseconds int64) {
	p.clock = &clock{max(int64(ticks), 1), max(milliseconds, 1)}
}

func (c *clock) share(tick int) string { return decimal(min(int64(tick), c.ticks), c.ticks, 4) }

// animate writes an SMIL element, which plays even where scripts cannot, as in a README.
// The svg package has no form for a list of values.
func (c *clock) animate(canvas *svg.SVG, element, attributes string) {
	_, _ = fmt.Fprintf(canvas.Writer, `<%s %s dur="%ss" repeatCount="indefinite"/>`+"\n", element, attributes, decimal(c.milliseconds, 1000, 3))
}

// Animate draws units that move as they do in the film. A viewer that cannot animate
// shows them as they are in units.
func (p *Picture) Animate(film *Film, units []Unit, looks []Look) {
	p.eachLook(units, looks, func(look Look, unit int) {
		radius := p.discRadius(units[unit])
		track := film.track(unit, int(p.clock.ticks))
		var values, times []byte
		seen := false
		for _, point := range track {
			seen = seen || p.shows(p.place(point.Vec()), radius)
		}
		if !seen {
			return
		}
		for n, i := range film.keyFrames(track, p.toWorld(max(radius/8, px/2))) {
			if n > 0 {
				values, times = append(values, ';'), append(times, ';')
			}
			at := p.place(track[i].Vec())
			values = strconv.AppendInt(append(strconv.AppendInt(values, at.X, 10), ' '), at.Y, 10)
			times = append(times, p.clock.share(film.frames[i].tick)...)
		}
		still := p.place(units[unit].Position)
		p.canvas.Gtransform(fmt.Sprintf("translate(%d %d)", still.X, still.Y))
		p.clock.animate(p.canvas, "animateTransform", fmt.Sprintf(`attributeName="transform" type="translate" values="%s" keyTimes="%s"`, values, times))
		p.blink(film.flips[unit], func() { look.paint(p.canvas, geom.Point{}, radius, 0) })
		p.canvas.Gend()
	})
}

// keyFrames returns the frames between which steady motion stays within tolerance of a track.
func (f *Film) keyFrames(track []geom.Point, tolerance int64) []int {
	return simplify(len(track), tolerance, func(first, i, last int) int64 {
		start := f.frames[first].tick
		steady := track[last].Sub(track[first]).Scale(int64(f.frames[i].tick-start), int64(f.frames[last].tick-start))
		return apart(track[i], track[first].Add(steady))
	})
}

// During shows what paint draws from one tick until another.
func (p *Picture) During(from, until int, paint func()) { p.blink([]int{0, from, until}, paint) }

// blink hides and shows what paint draws at some ticks, by turns. Without animation, it is as at the end.
func (p *Picture) blink(flips []int, paint func()) {
	if len(flips) == 0 {
		paint()
		return
	}
	values, times, shown := "1", "0", 1
	for _, tick := range flips {
		if int64(tick) < p.clock.ticks {
			shown = 1 - shown
			values, times = fmt.Sprint(values, ";", shown), times+";"+p.clock.share(tick)
		}
	}
	p.canvas.Group(fmt.Sprintf(`opacity="%d"`, shown))
	p.clock.animate(p.canvas, "animate", fmt.Sprintf(`attributeName="opacity" calcMode="discrete" values="%s" keyTimes="%s"`, values, times))
	paint()
	p.canvas.Gend()
}

// writeTimeline draws a bar below top that fills as the loop plays, and returns the room it took.
func (c *clock) writeTimeline(page *svg.SVG, width, top int) int {
	length := width - 2*sideMargin
	page.Rect(sideMargin, top+14, length, 3, fill(groundColor))
	page.Gtransform(fmt.Sprintf("translate(%d %d)", sideMargin, top+14))
	page.Group()
	c.animate(page, "animateTransform", `attributeName="transform" type="scale" values="0 1;1 1"`)
	page.Rect(0, 0, length, 3, fill(Grey))
	page.Gend()
	page.Gend()
	return 14
}
