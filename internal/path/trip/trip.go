// Package trip answers a request for a path on a land: for an agent's own walls, at its prices,
// by way of links, and to where it can see its target. Where none of that applies, it is package plan.
package trip

import (
	"math"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/mesh/sight"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/plan"
	"github.com/fixnav/fixnav/internal/path/priced"
)

// Request asks for an agent's cheapest path.
type Request struct {
	plan.Request
	Agent land.Agent
	// InSight asks that the path's end also see the target, with the walls of the profile Sight and the agent's keys.
	InSight bool
	Sight   uint8
}

// Path is the answer to a request. Its slices are the planner's until its next call.
type Path struct {
	plan.Path
	Jumps []Jump
	// Length is that of the legs that are walked. Cost is theirs, and the links' prices.
	Length, Cost int64
}

// Jump says that the leg from point At to the next is a link.
type Jump struct {
	Link uint64
	At   int
}

// Planner is the scratch of one goroutine. Its zero value works.
type Planner struct {
	plain  plan.Planner
	router priced.Router
	probe  probe.Probe
	ruler  paint.Ruler
	looker sight.Looker
	linker linker

	lens    *land.Lens
	view    *land.View
	request Request
	work    int
	// setOut is the work at which the walk under way began. Each walk between links has the whole budget.
	setOut int

	// Each step of a walk keeps its best points in a buffer of its own.
	cheapest, inRange, inSight []geom.Point
	region                     []geom.Point
	slots                      []uint64
}

// Plan finds one path. Its Work is a pure function of the request and of what the lens shows.
func (p *Planner) Plan(lens *land.Lens, request Request) Path {
	p.begin(lens, request)
	var path Path
	if p.listLinks() {
		path = p.planByLinks()
	} else {
		path.Path = p.walk(request.From, request.To, request.InSight)
		path.Length, path.Cost = p.measure(path.Points)
	}
	path.Work = p.work
	return path
}

func (p *Planner) begin(lens *land.Lens, request Request) {
	p.lens, p.view, p.request, p.work, p.setOut = lens, lens.View(request.Agent), request, 0, 0
}

// Cost returns what a profile pays for a straight line, whatever walls it meets.
func (p *Planner) Cost(lens *land.Lens, profile uint8, from, to geom.Point) int64 {
	return lens.Cost(&p.ruler, profile, from, to)
}

func (p *Planner) measure(points []geom.Point) (length, cost int64) {
	least, most := p.lens.Prices(p.request.Agent.Profile)
	for i := 1; i < len(points); i++ {
		leg := points[i].Sub(points[i-1]).Length()
		if length += leg; least == most {
			cost += paint.Times(leg, least)
		} else {
			cost += p.Cost(p.lens, p.request.Agent.Profile, points[i-1], points[i])
		}
	}
	return length, cost
}

// budgetLeft is the Budget for the next search. One that is spent leaves the least there is, since zero is no limit.
func (p *Planner) budgetLeft() int {
	if p.request.Budget == 0 {
		return 0
	}
	return max(p.request.Budget-(p.work-p.setOut), 1)
}

func (p *Planner) isSpent() bool {
	return p.request.Budget != 0 && p.work-p.setOut >= p.request.Budget
}

const unreached = math.MaxInt64

// walk finds a path without links. Its points are valid until the next walk.
func (p *Planner) walk(from geom.Point, to plan.Target, inSight bool) plan.Path {
	path := p.reach(from, &to)
	if !inSight || path.Status != plan.Complete || p.sees(last(path.Points), &to) {
		return path
	}
	return p.walkIntoSight(path, &to)
}

func last(points []geom.Point) geom.Point { return points[len(points)-1] }

func (p *Planner) shortest(from geom.Point, to *plan.Target) plan.Path {
	path := p.plain.Plan(p.view.Index(), plan.Request{From: from, To: *to, Radius: p.request.Radius, Budget: p.budgetLeft(), Haste: p.request.Haste})
	p.work += path.Work
	return path
}

// reach finds the cheapest path to a target.
func (p *Planner) reach(from geom.Point, to *plan.Target) plan.Path {
	if least, most := p.lens.Prices(p.request.Agent.Profile); least == most {
		return p.shortest(from, to)
	}
	isPoint := to.Reach == 0 && len(to.Ring) == 0
	if start, _, ok := p.probe.Nearest(p.view.Mesh, from, p.request.Radius, nil); ok && isPoint && p.connects(start, to.Point) {
		return p.route(start, to.Point)
	}
	// The shortest path tells where a path can end at all.
	path := p.shortest(from, to)
	if len(path.Points) < 2 || path.Status == plan.OutOfBudget {
		return path
	}
	p.cheapest = append(p.cheapest[:0], path.Points...)
	start := path.Points[0]
	p.tryEnd(start, last(path.Points), to, path.Status == plan.Complete)
	if !isPoint && path.Status == plan.Complete && !p.isSpent() {
		// Prices may favour another side of the target, which the way to its middle will cross.
		if middle, _, ok := p.probe.Nearest(p.view.Mesh, to.Centre(), p.request.Radius, nil); ok && p.connects(start, middle) {
			p.tryEnd(start, middle, to, true)
		}
	}
	return plan.Path{Status: path.Status, Points: p.cheapest}
}

// tryEnd keeps the cheapest path to an end, if asked for cut where it meets the target, unless a cheaper one is known.
func (p *Planner) tryEnd(start, end geom.Point, target *plan.Target, cut bool) {
	path := p.route(start, end)
	points, arrives := path.Points, path.Status == plan.Complete
	if cut {
		points, arrives = p.plain.Cut(p.view.Index(), p.request.Radius, points, target)
	}
	_, known := p.measure(p.cheapest)
	if _, cost := p.measure(points); arrives && cost < known {
		p.cheapest = append(p.cheapest[:0], points...)
	}
}

func (p *Planner) connects(from, to geom.Point) bool {
	return p.plain.Stand(p.view.Index(), from, p.request.Radius) && p.plain.Reaches(to)
}

func (p *Planner) ground() priced.Ground {
	return priced.Ground{Graph: p.lens.Graph(p.request.Agent.Profile), Index: p.view.Index(), Radius: p.request.Radius}
}

func (p *Planner) route(from, to geom.Point) plan.Path {
	path := p.router.Route(p.ground(), priced.Request{From: from, To: to, Budget: p.budgetLeft(), Haste: p.request.Haste})
	p.work += path.Work
	return path
}
