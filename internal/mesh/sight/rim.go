package sight

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// spokes are the directions of the corners that stand for a circle. Between two, the outline falls 0.12% short of it.
var spokes = func() (table [64]geom.Point) {
	for i := range table {
		table[i] = geom.FromVec(fixmath.Degrees(fixmath.Ratio(360*i, len(table))).Vec())
	}
	return table
}()

// rim gathers an outline from the ends of beams, in order, and cuts it to a circle round the eye.
type rim struct {
	points []geom.Point
	first  int
	eye    geom.Point
	reach  int64
	spoke  int // the next one, or −1 before the first beam
	// arcEnd, unless zero, is the direction up to which the outline has run along the circle.
	arcEnd geom.Point
}

func (r *rim) begin(dst []geom.Point, eye geom.Point, reach int64) {
	*r = rim{points: dst, first: len(dst), eye: eye, reach: reach, spoke: -1}
}

func (r *rim) end() []geom.Point {
	r.leaveCircle()
	outline := slices.Compact(r.points[r.first:])
	if last := len(outline) - 1; last > 0 && outline[last] == outline[0] {
		outline = outline[:last]
	}
	return r.points[:r.first+len(outline)]
}

// add takes a wedge that ends at a segment.
func (r *rim) add(w wedge, side geom.Segment) {
	if r.spoke < 0 {
		for r.spoke = 0; !(wedge{spokes[(r.spoke+len(spokes)-1)%len(spokes)], spokes[r.spoke]}).holds(w.right); {
			r.spoke++
		}
	}
	boundSq := r.reach * r.reach
	if !side.Within(geom.Point{}, boundSq) {
		r.arc(w)
		return
	}
	piece := geom.Segment{A: hit(w.right, side), B: hit(w.left, side)}
	if !piece.Within(geom.Point{}, boundSq) {
		r.arc(w)
		return
	}
	enters, leaves := piece.A.LengthSq() > boundSq, piece.B.LengthSq() > boundSq
	if enters || leaves {
		heading, _ := geom.ExactPolar(side.B.Sub(side.A))
		away := heading.Left().Along(side.A)
		foot, half := heading.Left().Times(away), heading.Times(int64(wide.SqrtFloor(uint64(max(boundSq-away*away, 0)))))
		if enters {
			piece.A = foot.Sub(half)
			r.arc(wedge{w.right, piece.A})
		}
		if leaves {
			piece.B = foot.Add(half)
		}
	}
	r.leaveCircle()
	r.points = append(r.points, r.eye.Add(piece.A), r.eye.Add(piece.B))
	if !leaves {
		r.passSpokes(w.left, false)
		return
	}
	r.passSpokes(piece.B, false)
	r.arc(wedge{piece.B, w.left})
}

func (r *rim) arc(w wedge) {
	if r.arcEnd == (geom.Point{}) {
		r.addOnCircle(w.right)
	}
	r.passSpokes(w.left, true)
	r.arcEnd = w.left
}

// passSpokes goes by the spokes before a direction, which is less than a half turn ahead.
func (r *rim) passSpokes(direction geom.Point, onCircle bool) {
	for ; spokes[r.spoke].Cross(direction) > 0; r.spoke = (r.spoke + 1) % len(spokes) {
		if spoke := spokes[r.spoke]; onCircle {
			r.points = append(r.points, r.eye.Add(geom.Point{X: spoke.X * r.reach / geom.One, Y: spoke.Y * r.reach / geom.One}))
		}
	}
}

func (r *rim) leaveCircle() {
	if r.arcEnd != (geom.Point{}) {
		r.addOnCircle(r.arcEnd)
		r.arcEnd = geom.Point{}
	}
}

func (r *rim) addOnCircle(direction geom.Point) {
	heading, _ := geom.ExactPolar(direction)
	r.points = append(r.points, r.eye.Add(heading.Times(r.reach)))
}
