package trip

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/heap"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/plan"
)

// Links make reachability one-way and shorten paths, which the searches below cannot know of.
// So they form a graph of their own, whose edges are walks: from the start or a link's exit, to a
// link's entry or the target. A* guesses each walk as the crow flies, and plans it only when its turn comes.

// hop is a link that the agent can use, with its ends where the agent can stand. Hop 0 is the
// start: it has only an exit.
type hop struct {
	entry, exit geom.Point
	price       int64
	id          uint64

	estimate int64 // from its exit on
	settled  bool
	cost     int64 // up to its exit
	by       stage
}

// stage is a walk from one hop's exit to another's entry or, if that is hop 0, to the target.
type stage struct {
	from, to int32
	// first and end bound its points among the linker's. They are zero until it is planned.
	first, end int32
}

func (a stage) precedes(b stage) bool {
	return a.to < b.to || a.to == b.to && (a.from < b.from || a.from == b.from && a.end > b.end)
}

type linker struct {
	hops   []hop
	open   heap.Heap[stage]
	walked []geom.Point
	points []geom.Point
	jumps  []Jump
	stages []stage
}

// hopWork is what finding a link's ends counts for, and guessShift makes 16 guesses count for one.
const hopWork, guessShift = 8, 4

// listLinks finds the hops, and reports whether there are any.
func (p *Planner) listLinks() bool {
	if len(p.lens.Links) == 0 {
		return false
	}
	l := &p.linker
	l.hops = append(l.hops[:0], hop{exit: p.request.From})
	for i := range p.lens.Links {
		if link := &p.lens.Links[i]; link.Serves(p.request.Agent) {
			p.work += hopWork
			entry, enters := p.landing(link.From)
			exit, exits := p.landing(link.To)
			if enters && exits {
				l.hops = append(l.hops, hop{entry: entry, exit: exit, price: link.Price, id: link.ID})
			}
		}
	}
	return len(l.hops) > 1
}

// landing returns where the agent stands at a link's end, which must be on open ground, and within a diameter of where it fits.
func (p *Planner) landing(end geom.Point) (geom.Point, bool) {
	if _, open := p.probe.Open(p.view.Mesh, end); !open {
		return end, false
	}
	at, _, ok := p.probe.Nearest(p.view.Mesh, end, p.request.Radius, nil)
	return at, ok && at.Sub(end).Length() <= 2*p.request.Radius
}

func (p *Planner) guess(from, to geom.Point, less int64) int64 {
	least, _ := p.lens.Prices(p.request.Agent.Profile)
	return max(int64(wide.SqrtBelow(uint64(to.Sub(from).LengthSq())))-less, 0) * least >> 16
}

func (p *Planner) guessTarget(from geom.Point) int64 {
	return p.guess(from, p.request.To.Foot(from), p.request.To.Reach)
}

// estimateHops finds what the rest of the trip would cost from each hop if there were no walls.
func (p *Planner) estimateHops() {
	hops := p.linker.hops[1:]
	for i := range hops {
		hops[i].estimate = p.guessTarget(hops[i].exit)
	}
	for range hops {
		var next *hop
		for i := range hops {
			if h := &hops[i]; !h.settled && (next == nil || h.price+h.estimate < next.price+next.estimate) {
				next = h
			}
		}
		next.settled = true
		for i := range hops {
			if h := &hops[i]; next.price+next.estimate < h.estimate {
				h.estimate = min(h.estimate, p.guess(h.exit, next.entry, 0)+next.price+next.estimate)
			}
		}
	}
	for i := range hops {
		hops[i].settled = false
	}
	p.work += len(hops) * len(hops) >> guessShift
}

// ending is the best way found to end a trip that does not arrive.
type ending struct {
	stage
	status       plan.Status
	missSq, cost int64
	// hurried says that some walk ran out of budget, so the target may be reachable after all.
	hurried bool
}

func (p *Planner) planByLinks() Path {
	l := &p.linker
	start, _, _ := p.probe.Nearest(p.view.Mesh, p.request.From, p.request.Radius, nil)
	l.hops[0].exit, l.open, l.walked = start, l.open[:0], append(l.walked[:0], start)
	p.estimateHops()
	p.settle(0, 0, stage{})
	best := ending{stage: stage{end: 1}, status: plan.OutOfBudget, missSq: unreached}
	// The walk without links comes first, so that there is a path to show whenever the budget ends.
	p.planStage(stage{}, &best)
	for len(l.open) > 0 && (!p.hasWalkedEnough() || l.open[0].Value.end != 0) {
		entry := l.open.Pop(stage.precedes)
		switch next := entry.Value; {
		case next.to != 0 && l.hops[next.to].settled:
		case next.end == 0:
			p.planStage(next, &best)
		case next.to == 0:
			return p.assemble(next, plan.Complete)
		default:
			p.settle(next.to, int64(entry.Key)-l.hops[next.to].estimate, next)
		}
	}
	if best.status == plan.Partial && (best.hurried || p.hasWalkedEnough()) {
		best.status = plan.OutOfBudget
	}
	return p.assemble(best.stage, best.status)
}

// budgetsByLinks is how many budgets a trip by links may spend. With one, the walk without links could leave none to try a link.
const budgetsByLinks = 3

func (p *Planner) hasWalkedEnough() bool {
	return p.request.Budget != 0 && p.work/budgetsByLinks >= p.request.Budget
}

// settle notes the cheapest way through a hop, and offers the walks from its exit.
func (p *Planner) settle(number int32, cost int64, by stage) {
	l := &p.linker
	here := &l.hops[number]
	here.settled, here.cost, here.by = true, cost, by
	if number != 0 {
		l.open.Push(uint64(cost+p.guessTarget(here.exit)), stage{from: number}, stage.precedes)
	}
	for i, h := range l.hops {
		if !h.settled {
			l.open.Push(uint64(cost+p.guess(here.exit, h.entry, 0)+h.price+h.estimate), stage{from: number, to: int32(i)}, stage.precedes)
		}
	}
	p.work += len(l.hops) >> 1
}

// planStage walks a stage, and offers it again at its true cost.
func (p *Planner) planStage(s stage, best *ending) {
	l := &p.linker
	from, to := &l.hops[s.from], &l.hops[s.to]
	var path plan.Path
	if p.setOut = p.work; s.to == 0 {
		path = p.walk(from.exit, p.request.To, p.request.InSight)
	} else if p.work += hopWork; p.connects(from.exit, to.entry) {
		path = p.walk(from.exit, plan.Target{Point: to.entry}, false)
	}
	if len(path.Points) == 0 {
		return
	}
	s.first, l.walked = int32(len(l.walked)), append(l.walked, path.Points...)
	s.end = int32(len(l.walked))
	_, cost := p.measure(path.Points)
	cost += from.cost
	if path.Status == plan.Complete {
		l.open.Push(uint64(cost+to.price+to.estimate), s, stage.precedes)
	}
	if best.hurried = best.hurried || path.Status == plan.OutOfBudget; s.to != 0 {
		return
	}
	next := ending{s, path.Status, last(path.Points).Sub(p.request.To.Centre()).LengthSq(), cost, best.hurried}
	if path.Status == plan.Complete {
		next.missSq = -1
	}
	if next.missSq < best.missSq || next.missSq == best.missSq && next.cost < best.cost {
		*best = next
	}
}

// assemble joins the stages that lead to a last one.
func (p *Planner) assemble(final stage, status plan.Status) Path {
	l := &p.linker
	l.stages, l.points, l.jumps = append(l.stages[:0], final), l.points[:0], l.jumps[:0]
	for s := final; s.from != 0; {
		s = l.hops[s.from].by
		l.stages = append(l.stages, s)
	}
	var path Path
	for _, s := range slices.Backward(l.stages) {
		length, cost := p.measure(l.walked[s.first:s.end])
		path.Length, path.Cost = path.Length+length, path.Cost+cost+l.hops[s.to].price
		if l.points = append(l.points, l.walked[s.first:s.end]...); s.to != 0 {
			l.jumps = append(l.jumps, Jump{l.hops[s.to].id, len(l.points) - 1})
		}
	}
	path.Status, path.Points, path.Jumps = status, l.points, l.jumps
	return path
}

// Reaches reports whether Plan would find a complete path between two points, without searching for it.
func (p *Planner) Reaches(lens *land.Lens, agent land.Agent, radius int64, from, to geom.Point) bool {
	p.begin(lens, Request{Request: plan.Request{From: from, Radius: radius}, Agent: agent})
	if p.connects(from, to) {
		return true
	}
	if !p.listLinks() {
		return false
	}
	// The hops that have been reached are moved to the front.
	hops, reached := p.linker.hops, 1
	for i := 0; i < reached && p.plain.Stand(p.view.Index(), hops[i].exit, radius); i++ {
		if p.plain.Reaches(to) {
			return true
		}
		for j := reached; j < len(hops); j++ {
			if p.plain.Reaches(hops[j].entry) {
				hops[j], hops[reached] = hops[reached], hops[j]
				reached++
			}
		}
	}
	return false
}
