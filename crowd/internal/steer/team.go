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
const batchSize = 128

// team shares the moving of units among goroutines. A mover reads only the scene and other
// things that no mover writes, and writes only the row of the unit that it moves, so the result
// does not depend on who moves which.
type team struct {
	movers []*mover
	// starts holds a function for each mover but the first. They are made once, because a go
	// statement with arguments allocates.
	starts []func()
	build  func()
	phase  phase
	// shares has a part of the places for each mover at work. Each begins with its own, and then helps with
	// the others. Neighbours thus stay with one core, from step to step, and two seldom write to one cache line.
	shares  []share
	working sync.WaitGroup
}

// share is the places from next up to end.
type share struct {
	next atomic.Int32
	end  int32
	_    [56]byte // fills a cache line
}

func (t *team) hire(s *Scene, workers int) {
	t.movers, t.starts, t.shares = nil, nil, make([]share, workers)
	t.build = func() {
		defer t.working.Done()
		s.buildGrid()
	}
	for i := range workers {
		m := &mover{scene: s, timing: s.timing}
		m.guide.Terrain, m.guide.Routes, m.guide.Units = s.Terrain, s.Routes, s.Units
		t.movers = append(t.movers, m)
		if i > 0 {
			t.starts = append(t.starts, func() {
				defer t.working.Done()
				t.work(m, i)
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

// helpers returns how many goroutines are worth starting.
func (t *team) helpers() int { return min(len(t.starts), len(t.movers[0].scene.discs)/batchSize) }

// begin has the grid built by the time of the next phase.
func (t *team) begin() {
	if t.working.Add(1); t.helpers() > 0 {
		go t.build()
	} else {
		t.build()
	}
}

// share does a phase, and returns when it is done.
func (t *team) share(p phase) {
	t.working.Wait()
	first, helpers := t.movers[0], t.helpers()
	t.phase, t.shares = p, t.shares[:helpers+1]
	first.reports, first.chasers = first.reports[:0], first.chasers[:0]
	start := int32(0)
	for i := range t.shares {
		t.shares[i].next.Store(start)
		start = int32(int64(len(first.scene.discs)) * int64(i+1) / int64(len(t.shares)))
		t.shares[i].end = start
	}
	t.working.Add(helpers)
	for _, start := range t.starts[:helpers] {
		go start()
	}
	t.work(first, 0)
	t.working.Wait()
}

func (t *team) work(m *mover, own int) {
	m.aim()
	for i := range t.shares {
		for part := &t.shares[(own+i)%len(t.shares)]; ; {
			first := part.next.Add(batchSize) - batchSize
			if first >= part.end {
				break
			}
			if last := min(first+batchSize, part.end); t.phase == gathering {
				m.gatherAll(first, last)
			} else {
				m.moveAll(first, last)
			}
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
			if b := &s.bodies[places[next]]; b.isDue() {
				m.groups.Fetch(b.group)
			}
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
