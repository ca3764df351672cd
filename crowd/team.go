package crowd

import (
	"sync"
	"sync/atomic"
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

func (t *team) hire(w *World, workers int) {
	t.movers, t.starts = nil, nil
	for i := range workers {
		m := &mover{world: w}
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
	helpers := min(len(t.starts), len(first.world.scene.awake)/batchSize)
	t.phase = p
	t.taken.Store(0)
	t.working.Add(helpers)
	for _, start := range t.starts[:helpers] {
		go start()
	}
	t.work(first)
	t.working.Wait()
}

func (t *team) work(m *mover) {
	w := m.world
	bodies := w.scene.bodies
	for {
		end := t.taken.Add(batchSize)
		if int(end-batchSize) >= len(bodies) {
			return
		}
		first, last := end-batchSize, min(end, int32(len(bodies)))
		if t.phase == gathering {
			for place := first; place < last; place++ {
				w.gather(&bodies[place], w.scene.grid.Discs[place].ID)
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
	w, sum, bodies := m.world, int32(0), m.world.scene.bodies
	for place := first; place < last; place++ {
		if pack := bodies[place].pack; pack != noPack {
			sum += w.packs.list[pack].goal.unit + int32(w.packs.list[pack].goal.centre.X)
		}
		sum += bodies[min(int(place)+lookAhead, len(bodies)-1)].stride
		i := w.scene.grid.Discs[place].ID
		sum += int32(w.units.Status[i].State) + w.units.Position[i].X + w.units.Traits[i].Radius + w.units.Order[i].Range +
			w.units.Motion[i].Previous.X + int32(w.units.Motion[i].Facing) + w.units.Progress[i].Queued + w.wallCache.clearings[i].radius
	}
	m.warmed = sum
}
