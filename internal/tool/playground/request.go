package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/navmesh"
)

const slowest, fastest = 1.0 / 16, 64

// request is what a page asks for. What it leaves out stays as it is.
type request struct {
	View   *view
	Paused *bool
	Speed  *float64
	// Seek goes to a tick, and Step some ticks from the one that is sought or shown.
	Seek, Step *int
	// Orders are those of a scene, without ticks. The names that they make get a number. Count units are
	// spawned round the one position that a spawn gives.
	Orders json.RawMessage
	Count  int
}

// obey carries out a request, or keeps the reason why not for the next frame.
func (v *page) obey(message []byte) {
	var r request
	err := json.Unmarshal(message, &r)
	if err == nil {
		err = v.serve(&r)
	}
	if wrong, ok := errors.AsType[*input.Error](err); ok {
		err = wrong.Err
	}
	if err != nil {
		v.refusal = err.Error()
	}
}

func (v *page) serve(r *request) error {
	if r.View != nil {
		v.view, v.fieldDue = *r.View, time.Time{}
	}
	if r.Paused != nil {
		v.paused, v.due, v.fieldDue = *r.Paused, time.Now(), time.Time{}
	}
	switch {
	case r.Speed != nil && (*r.Speed < slowest || *r.Speed > fastest):
		return fmt.Errorf("want a speed from %v to %v", slowest, fastest)
	case r.Speed != nil:
		v.speed, v.due = *r.Speed, time.Now()
	case r.Seek != nil:
		v.paused, v.goal = true, min(max(*r.Seek, 0), v.line.End())
	case r.Step != nil:
		if v.goal < 0 {
			v.goal = v.line.Tick()
		}
		v.paused, v.goal = true, max(v.goal+min(*r.Step, v.line.Run().Scene.TickRate), 0)
	case r.Orders != nil:
		return v.give(r)
	}
	return nil
}

func (v *page) give(r *request) error {
	if v.goal >= 0 {
		return fmt.Errorf("still on the way to tick %d", v.goal)
	}
	run := v.line.Run()
	orders, err := run.Scene.ReadOrders(r.Orders)
	if err != nil || len(orders) == 0 {
		return err
	}
	for i := range orders {
		if err := complete(run, &orders[i], r.Count); err != nil {
			return err
		}
	}
	future := len(run.Scene.Orders) - run.Scene.CountBefore(run.Tick()+1)
	if err := v.line.Give(orders...); err != nil {
		return err
	}
	if group := orders[len(orders)-1].Spawn; group != nil {
		v.spawned = nil
		for i := range group.At { // they have the highest numbers
			v.spawned = append(v.spawned, len(v.line.Run().Units)-1-i)
		}
	}
	if v.fieldDue = (time.Time{}); future > 0 {
		v.announce("A new future starts here. Later orders dropped: %d.", future)
	}
	return nil
}

// complete fills in what a page cannot know of an order, and refuses one that would do nothing.
func complete(run *scene.Run, o *scene.Order, count int) (err error) {
	switch {
	case o.Units != nil && len(o.Units) == 0:
		return errors.New("select some units first")
	case o.Spawn != nil && len(o.Spawn.At) == 1:
		o.Spawn.Name = freshName(run.Scene, o.Spawn.Name)
		o.Spawn.At, err = findRoom(run, o.Spawn, count)
	case o.Build != "":
		o.Build = freshName(run.Scene, o.Build)
	case o.Link != "":
		o.Link = freshName(run.Scene, o.Link)
		for _, end := range o.Ends {
			if !isGround(run, end) {
				return errors.New("both ends of a link must be on open ground")
			}
		}
	}
	return err
}

func isGround(run *scene.Run, point fixmath.Vec2) bool {
	for profile := range max(len(run.Scene.Outline.Profiles), 1) {
		if open, _ := run.World.Query().IsClear(navmesh.Agent{Profile: navmesh.ProfileID(profile)}, point); open {
			return true
		}
	}
	return false
}

// freshName puts the lowest number after a word that makes it a name which the scene has not used.
func freshName(s *scene.Scene, word string) string {
	taken := map[string]bool{}
	for _, group := range s.AllGroups() {
		taken[group.Name] = true
	}
	for i := range s.Orders {
		taken[s.Orders[i].Makes()] = true
	}
	for n := 1; ; n++ {
		if name := fmt.Sprint(word, " ", n); !taken[name] {
			return name
		}
	}
}
