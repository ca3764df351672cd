package draw

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// fewPaths is how many paths can each have their ends marked without hiding the others.
const fewPaths = 24

// Path is a way towards a goal. It has at least one point.
type Path struct {
	Points  []fixmath.Vec2
	Goal    fixmath.Vec2
	Partial bool
	// Links are the numbers of the points from which the next is not walked to.
	Links []int
}

// Paths draws the paths of a disc.
func (p *Picture) Paths(paths []Path, radius fixmath.Num) {
	few := len(paths) <= fewPaths
	width, percent := int64(px), thinning(len(paths))
	if few {
		width, percent = px*5/2, 100
	}
	body := p.toPage(radius.Raw())
	for _, path := range paths {
		ink, label := Orange, "path"
		if path.Partial {
			ink, label = Sky, "partial path"
		}
		pen := p.newPen(body)
		first := 0
		for _, link := range path.Links {
			p.trace(pen, path.Points[first:link+1])
			first = link + 1
		}
		p.trace(pen, path.Points[first:])
		if few && body > width {
			p.paint(pen, stroke(ink, 2*body), opacity("stroke", 22))
		}
		p.paint(pen, stroke(ink, width), opacity("stroke", percent))
		p.addLineKey(label, stroke(ink, 2))
	}
	if !few {
		return
	}
	for _, path := range paths {
		if path.Partial {
			p.Line([]fixmath.Vec2{path.Points[len(path.Points)-1], path.Goal}, Sky, "out of reach")
		}
		p.Dot(path.Points[0], White, "start")
		p.Goal(path.Goal, White, "goal")
	}
}

// thinning returns the opacity, in percent, at which count lines show where they bunch up.
func thinning(count int) int64 { return min(max(420/int64(wide.Sqrt(uint64(count)+1)), 12), 85) }
