package disc

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// An arc becomes the corners of a polygon drawn round it, so the path never comes nearer to
// its peg than the radius. Such a mitre sticks out by r/cos(turn/2) − r: 3.5% of r at the sharpest.
const (
	// sharpestMitre is the cosine of 30°, the most that one mitre turns.
	sharpestMitre = 929887697
	// roomyShift makes the margin, r/8, beyond which no mitre can come too near the far side of a gap.
	roomyShift = 3
)

// Passes reports whether the disc can move straight from one point to another.
type Passes func(from, to geom.Point) bool

// AppendPoints appends the wound band as a polyline. Where passes refuses a mitre, the arc is cut
// finer. Narrowest is at most the width of any gap that the path goes through.
func (b *Band) AppendPoints(dst []geom.Point, narrowest int64, passes Passes) []geom.Point {
	b.roomy = narrowest >= 2*b.radius+b.radius>>roomyShift
	last := len(b.wound) - 1
	dst = append(dst, b.wound[0].at)
	for i := 1; i < last; i++ {
		dst = b.appendArc(dst, b.wound[i].peg, b.wound[i].heading, b.wound[i+1].heading, passes)
	}
	return append(dst, b.wound[last].at)
}

func (b *Band) appendArc(dst []geom.Point, p peg, in, out geom.Direction, passes Passes) []geom.Point {
	cosine := in.Cos(out)
	if cosine >= sharpestMitre {
		const one = 1 << geom.Fine
		outward := geom.Point(in).Add(geom.Point(out)).Perp()
		mitre := p.at.Sub(outward.Scale(int64(p.side)*b.radius, one+cosine))
		sticksOut := wide.MulDiv(one-cosine, b.radius, 4*one)
		if b.roomy && !b.isNearAnEnd(mitre) || sticksOut < geom.GapSlack/4 ||
			passes(p.touch(in, b.radius), mitre) && passes(mitre, p.touch(out, b.radius)) {
			return append(dst, mitre)
		}
	}
	middle := halfway(in, out, p.side)
	return b.appendArc(b.appendArc(dst, p, in, middle, passes), p, middle, out, passes)
}

// isNearAnEnd reports whether a mitre might stick into a gap that the path stops just short of.
func (b *Band) isNearAnEnd(mitre geom.Point) bool {
	first, last := b.wound[0].at, b.wound[len(b.wound)-1].at
	return min(mitre.Sub(first).LengthSq(), mitre.Sub(last).LengthSq()) < b.radius*b.radius
}

// halfway returns the heading in the middle of a turn. Of the
// headings' sum and their difference, it works from whichever is the longer, and so the more exact.
func halfway(in, out geom.Direction, side funnel.Side) geom.Direction {
	between := geom.Point(in).Add(geom.Point(out))
	if in.Cos(out) < 0 || int64(side)*in.Left().Cos(out) < -1<<(geom.Fine-2) {
		between = geom.Point(in).Sub(geom.Point(out)).Perp()
		if side == funnel.Right {
			between = between.Neg()
		}
	}
	middle, _ := geom.ExactPolar(between)
	return middle
}
