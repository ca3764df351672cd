package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/crowd"
)

func TestStopDiscardsOrders(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	s.ok(s.Order(to(20, 5), id))
	s.ok(s.Order(queued(to(20, 20)), id))
	s.run(20)
	s.ok(s.Stop(id))
	where := s.get(id).Position
	s.settle(5)
	assert.Equal(t, where, s.get(id).Position)
	assert.Equal(t, crowd.Idle, s.get(id).State)
	assert.Empty(t, s.AppendOrders(nil, id))
}

func TestSteeringSlidesAlongWalls(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	s.ok(s.Steer(at(1.5, 0), id))
	s.run(30)
	assert.InDelta(t, 0, distance(at(1.5, 0), s.get(id).Velocity), 0.001)
	s.ok(s.Steer(at(100, -100), id))
	s.run(120)
	assert.InDelta(t, 0.5, s.get(id).Position.Y.Float64(), 0.002)
	assert.InDelta(t, 2.12, s.get(id).Velocity.X.Float64(), 0.01)
	assert.Equal(t, crowd.Moving, s.get(id).State)
}

func TestAKnockEndsAtAWallAndKeepsTheOrder(t *testing.T) {
	s := newStage(t, rect(10, 0, 10.01, 30))
	s.referee.thrown = true
	walker, holder := s.add(15, 5), s.add(15, 20)
	s.ok(s.Order(to(20, 5), walker))
	s.ok(s.Hold(holder))
	s.ok(s.Knock(crowd.Knock{Velocity: at(-900, 0), Ticks: 3}, walker))
	s.ok(s.Knock(crowd.Knock{Velocity: at(30, 0), Ticks: 3}, holder))
	s.run(3)
	assert.Less(t, s.from(walker, 10.51, 5), 0.002)
	s.settle(150)
	assert.Equal(t, at(20, 5), s.get(walker).Position)
	assert.Equal(t, at(18, 20), s.get(holder).Position)
	assert.Equal(t, crowd.Holding, s.get(holder).State)
}

func TestAKnockIntoACrowdOverlapsNobody(t *testing.T) {
	s := newStage(t)
	s.referee.thrown = true
	s.block(20, 15, 6, 6)
	ball := s.add(5, 18.1)
	s.run(separationTicks + 1)
	s.ok(s.Knock(crowd.Knock{Velocity: at(90, 0), Ticks: 30}, ball))
	s.settle(200)
	assert.Greater(t, s.get(ball).Position.X.Float64(), 19.0)
}

func TestAJumpShowsUntilTheSecondStep(t *testing.T) {
	s := newStage(t, rect(30, 10, 40, 30))
	id := s.add(5, 5)
	s.ok(s.Order(to(45, 20), id))
	s.ok(s.Teleport(id, at(31, 20)))
	assert.Equal(t, at(29.5, 20), s.get(id).Position)
	s.run(1)
	assert.True(t, s.get(id).Jumped)
	assert.Equal(t, at(5, 5), s.get(id).Previous)
	before := s.get(id).Position
	s.run(1)
	assert.False(t, s.get(id).Jumped)
	assert.Equal(t, before, s.get(id).Previous)
	s.settle(400)
	assert.Equal(t, at(45, 20), s.get(id).Position)
}

func TestAGarrisonKeepsTheHandleAndNothingOnTheMap(t *testing.T) {
	s := newStage(t)
	inside, walker := s.add(10, 5), s.add(5, 5)
	s.ok(s.Garrison(inside))
	s.ok(s.Order(to(10, 5), walker))
	s.ok(s.Order(to(30, 30), inside))
	s.settle(60)
	assert.Equal(t, crowd.Garrisoned, s.get(inside).State)
	assert.Equal(t, 2, s.Len())
	assert.Equal(t, []crowd.UnitID{walker}, must(s.AppendInCircle(nil, at(10, 5), num(3))))

	s.ok(s.Teleport(inside, at(25, 30)))
	s.settle(80)
	assert.Equal(t, at(30, 30), s.get(inside).Position)
}

func TestAUnitLeavesAGarrisonWithNothingLeftOver(t *testing.T) {
	s := newStage(t)
	id := s.add(5, 5)
	s.ok(s.Garrison(id))
	s.ok(s.Order(to(30, 30), id))
	s.ok(s.Garrison(id))
	s.ok(s.Knock(crowd.Knock{Velocity: at(9, 0), Ticks: 10}, id))
	s.ok(s.Teleport(id, at(10, 10)))
	s.settle(5)
	assert.Equal(t, at(10, 10), s.get(id).Position)
}
