package army

import (
	"encoding/json"
	"errors"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Call is any one change to a world, by the name of World's method, with the arguments that it takes.
type Call struct {
	Method string
	Units  []crowd.UnitID `json:",omitzero"`
	// Order has the target of Face too. Points, if there are any, are the slots of its formation.
	Order    crowd.Order         `json:",omitzero"`
	Points   []fixmath.Vec2      `json:",omitzero"`
	Vector   fixmath.Vec2        `json:",omitzero"`
	Ticks    int                 `json:",omitzero"`
	Def      crowd.UnitDef       `json:",omitzero"`
	Obstacle navmesh.ObstacleDef `json:",omitzero"`
	Link     navmesh.LinkDef     `json:",omitzero"`
	// Handle is that of a building, a link or a field.
	Handle uint64 `json:",omitzero"`
}

// Command returns the call as a command, in a short form if it has one.
func (c *Call) Command() []byte {
	goal, isPoint := c.Order.Target.Point()
	switch {
	case c.Method == "Order" && isPoint && c.Order == crowd.Order{Target: c.Order.Target} && c.Points == nil:
		return Move(goal, c.Units...)
	case c.Method == "Hold":
		return Hold(c.Units...)
	case c.Method == "Stop":
		return Stop(c.Units...)
	}
	text, _ := json.Marshal(c) // every field has an encoding
	return append([]byte{byte(call)}, text...)
}

// Apply makes the call, and returns the handle of what it adds.
func (c *Call) Apply(w *crowd.World) (uint64, error) {
	switch c.Method {
	case "Add":
		return handle(w.Add(c.Def))
	case "AddBuilding":
		return handle(w.AddBuilding(c.Obstacle))
	case "AddField":
		return handle(w.AddField(crowd.FieldDef{Goals: c.Points}))
	case "AddLink":
		return handle(w.AddLink(c.Link))
	case "RemoveLink":
		return 0, w.RemoveLink(navmesh.LinkID(c.Handle))
	case "SetKeys":
		return 0, w.SetKeys(navmesh.ObstacleID(c.Handle), c.Obstacle.Keys)
	case "RemoveBuilding":
		return 0, w.RemoveBuilding(navmesh.ObstacleID(c.Handle))
	case "RemoveField":
		return 0, w.RemoveField(crowd.FieldID(c.Handle))
	}
	return 0, c.tell(w)
}

func handle[ID ~uint64](id ID, err error) (uint64, error) { return uint64(id), err }

func (c *Call) tell(w *crowd.World) (err error) {
	switch c.Method {
	case "Order":
		order := c.Order
		if len(c.Points) > 0 {
			if order.Formation, err = w.AddFormation(c.Points); err != nil {
				return err
			}
		}
		return w.Order(order, c.Units...)
	case "Hold":
		return w.Hold(c.Units...)
	case "Stop":
		return w.Stop(c.Units...)
	case "Suspend":
		return w.Suspend(c.Units...)
	case "Resume":
		return w.Resume(c.Units...)
	case "Proceed":
		return w.Proceed(c.Units...)
	case "Garrison":
		return w.Garrison(c.Units...)
	case "Face":
		return w.Face(c.Order.Target, c.Units...)
	case "Steer":
		return w.Steer(c.Vector, c.Units...)
	case "Knock":
		return w.Knock(crowd.Knock{Velocity: c.Vector, Ticks: c.Ticks}, c.Units...)
	case "Remove":
		return c.each(w.Remove)
	case "Teleport":
		return c.each(func(id crowd.UnitID) error { return w.Teleport(id, c.Vector) })
	case "Edit":
		return c.each(func(id crowd.UnitID) error { return w.Edit(id, func(def *crowd.UnitDef) { *def = c.Def }) })
	}
	return errMalformed
}

// each passes over the dead, as the world's calls for many units do.
func (c *Call) each(do func(crowd.UnitID) error) error {
	for _, id := range c.Units {
		if err := do(id); err != nil && !errors.Is(err, crowd.ErrNoUnit) {
			return err
		}
	}
	return nil
}

func (g *Game) applyCall(text []byte) error {
	var c Call
	if json.Unmarshal(text, &c) != nil {
		return errMalformed
	}
	_, err := c.Apply(g.World)
	return err
}
