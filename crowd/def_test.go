package crowd_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
)

func TestEverySettingCanBeChangedAndReadBack(t *testing.T) {
	s := newStage(t)
	id := must(s.Add(crowd.UnitDef{}))
	want := crowd.UnitDef{
		Position: at(7, 8), Facing: fixmath.QuarterTurn, Radius: num(1.25), Speed: num(7), Acceleration: num(9),
		TurnRate: num(270), Priority: 3, Layer: 15, Ignores: 1 << 2, Resists: crowd.AllLayers, Flying: true, Tag: 1 << 60,
	}
	s.ok(s.Edit(id, func(def *crowd.UnitDef) { *def = want }))
	got, _ := s.Def(id)
	assert.Equal(t, want, got)
	assert.Equal(t, want.Tag, s.get(id).Tag)
	assert.Equal(t, want.Layer, s.get(id).Layer)
}

func TestAUnitThatGrowsStaysOnItsSideAndPlansAnew(t *testing.T) {
	s := newStage(t, doorway(2)...)
	id := s.add(28.5, 10)
	s.ok(s.Order(to(50, 20), id))
	s.ok(s.Edit(id, radius(2)))
	assert.Equal(t, at(27, 10), s.get(id).Position)
	s.settle(300)
	assert.Equal(t, crowd.Blocked, s.get(id).State)
	s.ok(s.Edit(id, radius(0.5)))
	s.settle(300)
	assert.Equal(t, at(50, 20), s.get(id).Position)
}

func TestAGapPassesByTheOneRule(t *testing.T) {
	for _, c := range []struct {
		radius, gap float64
		want        crowd.State
	}{
		{0.35, 0.7, crowd.Arrived}, {0.5, 1 - 1.0/1024, crowd.Arrived}, {0.5, 1 - 1.0/512, crowd.Blocked}, {0, 0.01, crowd.Arrived},
	} {
		s := newStage(t, doorway(c.gap)...)
		id := s.add(20, 12, radius(c.radius))
		s.ok(s.Order(to(40, 30), id))
		s.settle(400)
		assert.Equal(t, c.want, s.get(id).State, "%+v", c)
	}
}

func TestAFastUnitStopsExactlyWithoutOrbiting(t *testing.T) {
	for _, rate := range []int{1, 10, 30, 240} {
		for _, def := range []crowd.UnitDef{
			{Speed: num(40)}, {Speed: num(1000)}, {Speed: num(40), Acceleration: num(30)},
			{Speed: num(40), TurnRate: num(90)}, {Speed: num(40), Acceleration: num(30), TurnRate: num(90)},
		} {
			t.Run(fmt.Sprintf("%d Hz/%v,%v,%v", rate, def.Speed, def.Acceleration, def.TurnRate), func(t *testing.T) {
				s := stageOf(t, must(crowd.NewWorld(room(rect(20, 0, 22, 30)), crowd.Config{TickRate: rate})))
				def.Position, def.Radius = at(10, 5), num(0.5)
				id := must(s.Add(def))
				s.ok(s.Order(to(32.3, 5.7), id))
				s.settle(9*rate + 8)
				assert.Equal(t, at(32.3, 5.7), s.get(id).Position)
			})
		}
	}
}

func TestAccelerationLimitsStartsAndStops(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5, speed(6), func(d *crowd.UnitDef) { d.Acceleration = num(3) })
	s.ok(s.Order(to(35, 5), id))
	last, top := 0.0, 0.0
	for range 230 {
		s.run(1)
		now := s.get(id).Velocity.Length().Float64()
		require.InDelta(t, last, now, 0.1*1.6)
		require.LessOrEqual(t, s.get(id).Position.X.Float64(), 35.0)
		last, top = now, max(top, now)
	}
	assert.InDelta(t, 6, top, 0.01)
	assert.Equal(t, crowd.Arrived, s.get(id).State)
}

func TestATurnRateMakesAUnitTurnBeforeItDrives(t *testing.T) {
	s := newStage(t)
	tank, soldier := s.add(30, 10, func(d *crowd.UnitDef) { d.TurnRate = num(90) }), s.add(30, 30)
	s.ok(s.Order(to(20, 10), tank))
	s.ok(s.Order(to(20, 30), soldier))
	s.run(30)
	assert.Equal(t, at(30, 10), s.get(tank).Position)
	assert.InDelta(t, 90, s.get(tank).Facing.Degrees().Abs().Float64(), 0.01)
	assert.Equal(t, fixmath.HalfTurn, s.get(soldier).Facing)
	s.settle(150)
	assert.Equal(t, at(20, 10), s.get(tank).Position)
}

func TestWhoShovesWhom(t *testing.T) {
	for name, c := range map[string]struct {
		walker, stander func(*crowd.UnitDef)
		shoved, swerves bool
	}{
		"equals":          {shoved: true},
		"higher priority": {stander: func(d *crowd.UnitDef) { d.Priority = 1 }, swerves: true},
		"resists":         {stander: func(d *crowd.UnitDef) { d.Resists = 1 << 0 }, swerves: true},
		"resists others":  {stander: func(d *crowd.UnitDef) { d.Resists = 1 << 1 }, shoved: true},
		"cannot move":     {stander: speed(0), swerves: true},
		"flies":           {walker: func(d *crowd.UnitDef) { d.Flying = true }},
		"both ignore":     {walker: func(d *crowd.UnitDef) { d.Ignores = 1 << 0 }, stander: func(d *crowd.UnitDef) { d.Ignores = 1 << 0 }},
		"walker ignores":  {walker: func(d *crowd.UnitDef) { d.Ignores = 1 << 0 }, shoved: true},
	} {
		s := newStage(t)
		walker, stander := s.add(5, 20), s.add(10, 20)
		for id, change := range map[crowd.UnitID]func(*crowd.UnitDef){walker: c.walker, stander: c.stander} {
			if change != nil {
				s.ok(s.Edit(id, change))
			}
		}
		s.ok(s.Order(to(15, 20), walker))
		aside, shoved := 0.0, false
		for range 130 {
			s.run(1)
			shoved = shoved || s.get(stander).Position != at(10, 20)
			aside = max(aside, s.get(walker).Position.Y.Sub(num(20)).Abs().Float64())
		}
		assert.Equal(t, at(15, 20), s.get(walker).Position, name)
		assert.Equal(t, c.shoved, shoved, name)
		assert.Equal(t, c.swerves, aside > 0.9, name)
	}
}

func TestPriorityWinsAPassage(t *testing.T) {
	s := newStage(t, rect(20, -1, 40, 19.3), rect(20, 20.7, 40, 41))
	scout, tank := s.add(26, 20), s.add(38, 20, func(d *crowd.UnitDef) { d.Priority = 1 })
	s.ok(s.Order(to(42, 20), scout))
	s.ok(s.Order(to(2, 20), tank))
	s.run(430)
	assert.Equal(t, crowd.Arrived, s.get(tank).State)
	s.settle(400)
	assert.Equal(t, crowd.Arrived, s.get(scout).State)
}

func TestFlyersCrossWallsAvoidEachOtherAndLandClear(t *testing.T) {
	s := newStage(t, rect(25, -1, 35, 41))
	fly := func(d *crowd.UnitDef) { d.Flying = true }
	flock, lone := s.block(10, 15, 4, 4, fly), s.add(5, 5, fly)
	s.ok(s.Order(to(50, 20), flock...))
	s.ok(s.Order(to(34, 5), lone))
	s.settle(600)
	assert.Equal(t, len(flock), s.count(crowd.Arrived, flock...))
	s.build(32, 3, 34.5, 7)
	assert.Equal(t, at(34, 5), s.get(lone).Position)
	s.ok(s.Edit(lone, func(d *crowd.UnitDef) { d.Flying = false }))
	assert.Equal(t, at(35.5, 5), s.get(lone).Position)
}
