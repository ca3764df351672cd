package crowd_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// busyWorld returns a world in the middle of a game that has used every feature.
func busyWorld() (game, *crowd.World) {
	g := chaosGame(2, 250)
	world := g.first(crowd.Config{})
	for range g.ticks {
		g.step(world)
	}
	return g, world
}

func withChecksum(snapshot []byte) []byte {
	if body := len(snapshot) - 8; body >= 0 {
		binary.LittleEndian.PutUint64(snapshot[body:], xxh3.Hash(snapshot[:body]))
	}
	return snapshot
}

func TestARefusedSnapshotHasATypeAndChangesNothing(t *testing.T) {
	s := newStage(t)
	s.block(5, 5, 3, 3)
	good, before := s.AppendSnapshot(nil), s.Hash()
	damaged := slices.Clone(good)
	damaged[len(good)/2] ^= 1
	other := func(mesh *navmesh.Mesh, config crowd.Config) []byte {
		return must(crowd.NewWorld(mesh, config)).AppendSnapshot(nil)
	}
	assert.ErrorIs(t, s.Restore(good[:len(good)-1]), state.ErrTruncated)
	assert.ErrorIs(t, s.Restore(damaged), state.ErrDamaged)
	assert.ErrorIs(t, s.Restore(other(room(doorway(2)...), crowd.Config{})), state.ErrMismatch)
	assert.ErrorIs(t, s.Restore(other(room(), crowd.Config{TickRate: 60})), state.ErrMismatch)
	assert.Equal(t, before, s.Hash())
}

// tryRestore requires that a snapshot is refused without a trace, or gives a world that can be played.
func tryRestore(t *testing.T, g game, world *crowd.World, good, snapshot []byte) (accepted bool) {
	t.Helper()
	require.NoError(t, world.Restore(good))
	before := world.Hash()
	if world.Restore(snapshot) != nil {
		require.Equal(t, before, world.Hash())
		return false
	}
	for range 2 {
		g.step(world)
	}
	require.NoError(t, world.Restore(world.AppendSnapshot(nil)), "a step must keep the state valid")
	return true
}

func TestForgedSnapshotsNeverPanic(t *testing.T) {
	g, world := busyWorld()
	good, random := world.AppendSnapshot(nil), fixmath.NewRand(1)
	accepted := 0
	const trials = 1500
	for range trials {
		forged := slices.Clone(good)
		for range 1 + random.IntN(4) {
			forged[random.IntN(len(forged))] = [...]byte{0, 1, 0x3f, 0x7f, 0x80, 0xff, byte(random.Uint64())}[random.IntN(7)]
		}
		if tryRestore(t, g, world, good, withChecksum(forged)) {
			accepted++
		}
	}
	assert.InDelta(t, trials/2, accepted, trials*0.4, "both outcomes must be exercised")
}

func FuzzRestore(f *testing.F) {
	g, world := busyWorld()
	good := world.AppendSnapshot(nil)
	f.Add(uint16(0), []byte{})
	f.Add(uint16(len(good)/2), []byte{0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, offset uint16, patch []byte) {
		forged := slices.Clone(good)
		copy(forged[int(offset)%len(good):], patch)
		tryRestore(t, g, world, good, forged)
		tryRestore(t, g, world, good, withChecksum(forged))
	})
}

func TestSpawningAfterARestoreGivesTheSameHandles(t *testing.T) {
	s := newStage(t)
	ids := s.block(5, 5, 2, 2)
	s.ok(s.Remove(ids[2]))
	s.ok(s.Remove(ids[0]))
	saved := s.AppendSnapshot(nil)
	want := s.block(20, 20, 2, 2)

	joiner := newStage(t)
	joiner.ok(joiner.Restore(saved))
	assert.Equal(t, at(6.25, 6.25), joiner.get(ids[3]).Position)
	assert.Equal(t, want, joiner.block(20, 20, 2, 2))
}

func TestSnapshotSize(t *testing.T) {
	_, world := busyWorld()
	capacity := crowd.Capacity{Units: 90, QueuedOrders: 400, Buildings: 8, BuildingVertices: 24, Fields: 4, FieldGoals: 8}
	assert.LessOrEqual(t, len(world.AppendSnapshot(nil)), must(world.MaxSnapshotSize(capacity)))

	s := newStage(t, doorway(4)...)
	empty := len(s.AppendSnapshot(nil))
	for i := range 4 {
		s.ok(s.Order(to(50, 5+10*float64(i)), s.block(2, 2+9*float64(i), 5, 5)...))
	}
	s.run(30)
	assert.LessOrEqual(t, (len(s.AppendSnapshot(nil))-empty)/s.Len(), 176, "bytes for a unit, with its share of the routes")
}

func TestADumpNamesTheFieldThatDiffers(t *testing.T) {
	a, b := newStage(t), newStage(t)
	a.add(5, 5)
	b.add(6.25, 5, speed(2.5))
	differences := must(state.Diff(a.AppendSnapshot(nil), b.AppendSnapshot(nil)))
	assert.Equal(t, "units[0].position.x: 5 != 6.25", differences[0].String())
	assert.Equal(t, "units[0].traits.speed: 3 != 2.5", differences[1].String())
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		s := stageOf(t, must(crowd.NewWorld(room(doorway(4)...), crowd.Config{Workers: workers})))
		army, scouts, guard := s.block(2, 2, 15, 20), s.block(40, 5, 2, 2), s.add(45, 20)
		s.ok(s.Hold(guard))
		s.ok(s.Order(to(50, 30), army...))
		s.ok(s.Order(to(5, 35), scouts...))
		s.run(20)
		saved, hut := s.AppendSnapshot(nil), navmesh.ObstacleDef{Polygon: rect(10, 10, 13, 13)}
		var scratch []byte
		var found []crowd.UnitID
		rollBack := func() {
			s.ok(s.Restore(saved))
			for tick := range 8 {
				if tick == 3 {
					must(s.FreeSpot(must(s.AddBuilding(hut)), navmesh.Agent{Radius: num(0.5)}, at(1, 1)))
					s.ok(s.Order(queued(to(9, 9)), army...))
					s.ok(s.Edit(guard, func(def *crowd.UnitDef) { def.Tag++ }))
				}
				s.Step()
				scratch, found = s.AppendSnapshot(scratch[:0]), must(s.AppendInCircle(found[:0], at(9, 9), num(5)))
				must(s.Nearest(at(9, 9), num(40), func(unit crowd.Unit) bool { return unit.Tag != 0 }))
				s.Hash()
			}
		}
		for range 5 {
			rollBack()
		}
		assert.Zero(t, testing.AllocsPerRun(5, rollBack), "%d workers", workers)
	}
}

func TestASleeperOnARouteIsRefused(t *testing.T) {
	s := newStage(t, doorway(3)...)
	id := s.add(5, 5)
	s.send(50, 5, id)
	s.run(5)
	s.PutToSleep(id)
	assert.Error(t, s.Restore(s.AppendSnapshot(nil)))
}
