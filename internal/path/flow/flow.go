// Package flow is the flow field on raw points, for packages flowfield and crowd.
package flow

import (
	"slices"
	"sync"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/disc"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Field leads discs of one radius from everywhere to the nearest of some goals. Build prepares it, and
// then any number of goroutines may call At until the mesh is edited.
type Field struct {
	ix      *search.Index
	edition uint64
	radius  int64
	goals   []geom.Point
	stands  []stand
	main    basin
	probe   probe.Probe

	// Ground that is cut off from the goals is flooded when it is first asked about. There are
	// often thousands of such pieces, and units in few.
	straying sync.Mutex
	strays   basin
	planner  plan.Planner
}

// stand is the clear point nearest to a goal.
type stand struct {
	at  geom.Point
	tri cdt.Tri
}

// basin is a flood and what its sources are.
type basin struct {
	flood   search.Flood
	ready   bool
	sources []search.Place
	partial []bool // by source: it only stands in for a goal
}

// Sample is the field at one point.
type Sample struct {
	// Heading keeps the disc clear of the corners ahead. It means nothing where Distance is 0.
	Heading geom.Direction
	// Corner is where the way next bends, and on which side. Where that is Neither, the way runs straight to it.
	Corner funnel.Corner
	// Distance is the length of the way to End.
	Distance int64
	End      geom.Point
	// Partial says that End is not a goal, but the nearest that the disc can come to one.
	Partial bool
	// Tri is the hint for the next sample nearby.
	Tri cdt.Tri
}

// workPerArrival is what a funnel's entering a triangle counts for, in the units of plan.Path.Work.
const workPerArrival = 3

// Build floods the mesh from the goals, of which there must be some. It reports false, and
// changes nothing, if the disc fits nowhere.
func (f *Field) Build(ix *search.Index, goals []geom.Point, radius int64) bool {
	f.stands = f.stands[:0]
	for _, goal := range goals {
		at, t, ok := f.probe.Nearest(ix.Mesh(), goal, radius, nil)
		if !ok {
			return false
		}
		f.stands = append(f.stands, stand{at, t})
	}
	f.main.reset(ix, radius)
	for i, s := range f.stands {
		f.main.sources = plan.AppendPlaces(f.main.sources, ix, s.at, s.tri, radius)
		f.main.markNew(s.at != goals[i])
	}
	f.ix, f.edition, f.radius, f.goals = ix, ix.Edition(), radius, append(f.goals[:0], goals...)
	f.main.flood.Spread(f.main.sources)
	f.strays.ready = false
	return true
}

func (b *basin) reset(ix *search.Index, radius int64) {
	b.flood.Reset(ix, radius)
	b.ready, b.sources, b.partial = true, b.sources[:0], b.partial[:0]
}

// markNew notes whether the sources added since its last call are partial, and returns them.
func (b *basin) markNew(partial bool) []search.Place {
	added := b.sources[len(b.partial):]
	for range added {
		b.partial = append(b.partial, partial)
	}
	return added
}

// Work returns what Build cost. It is a pure function of its arguments and the ground.
func (f *Field) Work() int { return workPerArrival * f.main.flood.Work() }

// IsCurrent reports whether the field was built on ix, and that has not been repaired since.
func (f *Field) IsCurrent(ix *search.Index) bool { return f.ix == ix && f.edition == ix.Edition() }

// At samples the field. The hint may be probe.NoHint or stale. From a point at
// which the disc does not fit, the way may lead first to the nearest at which it does.
func (f *Field) At(hint cdt.Tri, p geom.Point) Sample {
	t, open := f.probe.OpenFrom(f.ix.Mesh(), hint, p)
	if open {
		if sample, ok := f.sample(&f.main, p, t); ok {
			return sample
		}
	}
	f.straying.Lock()
	defer f.straying.Unlock()
	standing, holder, ok := f.probe.Nearest(f.ix.Mesh(), p, f.radius, nil)
	if !ok {
		return deadEnd(p, t)
	}
	sample, ok := f.sample(&f.main, standing, holder)
	if !ok {
		sample = f.stray(standing, holder)
	}
	if standing != p {
		heading, distance := geom.ExactPolar(standing.Sub(p))
		sample.Heading, sample.Corner, sample.Distance = heading, funnel.End(standing), sample.Distance+distance
	}
	return sample
}

// sample reads a basin at p, in the open triangle t. Where shapes touch at p, it takes the best side.
func (f *Field) sample(b *basin, p geom.Point, t cdt.Tri) (Sample, bool) {
	var room [2]search.Place
	var best search.Guide
	var from search.Place
	found := false
	for _, place := range plan.AppendPlaces(room[:0], f.ix, p, t, f.radius) {
		if guide, ok := b.flood.GuideFrom(place); ok && (!found || guide.Cost < best.Cost) {
			best, from, found = guide, place, true
		}
	}
	if !found {
		return Sample{}, false
	}
	heading := disc.Steer(f.ix, from, best.Corner, f.radius)
	return Sample{heading, best.Corner, best.Cost, b.sources[best.Source].Point, b.partial[best.Source], t}, true
}

// stray samples ground that is cut off from the goals, and floods it if that has not been done.
func (f *Field) stray(p geom.Point, t cdt.Tri) Sample {
	if !f.strays.ready {
		f.strays.reset(f.ix, f.radius)
	}
	var room [2]search.Place
	places := plan.AppendPlaces(room[:0], f.ix, p, t, f.radius)
	for _, place := range slices.DeleteFunc(places, f.strays.holds) {
		f.strays.sources = append(f.strays.sources, f.planner.NearestToAny(f.ix, place, f.radius, f.goals)...)
		f.strays.flood.Spread(f.strays.markNew(true))
	}
	sample, ok := f.sample(&f.strays, p, t)
	if !ok {
		return deadEnd(p, t)
	}
	return sample
}

// deadEnd is the sample on ground that only just holds the disc, and so has no point to lead to.
func deadEnd(p geom.Point, t cdt.Tri) Sample {
	return Sample{Corner: funnel.End(p), End: p, Partial: true, Tri: t}
}

func (b *basin) holds(place search.Place) bool {
	_, ok := b.flood.GuideFrom(place)
	return ok
}
