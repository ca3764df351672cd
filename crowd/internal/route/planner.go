package route

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/terrain"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// The prices of what has no Work of its own, in the units of plan.Path.Work.
const (
	lookWork  = 12 // a look from a unit to a point
	sweepWork = 12
	coverWork = 400 // a unit's octagon, put into the mesh and taken out again
)

// Account is the planner's state.
type Account struct {
	// Debt is the work done beyond the budgets of earlier steps. A search is never left half done,
	// because no snapshot could hold one.
	Debt int64
	// Next is the row from which waiting units are served, so that none is forgotten.
	Next int64
}

// Planner gives units their routes, within a budget of work for each step.
type Planner struct {
	Units   *unit.Columns
	Groups  *group.Table
	Terrain *terrain.Terrain
	Finder  *unit.Finder
	Clock   unit.Clock
	Budget  int64
	// Table and Account are state.
	Table   Table
	Account Account

	scratch
}

type scratch struct {
	// Fields counts the fields that have been built, and Spent is the work of the last step.
	Fields int
	Spent  int64

	tick             uint64
	spent, allowance int64
	guide            Guide
	ledger           ledger
	// These list the units that are Asking, Waiting, in formations, and Pressing.
	asking, waiting, formed, pressing []int32
	buckets                           buckets
	clusterer                         clusterer
	standers                          standers

	path, bestGoal, farSide, spare path
	goals                          []geom.Point
	field                          field
	fieldBuilt                     bool
	place                          group.Goal
	traits                         unit.Traits
	row                            unit.Row
	places, neighbours             []place
	sections                       []section
	stations                       []Station
}

// DropCaches forgets all that is not state.
func (p *Planner) DropCaches() { p.scratch = scratch{} }

// Open starts a step: it takes in the edits of the ground, and then waits for Count.
func (p *Planner) Open(tick uint64) {
	p.tick, p.spent, p.fieldBuilt, p.standers.built = tick, 0, false, false
	p.guide.Terrain, p.guide.Routes, p.guide.Units = p.Terrain, &p.Table, p.Units
	p.asking, p.waiting, p.formed, p.pressing = p.asking[:0], p.waiting[:0], p.formed[:0], p.pressing[:0]
	p.Table.accounts = slab.Grown(p.Table.accounts[:0], len(p.Table.Routes))
	if len(p.Terrain.Edits) > 0 {
		p.Terrain.Settle()
		p.heedEdits()
		p.Terrain.Edits = p.Terrain.Edits[:0]
	}
}

// Count takes note of a unit with a target. Units come in the order of their rows, each enrolled in its group.
func (p *Planner) Count(index int32) {
	c := p.Units
	status := &c.Status[index]
	if link := c.Progress[index].Route; link != 0 {
		if p.Table.count(index, &c.Progress[index], c.Traits[index].Speed); p.Table.Routes[link-1].Marks.Has(Stale) && !status.Flags.Has(unit.Ordered) {
			status.Flags |= unit.Replans
		}
	}
	if c.Order[index].Kind == unit.ToUnit {
		p.watchTarget(c.Row(index))
	}
	if c.Order[index].Formation != 0 {
		p.formed = append(p.formed, index)
	}
	if c.Progress[index].Marks.Has(unit.Pressing) {
		p.pressing = append(p.pressing, index)
	}
	if status.Flags.Has(unit.Waiting) {
		p.waiting = append(p.waiting, index)
	}
	if status.Flags.Has(unit.Asking) {
		p.asking = append(p.asking, index)
	}
}

// Plan serves the units that ask. Formations may spend half the budget and new orders the rest, whatever the debt.
// Upkeep has what is left.
func (p *Planner) Plan() {
	p.Terrain.Flush()
	p.Terrain.Resize(len(p.Units.Status))
	p.ledger.sweep(&p.Table)
	p.watchWaiting()
	p.surveyPacks()
	p.allowance = p.Budget / 2
	p.keepFormations()
	p.allowance = max(p.Budget, p.spent+p.Budget/2)
	p.serveAll(true)
	p.allowance = p.Budget - p.Account.Debt
	p.serveAll(false)
	p.reviewRoutes()
	p.ledger.trim(&p.Table)
}

// Close ends a step, whether or not there was anything to plan.
func (p *Planner) Close() {
	const mostDebt = 30 // budgets: upkeep must not stop for long after a flood of orders
	p.Account.Debt = max(min(p.Account.Debt+p.spent-p.Budget, max(mostDebt*p.Budget, 4*hastyWork)), 0)
	p.Spent, p.spent = p.spent, 0
}

func (p *Planner) canPay() bool { return p.spent < p.allowance }

// serveAll serves the groups that have new orders, or else all that ask, in turn.
func (p *Planner) serveAll(urgent bool) {
	if len(p.asking) == 0 || !p.canPay() {
		return
	}
	p.buckets.open(p.Groups.Len())
	first, _ := slices.BinarySearch(p.asking, int32(p.Account.Next))
	for _, part := range [...][]int32{p.asking[first:], p.asking[:first]} {
		for _, index := range part {
			flags := p.Units.Status[index].Flags
			if p.awaitsSlot(index) {
				continue
			}
			if flags.Has(unit.Ordered) && !p.Units.Progress[index].Marks.Has(unit.Returning) || !urgent && flags.Has(unit.Asking) {
				p.buckets.add(p.Groups.PlaceOf(index), index)
			}
		}
	}
	p.ledger.listed = false
	for bucket := range p.buckets.len() {
		members := p.buckets.members(bucket)
		if !p.canPay() {
			p.Account.Next = int64(members[0])
			return
		}
		p.serveGroup(members)
	}
}

// serveGroup serves the asking members of one group, a cluster at a time.
func (p *Planner) serveGroup(members []int32) {
	p.clusterer.open(p.Units, members)
	p.candidatesFor(members[0])
	start, served, clusters := p.spent, 0, 0
	for p.canPay() {
		cluster := p.clusterer.next(p.Units)
		if len(cluster) == 0 {
			break
		}
		if u := p.Units.Row(cluster[0]); clusters >= 2 && !u.Marks.Has(unit.Placed) {
			q := p.queryFor(&u)
			p.considerField(&q, int64((len(members)-served)*clusters/served), (p.spent-start)/int64(clusters))
		}
		served, clusters = served+len(cluster), clusters+1
		p.serveCluster(cluster)
	}
	p.field.goal = nil
}

// queryFor returns the query of a unit from where it stands.
func (p *Planner) queryFor(u *unit.Row) query {
	goal := &p.Groups.Of(u.Index).Goal
	if u.Marks.Has(unit.Placed) {
		p.place = group.Goal{Centre: p.Units.Detail(u.Index).Place.Point(), Unit: group.NoUnit}
		goal = &p.place
	}
	q := query{traits: u.Traits, from: u.At(), goal: goal, reach: goal.Reach(u)}
	q.inSight, q.sight = u.Order.Options.Has(unit.InSight), p.Units.DetailOf(u.Index).Extras.Sight
	if u.Route != 0 && p.Table.Of(u).Order == *u.Order {
		q.effort = p.Table.Of(u).Effort
	}
	return q
}
