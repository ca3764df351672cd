package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/navmesh"
)

var (
	goal  = fixmath.V(34, 6)
	looks = []Look{{"plain", Sky, Plain}, {"hollow", Grey, Hollow}, {"dotted", Green, Dotted}, {"crossed", Vermilion, Crossed}, {"squared", Yellow, Squared}}
)

// yard returns a picture of a room with a pillar in it, and the room's portals.
func yard(t *testing.T, frame Frame) (*Picture, []geom.Segment) {
	t.Helper()
	mesh, err := navmesh.Build(navmesh.Outline{
		Floors:    []navmesh.Polygon{navmesh.Rect(fixmath.V(-4, 0), fixmath.V(40, 16))},
		Obstacles: []navmesh.Polygon{{fixmath.V(18, 4), fixmath.V(22, 8), fixmath.V(18, 12), fixmath.V(14, 8)}},
	})
	require.NoError(t, err)
	if frame == (Frame{}) {
		frame.Min, frame.Max = mesh.Bounds()
		frame.Width = MinWidth
	}
	p := New(frame)
	p.Title, p.Caption, p.Hash = "yard", "a room with a pillar", 0x0123456789abcdef
	p.Ground(mesh.Walls(), fixmath.Int(1))
	return p, Portals(mesh.Triangles())
}

// parade films five units that each walk an arc and then stand.
func parade(ticks int) (*Film, []Unit) {
	film, units := new(Film), make([]Unit, len(looks))
	for tick := range ticks + 1 {
		for i := range units {
			heading := fixmath.Degrees(fixmath.Int(min(tick, 90) + 70*i)).Vec()
			units[i] = Unit{fixmath.V(4, 8).Add(heading.Mul(fixmath.Int(5))), heading.Perp().Mul(fixmath.Int(6)), fixmath.Int(1), i, false}
		}
		film.Record(tick, units)
	}
	return film, units
}

func straightToGoal(point fixmath.Vec2) (fixmath.Vec2, fixmath.Num, bool) {
	return goal.Sub(point).Normalize(), goal.Distance(point), point.X.Sign() > 0
}

var painters = map[string]func(p *Picture, portals []geom.Segment){
	"paths": func(p *Picture, portals []geom.Segment) {
		paths := []Path{
			{Points: []fixmath.Vec2{fixmath.V(0, 6), fixmath.V(18, 2), goal}, Goal: goal},
			{Points: []fixmath.Vec2{fixmath.V(30, 14), fixmath.V(22, 10)}, Goal: fixmath.V(19, 8), Partial: true},
		}
		p.Clearance(fixmath.Int(1))
		p.Triangles(portals)
		p.Portals(portals, paths)
		p.Buildings([]navmesh.Polygon{navmesh.Rect(fixmath.V(2, 11), fixmath.V(6, 14))})
		p.Region(navmesh.Rect(fixmath.V(32, 10), fixmath.V(44, 14)), Sky, "zone")
		p.Paths(paths, fixmath.Int(1))
		p.Label(goal, "mine")
	},
	"field": func(p *Picture, _ []geom.Segment) { p.Field(straightToGoal) },
	"units": func(p *Picture, _ []geom.Segment) {
		film, units := parade(120)
		p.Trails(film, units, looks, false)
		p.Plans(&Sketch{
			Routes: []navmesh.Polygon{navmesh.Rect(units[0].Position, goal)}, Aims: []fixmath.Segment{{A: units[0].Position, B: goal}},
			Slots: []Unit{{Position: goal, Radius: units[0].Radius}},
		})
		p.Units(units, looks, true)
		p.Velocities(units)
	},
	"animation": func(p *Picture, _ []geom.Segment) {
		film, units := parade(120)
		p.StartClock(100, 3300)
		p.During(20, 70, func() { p.building(navmesh.Rect(fixmath.V(26, 4), fixmath.V(30, 8))) })
		p.Animate(film, units, looks)
	},
}

func TestGoldenPictures(t *testing.T) {
	for name, paint := range painters {
		p, portals := yard(t, Frame{})
		paint(p, portals)
		p.Walls()
		golden.Bytes(t, "draw/"+name+".svg", p.SVG())
	}
}

// parse returns the names of a picture's elements and its text, and fails unless it is well-formed.
func parse(t *testing.T, picture []byte) (elements []string, text string) {
	t.Helper()
	var texts strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return elements, texts.String()
		}
		require.NoError(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case xml.CharData:
			texts.Write(token)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `</text><script>"&`
	p, _ := yard(t, Frame{})
	p.Title, p.Caption = name, name+"\x00\xff"
	p.Label(goal, name)
	p.Units([]Unit{{Position: goal}}, []Look{{Label: name}}, false)
	elements, text := parse(t, p.SVG())
	assert.NotContains(t, elements, "script")
	assert.Equal(t, 6, strings.Count(text, name))
}

func TestAnyFrameGivesASmallSoundPicture(t *testing.T) {
	speck := fixmath.Vec2{X: fixmath.FromRaw(1), Y: fixmath.FromRaw(1)}
	for _, frame := range []Frame{
		{Min: fixmath.V(18, 4), Max: fixmath.V(18, 4).Add(speck)},
		{Min: fixmath.V(-16383, -16383), Max: fixmath.V(16383, 16383)},
		{Min: fixmath.V(16382, 16382), Max: fixmath.V(16382, 16382).Add(speck)},
		{Min: fixmath.V(5, -16383), Max: fixmath.V(5, 16383)},
		{Min: goal, Max: goal},
	} {
		frame.Width = MinWidth
		for name, paint := range painters {
			p, portals := yard(t, frame)
			paint(p, portals)
			parse(t, p.SVG())
			assert.Less(t, len(p.SVG()), 200_000, "%s in %v", name, frame)
		}
	}
}

var stepPattern = regexp.MustCompile(`([mlhv])(-?\d+) ?(-?\d+)?`)

// replay returns the points that a pen's data passes through.
func replay(data string) (points []geom.Point) {
	var at geom.Point
	for _, step := range stepPattern.FindAllStringSubmatch(data, -1) {
		x, _ := strconv.ParseInt(step[2], 10, 64)
		y, _ := strconv.ParseInt(step[3], 10, 64)
		if step[1] == "v" {
			x, y = 0, x
		}
		at = at.Add(geom.Point{X: x, Y: y})
		points = append(points, at)
	}
	return points
}

func winding(ring []geom.Point, p geom.Point) (turns int) {
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		if side := geom.Orient(from, to, p); from.Y <= p.Y && p.Y < to.Y && side > 0 {
			turns++
		} else if to.Y <= p.Y && p.Y < from.Y && side < 0 {
			turns--
		}
	}
	return turns
}

func pointWithin(low, high int64) *rapid.Generator[geom.Point] {
	return rapid.Custom(func(t *rapid.T) geom.Point {
		return geom.Point{X: rapid.Int64Range(low, high).Draw(t, "x"), Y: rapid.Int64Range(low, high).Draw(t, "y")}
	})
}

func TestTheFenceChangesNoFillInView(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		ring := rapid.SliceOfN(pointWithin(-3000, 4000), 3, 12).Draw(t, "ring")
		ring = append(ring, ring[0])
		pen := (&Picture{size: geom.Point{X: 1000, Y: 1000}}).newPen(0)
		pen.polyline(ring...)
		fenced := replay(pen.finish())
		for _, point := range fenced {
			require.Equal(t, pen.fence(point), point)
		}
		for _, probe := range rapid.SliceOfN(pointWithin(0, 1000), 20, 20).Draw(t, "probes") {
			onEdge := false
			for i := range len(ring) - 1 {
				onEdge = onEdge || apart(probe, geom.Segment{A: ring[i], B: ring[i+1]}.Closest(probe)) <= 2
			}
			require.True(t, onEdge || winding(ring, probe) == winding(fenced, probe))
		}
	})
}

func TestContoursEncloseExactlyTheLowSamples(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		r := newRaster(geom.Point{X: 6 * sampleStep, Y: 5 * sampleStep})
		for i := range r.values {
			if at := r.point(i); at.X >= 0 && at.Y >= 0 && at.X <= 6*sampleStep && at.Y <= 5*sampleStep {
				r.values[i] = rapid.SampledFrom([]int64{0, 30, 70, 100, unknown}).Draw(t, "value")
			}
		}
		r.bleed()
		rings := r.contours(50)
		for i, value := range r.values {
			turns := 0
			for _, ring := range rings {
				turns += winding(ring, r.point(i))
			}
			require.Equal(t, value < 50, turns%2 != 0)
		}
	})
}

func TestLongFilmsStayEvenAndKeepBothEnds(t *testing.T) {
	const ticks = 5*mostFrames + 3
	film, _ := parade(ticks)
	require.LessOrEqual(t, len(film.frames), mostFrames)
	last := len(film.frames) - 1
	assert.Equal(t, ticks, film.frames[last].tick)
	for i, frame := range film.frames[:last] {
		require.Equal(t, i*(film.skip+1), frame.tick)
	}
	assert.InDelta(t, 90, film.LastMotion(), float64(film.skip))
}

func TestKeyFramesKeepAPause(t *testing.T) {
	var film Film
	for tick, x := range []int{0, 1, 2, 2, 2, 3, 4} {
		film.Record(tick, []Unit{{Position: fixmath.V(x, 0)}})
	}
	assert.Equal(t, []int{0, 2, 4, 6}, film.keyFrames(film.track(0, 6), 1))
}

// A scale whose lightness only falls reads the same to everyone, and in print.
func TestRampOnlyDarkens(t *testing.T) {
	var lightness []float64
	for step := range mostBands {
		channel := func(shift int) float64 { return math.Pow(float64(nearToFar.at(step, mostBands)>>shift&0xff)/255, 2.2) }
		lightness = append(lightness, 0.2126*channel(16)+0.7152*channel(8)+0.0722*channel(0))
	}
	slices.Reverse(lightness)
	assert.IsIncreasing(t, lightness)
}
