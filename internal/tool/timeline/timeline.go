// Package timeline plays a scene in both directions, and lets its future be rewritten.
//
// The present is always just before a step: the orders of its tick have been given, so that a paused
// world shows them at once. Keyframes are taken earlier, between a step and those orders.
package timeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

// mostKeyframeBytes bounds a timeline's memory: beyond it, every other keyframe is dropped.
const mostKeyframeBytes = 256 << 20

// Timeline is a run of a scene, whose Ticks are as far as it is known to go.
type Timeline struct {
	run *scene.Run
	// hash is the world's after the last step.
	hash uint64
	// keyframes has the world at every multiple of spacing that has been reached.
	keyframes [][]byte
	spacing   int
	bytes     int
	// given counts the orders at the scene's end that Give added, and forked is the tick of the first.
	given, forked int
	ground        int
}

// New starts a scene, which it takes over.
func New(s *scene.Scene, config crowd.Config) (*Timeline, error) {
	run, err := s.Start(config)
	if err != nil {
		return nil, err
	}
	t := &Timeline{run: run, spacing: s.TickRate}
	if len(s.Orders) > 0 {
		s.Ticks = max(s.Ticks, s.Orders[len(s.Orders)-1].Tick)
	}
	return t, t.arrive()
}

// Run returns the run, for reading. It is valid until the timeline changes.
func (t *Timeline) Run() *scene.Run { return t.run }

// Tick returns the number of steps before the present.
func (t *Timeline) Tick() int { return t.run.Tick() }

// End returns the last tick that is known.
func (t *Timeline) End() int { return t.run.Scene.Ticks }

// Hash returns the world's hash after the last step.
func (t *Timeline) Hash() uint64 { return t.hash }

// Ground returns a number that rises whenever buildings or links may have changed.
func (t *Timeline) Ground() int { return t.ground }

// Step goes forward by a tick. If an order of the next fails, the future is dropped.
func (t *Timeline) Step() error {
	if t.Tick() >= scene.MaxTicks {
		return fmt.Errorf("a scene ends after %d ticks", scene.MaxTicks)
	}
	if err := t.run.Fight(t.run.World); err != nil {
		return err
	}
	t.run.World.Step()
	t.run.Scene.Ticks = max(t.End(), t.Tick())
	return t.arrive()
}

// arrive makes the present of a world that has just been stepped or restored.
func (t *Timeline) arrive() error {
	world, s, tick := t.run.World, t.run.Scene, t.Tick()
	if t.hash = world.Hash(); tick == len(t.keyframes)*t.spacing {
		t.keep(world.AppendSnapshot(nil))
	}
	t.noteGround(tick, tick+1)
	err := t.run.GiveOrders(world, tick)
	if err != nil {
		t.cut(t.run.Fork(s.CountBefore(tick)), 0)
		err = cmp.Or(t.restore(tick), err)
		for t.Tick() < tick && t.Step() == nil { // these steps have been taken before
			continue
		}
	}
	return err
}

func (t *Timeline) keep(keyframe []byte) {
	t.keyframes, t.bytes = append(t.keyframes, keyframe), t.bytes+len(keyframe)
	if t.bytes <= mostKeyframeBytes || len(t.keyframes) < 3 {
		return
	}
	for i := 0; 2*i < len(t.keyframes); i++ {
		t.keyframes[i] = t.keyframes[2*i]
	}
	t.spacing *= 2
	t.keepFirst((len(t.keyframes) + 1) / 2)
}

func (t *Timeline) keepFirst(count int) {
	t.keyframes, t.bytes = slices.Delete(t.keyframes, min(count, len(t.keyframes)), len(t.keyframes)), 0
	for _, keyframe := range t.keyframes {
		t.bytes += len(keyframe)
	}
}

// noteGround looks at the orders from one tick until another.
func (t *Timeline) noteGround(from, until int) {
	s := t.run.Scene
	if slices.ContainsFunc(s.Orders[s.CountBefore(from):s.CountBefore(until)], func(o scene.Order) bool { return o.ChangesGround() }) {
		t.ground++
	}
}

// Approach makes one move towards a tick: to a keyframe if that is nearer, or else a step.
func (t *Timeline) Approach(tick int) error {
	if now := t.Tick(); tick < now || t.keyframeFor(tick)*t.spacing > now {
		return t.restore(tick)
	}
	return t.Step()
}

func (t *Timeline) keyframeFor(tick int) int { return min(tick/t.spacing, len(t.keyframes)-1) }

// restore goes to the last keyframe that is not after a tick.
func (t *Timeline) restore(tick int) error {
	before := t.Tick()
	if err := t.run.World.Restore(t.keyframes[t.keyframeFor(tick)]); err != nil {
		return err
	}
	t.noteGround(min(before, t.Tick()), max(before, t.Tick())+1)
	return t.arrive()
}

// Give carries out orders now, in place of the future. If one is refused, nothing changes.
func (t *Timeline) Give(orders ...scene.Order) error {
	world, tick := t.run.World, t.Tick()
	fork, before := t.run.Fork(t.run.Scene.CountBefore(tick+1)), world.AppendSnapshot(nil)
	for _, order := range orders {
		if err := fork.Give(order); err != nil {
			return cmp.Or(world.Restore(before), err)
		}
	}
	t.cut(fork, len(orders))
	t.noteGround(tick, tick+1)
	return nil
}

// cut ends the timeline at the present, with a fork whose last few orders are new.
func (t *Timeline) cut(fork *scene.Run, added int) {
	dropped := len(t.run.Scene.Orders) + added - len(fork.Scene.Orders)
	if t.given = max(t.given-dropped, 0); t.given == 0 {
		t.forked = t.Tick()
	}
	t.given += added
	t.run, fork.Scene.Ticks = fork, t.Tick()
	t.keepFirst(t.Tick()/t.spacing + 1)
}

// Redo starts another version of the scene, with the orders that were given to this one in place of what they replaced.
// It also returns how many of them name something that is no longer there.
func (t *Timeline) Redo(s *scene.Scene, config crowd.Config) (next *Timeline, lost int, err error) {
	orders := t.run.Scene.Orders
	if t.given > 0 {
		s.Orders, s.Ticks = s.Orders[:s.CountBefore(t.forked+1)], 0
	}
	if next, err = New(s, config); err != nil {
		return nil, 0, err
	}
	for _, order := range orders[len(orders)-t.given:] {
		if next.run.Plan(order) != nil {
			lost++
		} else {
			next.given++
		}
	}
	next.forked, s.Ticks = t.forked, max(s.Ticks, t.End())
	return next, lost, next.restore(0)
}

// Past returns a scene that ends with the present Hash. A scene ends with a step, so one is taken if orders wait for it.
func (t *Timeline) Past() (*scene.Scene, error) {
	if s, tick := t.run.Scene, t.Tick(); tick == 0 || s.CountBefore(tick) < s.CountBefore(tick+1) {
		if err := t.Step(); err != nil {
			return nil, err
		}
	}
	past := *t.run.Scene
	past.Ticks, past.Orders = t.Tick(), past.Orders[:past.CountBefore(t.Tick())]
	return &past, nil
}
