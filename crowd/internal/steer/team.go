package steer

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/crowd/internal/unit"
)

// batchSize is how many bodies a worker takes at a time: few enough to share the load evenly,
// and enough that starting a goroutine pays.
const batchSize = 64

// team shares the moving of units among goroutines. A mover reads only the scene and other
// things that no mover writes, and writes only the row of the unit that it moves, so the result
// does not depend on who moves which.
type team struct {
	movers []*mover
	// starts holds a function for each mover but the first. They are made once, because a go
	// statement with arguments allocates.
	starts  []func()
	phase   phase
	taken   atomic.Int32
	working sync.WaitGroup
}

func (t *team) hire(s *Scene, workers int) {
	t.movers, t.starts = nil, nil
	for i := range workers {
		m := &mover{scene: s, timing: s.timing}
		m.guide.Terrain, m.guide.Routes, m.guide.Units = s.Terrain, s.Routes, s.Units
		t.movers = append(t.movers, m)
		if i > 0 {
			t.starts = append(t.starts, func() {
				defer t.working.Done()
				t.work(m)
			})
		}
	}
}

// phase is a task that is done for each place in the scene.
type phase uint8

const (
	gathering phase = iota
	moving
)

// share does a phase, and returns when it is done.
func (t *team) share(p phase) {
	first := t.movers[0]
	helpers := min(len(t.starts), len(first.scene.awake)/batchSize)
	t.phase = p
	first.reports, first.chasers = first.reports[:0], first.chasers[:0]
	t.taken.Store(0)
	t.working.Add(helpers)
	for _, start := range t.starts[:helpers] {
		go start()
	}
	t.work(first)
	t.working.Wait()
}

func (t *team) work(m *mover) {
	s := m.scene
	bodies := s.bodies
	for {
		end := t.taken.Add(batchSize)
		if int(end-batchSize) >= len(bodies) {
			return
		}
		first, last := end-batchSize, min(end, int32(len(bodies)))
		if t.phase == gathering {
			for place := first; place < last; place++ {
				s.gather(s.discs[place].ID, s.grid.Places[place])
			}
			continue
		}
		m.warm(first, last)
		for place := first; place < last; place++ {
			if !bodies[place].asleep {
				m.move(place)
			}
		}
	}
}

// warm reads the rows of a batch. Rows are scattered, and a loop this short waits for many of
// them at once, where moving the units would wait for each in turn.
func (m *mover) warm(first, last int32) {
	// lookAhead is about two rows of the grid in a vast army. Those are the neighbours that nobody has read yet.
	const lookAhead = 2048
	s, c, sum := m.scene, m.scene.Units, int32(0)
	for place := first; place < last; place++ {
		if at := s.bodies[place].group; at != noGroup {
			sum += s.Groups.At(at).Goal.Unit + int32(s.Groups.At(at).Goal.Centre.X)
		}
		sum += s.bodies[min(int(place)+lookAhead, len(s.bodies)-1)].stride
		i := s.grid.Discs[place].ID
		sum += int32(c.Status[i].State) + c.Position[i].X + c.Traits[i].Radius + c.Order[i].Range +
			c.Motion[i].Previous.X + int32(c.Motion[i].Facing) + c.Progress[i].Queued + s.Terrain.Warm(i)
	}
	m.warmed = sum
}

// collect wakes the disturbed, and hands what else the movers have left to the first, whoever moved which.
func (t *team) collect() *mover {
	first := t.movers[0]
	for _, m := range t.movers {
		for _, index := range m.woken {
			first.scene.Units.Status[index].Flags |= unit.Awake
		}
		if m.woken = m.woken[:0]; m != first {
			first.reports, m.reports = append(first.reports, m.reports...), m.reports[:0]
			first.chasers, m.chasers = append(first.chasers, m.chasers...), m.chasers[:0]
		}
	}
	discs := first.scene.grid.Discs
	slices.SortFunc(first.chasers, func(a, b int32) int { return cmp.Compare(discs[a].ID, discs[b].ID) })
	return first
}
