package crowd

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/navmesh"
)

// findRoute gives a unit a path of its own. If holders bar every way, it takes the way
// that the walls allow, and waits behind them: that is a delay, and not a dead end.
func (w *World) findRoute(u unit.Row, pack *pack, field *sharedField) {
	g, path := &pack.goal, &w.planner.path
	request := navmesh.PathRequest{Agent: agent(&u), From: u.At().Vec(), To: g.nearest(u.At()).Vec()}
	if len(g.points) > 1 && field != nil {
		if sample := field.At(probe.NoHint, u.At()); !field.fallsShort(&sample, u.Order) {
			request.To = sample.End.Vec()
		}
	}
	reach := g.reach(u.Order, u.Size())
	if u.Order.Kind == unit.ToBuilding {
		request.Beside, reach = navmesh.ObstacleID(u.Order.Handle()), reach-u.Size()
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
// A path to the nearest place where the unit fits counts as complete.
func (w *World) search(query *navmesh.Query, request navmesh.PathRequest) bool {
	path := &w.planner.path
	if err := query.FindPath(request, path); err != nil {
		return false
	}
	w.pay(path.Work)
	if path.Status == navmesh.Partial && request.Range.IsZero() {
		best, _ := query.Nearest(request.Agent, request.To)
		miss := path.Points[len(path.Points)-1].Distance(request.To).Sub(best.Distance(request.To))
		if miss.Raw() <= geom.WallSlack && best != request.To {
			path.Status = navmesh.Complete
		}
	}
	return true
}

// routeWindow is how many waypoints a unit stores after its Aim. It bounds the size of a snapshot.
const routeWindow = 4

// storeRoute keeps the first few waypoints of a path. It drops those within a quarter of
// the radius of the line between their neighbours: the unit slides round those corners anyway.
func (w *World) storeRoute(u unit.Row, path *navmesh.Path) {
	points, kept := path.Points, w.planner.waypoints[:0]
	from := 0
	for len(kept) == 0 || from < len(points)-1 && len(kept) <= routeWindow {
		to := min(from+1, len(points)-1)
		for to+1 < len(points) && runsStraight(points[from:to+2], u.Size()/4) {
			to++
		}
		kept, from = append(kept, unit.SpotOf(geom.FromVec(points[to]))), to
	}
	w.planner.waypoints = kept

	var plan unit.Marks
	if from == len(points)-1 {
		plan |= unit.Whole
	}
	if path.Status != navmesh.Complete {
		plan |= unit.Partial
	}
	w.adopt(u, plan)
	u.Aim, u.Beyond = kept[0], 0
	if len(kept) > 1 {
		u.Beyond = max(unit.Coarse(path.Length.Raw()-kept[0].Point().Sub(geom.FromVec(points[0])).Length()), 1)
	}
	w.units.Route.Set(int(u.Index), kept[1:])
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
