package trip

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/flow"
	"github.com/fixnav/fixnav/internal/path/funnel"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/priced"
)

// Field leads an agent from everywhere to the cheapest of some goals. Build prepares it, and then any
// number of goroutines may call At until the land is edited.
type Field struct {
	// plain is the whole field where there is one price and no link. Otherwise it leads the way on ground that is cut off.
	plain   flow.Field
	priced  priced.Field
	sources []source // of the priced field; none if there is no need of it
	planner Planner

	agent          land.Agent
	view           *land.View
	price          int64
	terms, edition uint64
	handles        uint64
	work           int
}

// source is a goal or a link's entry, and what lies beyond it.
type source struct {
	at, end geom.Point
	length  int64
	link    uint64
	partial bool
}

// Sample is the field at one point. Where the way is priced, its Corner is the next point to go straight to.
type Sample struct {
	flow.Sample
	Cost int64
	// Link, unless zero, is the first link on the way, and Entry is where it is entered.
	Link  uint64
	Entry geom.Point
}

// Build floods the land from the goals, of which there must be some. It reports false, and
// changes nothing, if the disc fits nowhere.
func (f *Field) Build(lens *land.Lens, agent land.Agent, goals []geom.Point, radius int64) bool {
	p := &f.planner
	p.begin(lens, Request{Request: plan.Request{Radius: radius}, Agent: agent})
	if !f.plain.Build(p.view.Index(), goals, radius) {
		return false
	}
	least, most := lens.Prices(agent.Profile)
	f.agent, f.view, f.price, f.terms, f.edition = agent, p.view, most, lens.Terms(), lens.Edition()
	f.sources, f.work, f.handles = f.sources[:0], f.plain.Work(), lens.LinkHandles()
	hasLinks := p.listLinks()
	if least == most && !hasLinks {
		return true
	}
	f.priced.Reset(p.ground())
	for _, goal := range goals {
		at, _, _ := p.probe.Nearest(p.view.Mesh, goal, radius, nil)
		f.add(source{at: at, end: at, partial: at != goal}, 0)
	}
	if f.priced.Spread(); hasLinks {
		f.addLinks(p.linker.hops[1:])
	}
	f.work += p.work + f.priced.Work()
	return true
}

func (f *Field) add(s source, cost int64) {
	f.sources = append(f.sources, s)
	f.priced.Add(s.at, cost)
}

// addLinks makes a source of each link's entry, cheapest first, unless walking on from there is as cheap.
func (f *Field) addLinks(hops []hop) {
	guides := make([]priced.Guide, len(hops))
	for changed := true; ; {
		var next *hop
		var onward priced.Guide
		for i := range hops {
			h := &hops[i]
			if changed && !h.settled {
				guides[i], f.work = f.guide(h.exit), f.work+priced.GuideWork
			}
			if !h.settled && guides[i].Cost != unreached && (next == nil || h.price+guides[i].Cost < next.price+onward.Cost) {
				next, onward = h, guides[i]
			}
		}
		if next == nil {
			return
		}
		next.settled, f.work = true, f.work+priced.GuideWork
		// A link must win by more than a guide can be out, or an agent could be led through it and back for ever.
		cost := next.price + onward.Cost
		if changed = cost+cost/256 < f.guide(next.entry).Cost; changed {
			beyond := f.sources[onward.Source]
			f.add(source{next.entry, beyond.end, onward.Length + beyond.length, next.id, beyond.partial}, cost)
			f.priced.Spread()
		}
	}
}

func (f *Field) guide(at geom.Point) priced.Guide {
	guide, ok := f.priced.At(at)
	if !ok {
		guide.Cost = unreached
	}
	return guide
}

// Work returns what Build cost. It is a pure function of its arguments and the land.
func (f *Field) Work() int { return f.work }

// IsCurrent reports whether the land that the field was built on is as it was.
func (f *Field) IsCurrent(lens *land.Lens) bool {
	if f.terms != lens.Terms() || f.handles != lens.LinkHandles() {
		return false
	}
	if f.edition == lens.Edition() { // the land may have let the field's view go, which no answer must show
		return f.plain.IsCurrent(f.view.Index())
	}
	// A plain field outlasts the edits that change no triangle.
	return len(f.sources) == 0 && f.agent == land.Agent{} && f.plain.IsCurrent(lens.View(f.agent).Index())
}

// At samples the field, as flow.Field.At does.
func (f *Field) At(hint cdt.Tri, p geom.Point) Sample {
	plain := f.plain.At(hint, p)
	sample := Sample{Sample: plain, Cost: wide.MulDiv(plain.Distance, f.price, geom.One)}
	if len(f.sources) == 0 {
		return sample
	}
	guide, ok := f.priced.At(p)
	if !ok {
		return sample
	}
	s := &f.sources[guide.Source]
	sample.Heading, _ = geom.ExactPolar(guide.Next.Sub(p))
	sample.Corner, sample.Distance, sample.End, sample.Partial = funnel.End(guide.Next), guide.Length+s.length, s.end, s.partial
	if sample.Cost, sample.Link = guide.Cost, s.link; s.link != 0 {
		sample.Entry = s.at
	}
	return sample
}
