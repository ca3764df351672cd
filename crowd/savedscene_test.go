package crowd_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// savedScene plays the game that TestGoldenSavedGames keeps. A later version may add to it freely.
type savedScene struct {
	*stage
	notes notes
	fates map[crowd.UnitID]fate
}

func writeSavedGame(t *testing.T, stem string) {
	t.Helper()
	s := savedScene{stage: stageOf(t, must(crowd.NewWorld(savedGameLevel(), crowd.Config{}))), fates: map[crowd.UnitID]fate{}}
	s.castResting()
	s.run(90)
	s.castMarchers()
	s.castTargets()
	s.castQueues()
	s.run(45)
	s.castModes()
	s.Step() // the referee knows nothing of knocks
	s.castLastCalls()

	snapshot := s.AppendSnapshot(nil)
	s.notes.Tick, s.notes.Events, s.notes.Buildings = s.Tick(), slices.Collect(s.Events()), noteBuildings(s.World)
	require.NotEmpty(t, s.notes.Events)
	for unit := range s.Units() {
		s.notes.Units = append(s.notes.Units, noteUnit(s.World, unit.ID, s.fates[unit.ID]))
	}
	s.notes.NextUnit, s.notes.NextField = s.add(1, 1), s.field(at(1, 1))

	unitToALine := bytes.ReplaceAll(must(json.Marshal(s.notes)), []byte(`{"Unit":{`), []byte("\n"+`{"Unit":{`))
	s.ok(os.WriteFile(stem+".json", append(unitToALine, '\n'), 0o644))
	s.ok(os.WriteFile(stem+".snapshot", snapshot, 0o644))
}

// cast gives units a role, in which they end in a state within slack of a point.
func (s *savedScene) cast(role string, state crowd.State, x, y, slack float64, ids ...crowd.UnitID) []crowd.UnitID {
	for _, id := range ids {
		s.fates[id] = fate{Role: role, State: state, End: at(x, y), Slack: num(slack)}
	}
	return ids
}

// send casts units that arrive at a point.
func (s *savedScene) send(role string, x, y, slack float64, ids ...crowd.UnitID) []crowd.UnitID {
	s.ok(s.Order(to(x, y), ids...))
	return s.cast(role, crowd.Arrived, x, y, slack, ids...)
}

func (s *savedScene) amend(id crowd.UnitID, drift fixmath.Vec2, via ...fixmath.Vec2) {
	f := s.fates[id]
	f.Drift, f.Via = drift, via
	s.fates[id] = f
}

func (s *savedScene) field(goals ...fixmath.Vec2) crowd.FieldID {
	return must(s.AddField(crowd.FieldDef{Goals: goals}))
}

func (s *savedScene) order(target crowd.Target, reach float64, ids []crowd.UnitID) {
	s.ok(s.Order(crowd.Order{Target: target, Range: num(reach)}, ids...))
}

func (s *savedScene) queue(target crowd.Target, ids ...crowd.UnitID) {
	s.ok(s.Order(crowd.Order{Target: target, Queue: true}, ids...))
}

// castResting has units that are at rest when the game is saved, and handles whose slots are used again.
func (s *savedScene) castResting() {
	unit, building, field := s.add(1, 1), s.build(1, 90, 3, 92), s.field(at(1, 1))
	s.remove(unit, building, field)

	s.cast("idler", crowd.Idle, 3, 97, 0, s.add(3, 97))
	s.cast("point", crowd.Idle, 6, 97, 0, s.add(6, 97, radius(0), speed(0)))
	s.send("settler", 14, 95, 3, s.block(10, 94, 2, 2)...)
	s.order(crowd.Point(at(97, 91)), 0, s.cast("blocked", crowd.Blocked, 97, 87.5, 1.5, s.add(97, 85)))
	s.ok(s.Garrison(s.cast("garrison", crowd.Garrisoned, 20, 97, 0, s.add(20, 97))...))
	for i := range 5 {
		y := 58 + float64(i)
		s.ok(s.Hold(s.cast("holder", crowd.Holding, 20, y, 0, s.add(20, y))...))
	}
}

func (s *savedScene) remove(unit crowd.UnitID, building navmesh.ObstacleID, field crowd.FieldID) {
	s.ok(s.Remove(unit))
	s.ok(s.RemoveBuilding(building))
	s.ok(s.RemoveField(field))
	s.notes.DeadUnits, s.notes.DeadBuildings, s.notes.DeadFields = append(s.notes.DeadUnits, unit), append(s.notes.DeadBuildings, building), append(s.notes.DeadFields, field)
}

// castMarchers has an army large enough to share its way, and units of every build that have their own.
func (s *savedScene) castMarchers() {
	s.send("army", 70, 8, 7, s.block(39, 12, 5, 5)...)
	s.send("oncomer", 30, 10, 3, s.block(54, 16, 1, 3, func(d *crowd.UnitDef) { d.Layer = 1 })...)
	s.send("detourer", 28, 60, 1, s.add(13, 60))
	s.send("flyer", 95, 96, 1, s.add(44, 40, speed(6), func(d *crowd.UnitDef) { d.Flying = true }))
	s.send("vehicle", 62, 44, 1, s.add(40, 44, radius(1.25), func(d *crowd.UnitDef) {
		d.Acceleration, d.TurnRate, d.Facing = num(1.5), num(60), fixmath.Angle(1<<15)
		d.Priority, d.Layer, d.Ignores, d.Resists, d.Tag = 200, 15, 1<<3, 1<<1|1<<15, 1<<63|7
	}))
}

func (s *savedScene) castTargets() {
	keep := must(s.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Polygon{at(78, 58), at(82, 58), at(80, 62)}, Tag: 1<<40 | 9}))
	s.order(crowd.Building(keep), 0, s.cast("besieger", crowd.Arrived, 80, 60, 4.5, s.block(66, 58, 1, 3)...))
	s.order(crowd.Building(keep), 5, s.cast("archer", crowd.Arrived, 80, 60, 9, s.add(96, 60)))
	s.order(crowd.Point(at(96, 30)), 4, s.cast("scout", crowd.Arrived, 96, 34.5, 1, s.add(96, 48)))

	leader := s.send("leader", 70, 80, 3, s.add(56, 80, speed(2)))[0]
	s.order(crowd.Follow(leader), 0, s.cast("follower", crowd.Arrived, 70, 80, 5, s.add(50, 80)))
	s.order(crowd.Follow(leader), 3, s.cast("escort", crowd.Arrived, 70, 80, 8, s.add(50, 84)))

	mines := crowd.Field(s.field(at(4, 4), at(86, 36)))
	s.order(mines, 0, s.cast("west miner", crowd.Arrived, 4, 4, 3, s.block(14, 16, 1, 2)...))
	s.order(mines, 0, s.cast("east miner", crowd.Arrived, 86, 36, 3, s.add(70, 34), s.add(70, 37, radius(0.75))))
}

func (s *savedScene) castQueues() {
	hut, well := s.build(4, 42, 6, 44), s.field(at(16, 46))
	sentry := s.cast("sentry", crowd.Holding, 26, 42, 0, s.add(26, 42))[0]
	s.ok(s.Hold(sentry))
	courier := s.send("courier", 6, 30, 1, s.add(16, 30))[0]
	for _, target := range []crowd.Target{crowd.Building(hut), crowd.Field(well), crowd.Follow(sentry), crowd.Point(at(28, 32))} {
		s.queue(target, courier)
	}
	s.cast("courier", crowd.Arrived, 28, 32, 3, courier)
	s.amend(courier, fixmath.Vec2{}, at(6, 30), at(5, 43), at(16, 46), at(26, 42))
}

// castModes has units whose orders are set aside, and units that move by no order.
func (s *savedScene) castModes() {
	waiting := s.send("suspended", 12, 68, 1, s.add(4, 68))[0]
	s.queue(crowd.Point(at(12, 72)), waiting)
	s.cast("suspended", crowd.Arrived, 12, 72, 2, waiting)
	s.amend(waiting, fixmath.Vec2{}, at(12, 68))
	holder, strafer := s.send("suspended holder", 12, 76, 1, s.add(4, 76))[0], s.send("suspended strafer", 12, 80, 1, s.add(4, 80))[0]
	s.ok(s.Suspend(waiting, holder, strafer))
	s.ok(s.Hold(holder))
	s.ok(s.Steer(at(0, 1), strafer))
	s.amend(strafer, at(0, 1))
	s.ok(s.Order(crowd.Order{Target: crowd.Point(at(18, 76)), Range: num(1), Interrupt: true}, s.send("interrupted", 26, 68, 1, s.add(18, 68))...))

	relieved := s.cast("relieved holder", crowd.Holding, 30, 76, 0, s.add(30, 76))[0]
	s.ok(s.Hold(relieved))
	s.ok(s.Suspend(relieved))

	steered := s.cast("steered", crowd.Moving, 34, 99.5, 1, s.add(34, 90))[0]
	s.ok(s.Steer(at(0, 2), steered))
	s.amend(steered, at(0, 2))

	knocked := s.send("knocked", 46, 66, 1, s.add(40, 66))[0]
	s.ok(s.Knock(crowd.Knock{Velocity: at(-6, 0), Ticks: 30}, knocked))
	s.amend(knocked, at(-6, 0))
	thrown := s.cast("thrown idler", crowd.Idle, 46, 72, 0.25, s.add(40, 72))[0]
	s.ok(s.Knock(crowd.Knock{Velocity: at(6, 0), Ticks: 30}, thrown))
	s.amend(thrown, at(6, 0))
	s.ok(s.Knock(crowd.Knock{Ticks: 300}, s.send("stunned", 46, 58, 1, s.add(40, 58))...))
}

// castLastCalls takes one more step, which raises an event, and then makes calls that no step has seen.
func (s *savedScene) castLastCalls() {
	s.cast("ejected", crowd.Idle, 60, 96, 3, s.add(60, 96))
	s.build(59, 95, 62, 97.5)
	s.Step()

	covered := s.cast("covered", crowd.Idle, 70, 96, 3, s.add(70, 96))[0]
	s.build(69, 95, 72, 97.5)
	s.notes.Pending = []crowd.Event{{Unit: covered, Kind: crowd.UnitEjected}}
	s.ok(s.Teleport(s.send("teleported", 86, 76, 1, s.add(80, 70))[0], at(80, 76)))
	s.send("unplanned", 56, 36, 1, s.add(44, 36))
	passenger := s.cast("passenger", crowd.Garrisoned, 24, 97, 0, s.add(24, 97))
	s.ok(s.Garrison(passenger...))
	s.order(crowd.Point(at(24, 90)), 0, passenger)

	prey, ruin, lane := s.add(56, 70), s.build(60, 68, 62, 70), s.field(at(66, 70))
	for i, target := range []crowd.Target{crowd.Follow(prey), crowd.Building(ruin), crowd.Field(lane)} {
		x := 56 + 4*float64(i)
		bereft := s.cast("bereft", crowd.Idle, x, 65, 1, s.add(x, 65))
		s.order(target, 0, bereft)
		s.notes.Pending = append(s.notes.Pending, crowd.Event{Unit: bereft[0], Kind: crowd.TargetLost})
	}
	s.remove(prey, ruin, lane)
}
