package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// DefaultPlanningBudget is the work that a step may spend on planning, unless Config says otherwise.
const DefaultPlanningBudget = 20_000

// The prices of what has no Work of its own.
const (
	lookWork   = 8   // a look straight at the goal
	holderWork = 200 // an octagon in the holders' layer
)

// account is the planner's state.
type account struct {
	// Debt is the work done beyond the budgets of earlier steps. A search is never left half done,
	// because no snapshot could hold one.
	Debt int64
	// Next is the row from which waiting units are served, so that none is forgotten.
	Next int64
}

type planner struct {
	budget int64
	// asking and planting list the units that wait for a plan, and the holders that wait
	// to become terrain, in the order of their rows.
	asking, planting []int32
	path             navmesh.Path
	waypoints        []spot
}

func (w *World) canPay() bool { return w.account.Debt < w.planner.budget }

func (w *World) pay(work int) { w.account.Debt += int64(work) }

// plan serves the waiting units in turn, for as long as the budget lasts.
func (w *World) plan() {
	w.plantHolders()
	asking := w.planner.asking
	if len(asking) > 0 || w.roster.travelling {
		w.survey()
		w.surveyHolders()
	}
	first, _ := slices.BinarySearch(asking, int32(w.account.Next))
	for _, part := range [...][]int32{asking[first:], asking[:first]} {
		for _, index := range part {
			w.serve(index)
		}
	}
	w.account.Debt = max(w.account.Debt-w.planner.budget, 0)
}

// plantHolders makes new holders terrain, with at most half of the budget.
func (w *World) plantHolders() {
	planted := 0
	for _, index := range w.planner.planting {
		if 2*w.account.Debt >= w.planner.budget {
			break
		}
		w.pay(holderWork)
		w.progress[index].Marks |= planned
		w.holders.now = append(w.holders.now, w.disc(index))
		planted++
	}
	if planted > 0 {
		slices.SortFunc(w.holders.now, byRow)
	}
}

// serve gives a unit the cheapest guide that will do: the straight line, a field or a path.
// A field that is paid for costs no more, and is handed out even when the budget is spent.
func (w *World) serve(index int32) {
	member, pack := w.parties.partyOf(index)
	if member.field == nil && !w.canPay() {
		return
	}
	u := w.row(index)
	detours := u.Marks.has(detour) && len(w.holders.now) > 0
	if member.field != nil && !detours {
		w.joinField(u, member.field, pack)
		return
	}
	if !w.canPay() {
		return
	}
	w.account.Next = int64(index) + 1
	w.pay(lookWork)
	switch {
	case len(pack.goal.points) <= 1 && w.seesGoal(&w.terrain.probe, &u, &pack.goal):
		w.route.Drop(int(index), routeWindow)
		w.adopt(u, direct)
	case !detours && w.wantsField(member):
		member.field = w.fieldFor(member, pack)
		w.pay(member.field.work())
		w.joinField(u, member.field, pack)
	default:
		w.findRoute(u, member, pack)
	}
}

// adopt sets a unit going on a new plan.
func (w *World) adopt(u row, plan marks) {
	if u.State == Blocked {
		u.Marks, u.Stall = 0, 0
	}
	u.State, u.Flags = Moving, u.Flags&^ordered|awake
	u.Marks = u.Marks&^(direct|whole|partial|detour) | planned | plan
}

// staysBlocked reports whether a new plan ends where a blocked unit waits already, as far as its
// length can tell. If every plan woke it, every building anywhere would stir a waiting crowd.
func (w *World) staysBlocked(u *row, pack *party, complete bool, length int64) bool {
	change := length - u.beyond()
	stays := u.State == Blocked && !complete && max(change, -change) <= leash(u, pack)+u.radius()
	if stays {
		u.Flags &^= needsPlan
	}
	return stays
}

// findRoute gives a unit a path of its own. If holders bar every way, it takes the way
// that the walls allow, and waits behind them: that is a delay, and not a dead end.
func (w *World) findRoute(u row, member, pack *party) {
	g, path := &pack.goal, &w.planner.path
	request := navmesh.PathRequest{Agent: u.agent(), From: u.at().Vec(), To: g.nearest(u.at()).Vec()}
	if len(g.points) > 1 {
		request.To = w.fieldEnd(&u, member, pack).Vec()
	}
	reach := g.reach(u.order, u.radius())
	if u.order.Kind == toBuilding {
		request.Beside, reach = navmesh.Obstacle(u.order.handle()), reach-u.radius()
	}
	request.Range = fixmath.FromRaw(max(reach-touching/2, 0)) // short of the range, whatever the rounding

	found := false
	if w.mindsHolders(&u) {
		among := request
		among.Range = among.Range.Add(fixmath.FromRaw(g.radius / 16))
		if among.Beside != 0 {
			among.Beside = w.holders.copyOf(among.Beside)
		}
		found = w.search(w.holders.query, among) && path.Status == navmesh.Complete
	}
	if !found && !w.search(w.terrain.query, request) {
		path.Status, path.Points, path.Length = navmesh.Partial, append(path.Points[:0], request.From), fixmath.Num{}
	}
	if !w.staysBlocked(&u, pack, path.Status == navmesh.Complete, path.Length.Raw()) {
		w.storeRoute(u, path)
	}
}

// search runs one search and pays for it. It fails only for a unit that fits nowhere.
func (w *World) search(query *navmesh.Query, request navmesh.PathRequest) bool {
	if err := query.FindPath(request, &w.planner.path); err != nil {
		return false
	}
	w.pay(w.planner.path.Work)
	return len(w.planner.path.Points) > 0
}

// routeWindow is how many waypoints a unit stores after its Aim. It bounds the size of a snapshot.
const routeWindow = 6

// storeRoute keeps the first few waypoints of a path. It drops those within a quarter of
// the radius of the line between their neighbours: the unit slides round those corners anyway.
func (w *World) storeRoute(u row, path *navmesh.Path) {
	points, kept := path.Points, w.planner.waypoints[:0]
	from := 0
	for len(kept) == 0 || from < len(points)-1 && len(kept) <= routeWindow {
		to := min(from+1, len(points)-1)
		for to+1 < len(points) && runsStraight(points[from:to+2], u.radius()/4) {
			to++
		}
		kept, from = append(kept, spotOf(geom.FromVec(points[to]))), to
	}
	w.planner.waypoints = kept

	plan := u.Marks & detour
	if from == len(points)-1 {
		plan |= whole
	}
	if path.Status != navmesh.Complete {
		plan |= partial
	}
	w.adopt(u, plan)
	u.Aim, u.Beyond = kept[0], 0
	if len(kept) > 1 {
		u.Beyond = max(coarse(path.Length.Raw()-kept[0].point().Sub(geom.FromVec(points[0])).Length()), 1)
	}
	w.route.Set(int(u.index), kept[1:])
}

// runsStraight reports whether all points are nearer than slack to the line from the first to the last.
func runsStraight(points []fixmath.Vec2, slack int64) bool {
	chord := geom.Segment{A: geom.FromVec(points[0]), B: geom.FromVec(points[len(points)-1])}
	for _, point := range points[1 : len(points)-1] {
		if !chord.Within(geom.FromVec(point), slack*slack) {
			return false
		}
	}
	return true
}
