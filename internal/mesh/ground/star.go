package ground

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// A star is what the mesh should have at one pixel.
type star struct {
	centre     geom.Point
	arms       []arm      // counter-clockwise
	vertex     cdt.Vertex // the mesh's vertex there, or none
	baseVertex cdt.Vertex // the base's
}

// An arm is a piece of wall that leaves a star for the next hot pixel.
type arm struct {
	run      geom.Point
	openLeft bool
}

// A spoke is a fragment that leaves a pixel. Passing it counter-clockwise adds step to its owner's winding.
type spoke struct {
	run   geom.Point
	owner *obstacle
	step  int32
}

// A starFinder works out stars by going once round each pixel.
type starFinder struct {
	stars  []star
	arms   []arm
	spokes []spoke
	// burier last covered a whole pixel. Trying it first spares a search for most of the pixels under
	// a large obstacle or a heap of them.
	burier *obstacle

	baseWinding int32 // 1 on the base's open ground
	covering    int   // how many obstacles have a winding other than zero
	coats       coats
}

func (s *starFinder) find(a *arrangement, pixels []geom.Point) []star {
	s.stars, s.arms, s.burier = s.stars[:0], s.arms[:0], nil
	for pixel := range a.inFocus(pixels) {
		first, home := len(s.arms), a.locate(pixel)
		if s.burier == nil || !s.burier.buries(pixel) {
			s.findArms(a, pixel, home)
		}
		s.stars = append(s.stars, star{pixel, s.arms[first:], cdt.NoVertex, a.base.CornerAt(home, pixel)})
	}
	return s.stars
}

func (s *starFinder) findArms(a *arrangement, pixel geom.Point, home cdt.Tri) {
	passing := a.passing(pixel)
	if i := slices.IndexFunc(a.nearby, func(o *obstacle) bool { return o.rank == 0 && o.buries(pixel) }); i >= 0 {
		s.burier = a.nearby[i]
	} else if isHot(pixel, passing) {
		s.begin(a, pixel, home)
		s.gatherSpokes(a, pixel, passing)
		s.goRound()
	}
}

// begin finds the windings at pixel+(ε, ε²), as they are before rounding. It follows a search of that pixel.
func (s *starFinder) begin(a *arrangement, pixel geom.Point, home cdt.Tri) {
	s.baseWinding, s.covering = 0, 0
	s.coats.reset()
	if a.base.Triangles[home].Open {
		s.baseWinding = 1
	}
	for _, o := range a.nearby {
		o.winding = 0
		s.wind(o, o.windingAt(pixel))
	}
}

// gatherSpokes lists the fragments at a pixel, and corrects the windings for rounding, which
// can carry only the strands that pass the pixel across its centre. Once bent, such a strand
// crosses the ray from pixel+(ε, ε²) only if it leaves along that ray and rises later.
func (s *starFinder) gatherSpokes(a *arrangement, pixel geom.Point, passing []strand) {
	s.spokes = s.spokes[:0]
	for _, through := range passing {
		s.wind(through.owner, -rayCrossing(through.Segment, pixel))
		add := func(next, end geom.Point, step int32) {
			if next == pixel {
				return
			}
			s.spokes = append(s.spokes, spoke{next.Sub(pixel), through.owner, step})
			if next.Y == pixel.Y && next.X > pixel.X && end.Y > pixel.Y {
				s.wind(through.owner, step)
			}
		}
		before, after := a.neighbours(through, pixel)
		add(before, through.A, -1)
		add(after, through.B, 1)
	}
}

// goRound adds an arm for each direction in which the ground turns open or blocked.
func (s *starFinder) goRound() {
	slices.SortFunc(s.spokes, func(a, b spoke) int { return compareBearings(a.run, b.run) })
	wasOpen := s.open()
	for i, passed := range s.spokes {
		s.wind(passed.owner, passed.step)
		if (i+1 == len(s.spokes) || s.spokes[i+1].run != passed.run) && s.open() != wasOpen {
			wasOpen = !wasOpen
			s.arms = append(s.arms, arm{passed.run, wasOpen})
		}
	}
}

func (s *starFinder) open() bool { return s.baseWinding != 0 && s.covering == 0 && s.coats.open() }

func (s *starFinder) wind(o *obstacle, step int32) {
	if o == nil {
		s.baseWinding += step
		return
	}
	if o.rank != 0 {
		s.coats.wind(o, step)
		return
	}
	if o.winding != 0 {
		s.covering--
	}
	if o.winding += step; o.winding != 0 {
		s.covering++
	}
}

// compareBearings orders directions counter-clockwise, with +X last.
func compareBearings(u, v geom.Point) int {
	half := func(run geom.Point) int {
		if run.Y > 0 || run.Y == 0 && run.X < 0 {
			return 0
		}
		return 1
	}
	return cmp.Or(half(u)-half(v), cmp.Compare(0, u.Cross(v)))
}
