package steer

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/motion/kernel"
)

// batchSize is how many bodies a worker takes at a time: few enough to share the load evenly,
// and enough that starting a goroutine pays.
const batchSize = 256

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
	m.aim()
	for {
		end := t.taken.Add(batchSize)
		if int(end-batchSize) >= len(bodies) {
			return
		}
		first, last := end-batchSize, min(end, int32(len(bodies)))
		if t.phase == gathering {
			m.gatherAll(first, last)
		} else {
			m.moveAll(first, last)
		}
	}
}

// fetchAhead is how many units ahead a worker asks for what lies scattered in memory.
const fetchAhead = 4

// gatherAll reads a batch of units in the order of their rows.
func (m *mover) gatherAll(first, last int32) {
	s := m.scene
	for i := first; i < last; i++ {
		m.places.Fetch(s.grid.Places[min(i+2*fetchAhead, last-1)])
		s.gather(&s.bodies[s.grid.Places[i]], s.discs[i].ID)
	}
}

// moveAll moves a batch of units, those of one routine after another, so that the processor foresees their branches.
func (m *mover) moveAll(first, last int32) {
	s := m.scene
	var starts [routines + 1]uint16
	for i := range s.bodies[first:last] {
		starts[s.bodies[int(first)+i].routine+1]++
	}
	for r := range routines {
		starts[r+1] += starts[r]
	}
	var order [batchSize]int32
	places := order[:starts[sleeps]]
	for place := first; place < last; place++ {
		start := &starts[s.bodies[place].routine]
		order[*start], *start = place, *start+1
	}
	for i := -fetchAhead; i < len(places); i++ {
		if next := i + fetchAhead; next < len(places) {
			m.rows.Fetch(s.grid.Discs[places[next]].ID)
			m.groups.Fetch(s.bodies[places[next]].group)
		}
		if i >= 0 {
			m.move(places[i])
		}
	}
}

// aim points the prefetchers at the columns, which may have moved since the last step.
func (m *mover) aim() {
	s, c := m.scene, m.scene.Units
	m.places.Reset()
	kernel.AddColumn(&m.places, s.bodies)
	m.rows.Reset()
	kernel.AddColumn(&m.rows, c.Status)
	kernel.AddColumn(&m.rows, c.Position)
	kernel.AddColumn(&m.rows, c.Traits)
	kernel.AddColumn(&m.rows, c.Motion)
	kernel.AddColumn(&m.rows, c.Order)
	kernel.AddColumn(&m.rows, c.Progress)
	s.Terrain.AddColumns(&m.rows)
	m.groups.Reset()
	kernel.AddColumn(&m.groups, s.Groups.All())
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
