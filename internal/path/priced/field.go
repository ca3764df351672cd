package priced

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// Field holds the costs from everywhere to some sources. Between calls of its other
// methods, any number of goroutines may call At until the ground is edited.
type Field struct{ searcher searcher }

// Reset empties the field.
func (f *Field) Reset(ground Ground) {
	f.searcher.reset(ground, true, nil)
	f.searcher.work = 0
}

// Add adds a source: a clear point, from which there is some cost still to pay. Sources are numbered from 0.
func (f *Field) Add(at geom.Point, cost int64) {
	s := &f.searcher
	s.leave(s.addStop(at, cost), s.edgesOf(at))
}

// Spread carries the costs of the sources that were added as far as they are the least.
func (f *Field) Spread() { f.searcher.spread(noNode, math.MaxInt) }

// Work returns what the field has cost since Reset.
func (f *Field) Work() int { return f.searcher.work }

// Guide is a field at one point.
type Guide struct {
	// Next is the point to go straight to.
	Next geom.Point
	// Cost is that of the whole way, the source's own included.
	Cost int64
	// Length is about that of the way to the source.
	Length int64
	Source int
}

// horizon is how many stops ahead a guide is straightened. With fewer, units would zigzag from node to node.
const horizon = 8

// reader is the scratch for sampling a field.
type reader struct {
	walker       walker
	linker       linker
	straightener straightener
	choices      []edge
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// GuideWork is what a call of At counts for.
const GuideWork = 2 * linkWork

// At samples the field. From a point that is not clear, it leads first to the nearest that is. It reports false if no source is known to be reachable.
func (f *Field) At(p geom.Point) (Guide, bool) {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	s := &f.searcher
	r.walker.Ground = s.Ground
	clearing, _, _ := r.walker.probe.Nearest(s.Index.Mesh(), p, s.Radius, nil)
	guide, ok := f.guide(r, clearing)
	if clearing != p {
		guide.Next, guide.Length, guide.Cost = clearing, guide.Length+clearing.Sub(p).Length(), guide.Cost+r.walker.cost(p, clearing)
	}
	return guide, ok
}

func (f *Field) guide(r *reader, p geom.Point) (Guide, bool) {
	s := &f.searcher
	first, cost := f.choose(r, p)
	if first == noNode {
		return Guide{}, false
	}
	chain := r.straightener.chain[:0]
	chain = append(chain, waypoint{at: p, node: noNode})
	guide, at := Guide{Cost: cost}, p
	for id := first; id != noNode; id = s.stops[id].parent {
		if len(chain) <= horizon {
			chain = append(chain, s.waypoint(id, cost-s.stops[id].cost))
			chain[len(chain)-1].at = s.stops[id].at
		} else {
			guide.Length += s.stops[id].at.Sub(at).Length()
		}
		at, guide.Source = s.stops[id].at, int(id)-len(s.Graph.nodes)
	}
	straight := r.straightener.straighten(&r.walker, chain)
	if straight == unreached {
		return Guide{}, false
	}
	guide.Cost, guide.Next = cost+straight-chain[len(chain)-1].cost, p
	path := r.straightener.path
	for i := len(path) - 1; i > 0; i-- {
		if guide.Length += path[i].at.Sub(path[i-1].at).Length(); path[i].at != p {
			guide.Next = path[i].at
		}
	}
	return guide, true
}

// choose returns the stop by which the way from p is cheapest, and that way's cost.
func (f *Field) choose(r *reader, p geom.Point) (best nodeID, least int64) {
	s := &f.searcher
	r.choices = r.choices[:0]
	for _, e := range r.linker.link(s.Graph, p, allCones, true) {
		if st := &s.stops[e.to]; st.state == done {
			r.choices = append(r.choices, edge{to: e.to, cost: e.cost + st.cost})
		}
	}
	for id := len(s.Graph.nodes); id < len(s.stops); id++ {
		if st := &s.stops[id]; st.at.Sub(p).Length() <= s.Graph.reach() {
			r.choices = append(r.choices, edge{to: nodeID(id), cost: r.walker.cost(p, st.at) + st.cost})
		}
	}
	slices.SortStableFunc(r.choices, func(a, b edge) int { return cmp.Compare(a.cost, b.cost) })
	best, least = noNode, unreached
	for _, choice := range r.choices {
		if choice.cost >= least {
			break
		}
		st := &s.stops[choice.to]
		if _, cost := r.walker.shortest(p, st.at, detourWork); cost != unreached && cost+st.cost < least {
			best, least = choice.to, cost+st.cost
		}
	}
	return best, least
}
