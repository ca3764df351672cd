package flowfield

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/internal/path/trip"
	"github.com/fixnav/fixnav/navmesh"
)

var (
	// ErrNoGoal is a [Def] with no goals.
	ErrNoGoal = errors.New("a flow field needs at least one goal")
	// ErrStale means that the ground has been edited since the field was built. [Field.Rebuild] mends that.
	ErrStale = errors.New("the flow field is older than the ground")
)

// Def says where a field leads, and for whom.
type Def struct {
	Agent navmesh.Agent
	// Goals has at least one point. From everywhere, the field leads to the one with the cheapest path.
	// A goal at which the agent cannot stand counts as the nearest point at which it can.
	Goals []fixmath.Vec2
}

// Sample is a field at one point.
type Sample struct {
	// Direction is the unit vector along which to go, or zero at End and at Entry.
	Direction fixmath.Vec2
	// Distance is how far there is to go.
	Distance fixmath.Num
	// End is where the field leads from here.
	End fixmath.Vec2
	// Partial says that End is not a goal, but the reachable point nearest to one.
	Partial bool
	// Surcharge is the way's cost, as in [navmesh.Path], less its Distance. Cheap ground makes it negative.
	Surcharge fixmath.Num
	// Link, unless zero, is the first link on the way. The field leads to Entry, where the agent takes it.
	Link  navmesh.LinkID
	Entry fixmath.Vec2
}

// Field holds the cheapest paths from everywhere to some goals. Any number of goroutines
// can sample it, at times when they could read its mesh or layer. It must not be copied.
type Field struct {
	query *navmesh.Query
	raw   trip.Field
	goals []geom.Point
}

// New builds a field on the ground that q sees. If the agent fits nowhere, the error wraps [navmesh.ErrNoRoom].
func New(q *navmesh.Query, def Def) (*Field, error) {
	f := new(Field)
	if err := f.Rebuild(q, def); err != nil {
		return nil, err
	}
	return f, nil
}

// Rebuild is [New] in the memory of f. An error leaves f as it was.
func (f *Field) Rebuild(q *navmesh.Query, def Def) error {
	if q == nil {
		return errors.New("the query to build a flow field with is nil")
	}
	if err := q.CheckAgent(def.Agent); err != nil {
		return err
	}
	if len(def.Goals) == 0 {
		return ErrNoGoal
	}
	f.goals = f.goals[:0]
	for i, goal := range def.Goals {
		if err := navmesh.CheckPoint(goal); err != nil {
			return fmt.Errorf("goal %d: %w", i, err)
		}
		f.goals = append(f.goals, geom.FromVec(goal))
	}
	agent := land.Agent{Profile: uint8(def.Agent.Profile), Keys: land.Keys(def.Agent.Keys)}
	if !f.raw.Build(bridge.Lens(q), agent, f.goals, def.Agent.Radius.Raw()) {
		return fmt.Errorf("%w anywhere for radius %v", navmesh.ErrNoRoom, def.Agent.Radius)
	}
	f.query = q
	return nil
}

// Work measures what building the field cost, in the units of [navmesh.Path].Work.
// It depends only on the definition and the ground.
func (f *Field) Work() int { return f.raw.Work() }

// At samples the field. From inside a wall, it leads first to the nearest point at which the
// agent can stand. After an edit of the layer, or before the first build, the error is [ErrStale].
func (f *Field) At(p fixmath.Vec2) (Sample, error) {
	if err := navmesh.CheckPoint(p); err != nil {
		return Sample{}, err
	}
	if f.query == nil || !f.raw.IsCurrent(bridge.Lens(f.query)) {
		return Sample{}, ErrStale
	}
	raw := f.raw.At(probe.NoHint, geom.FromVec(p))
	sample := Sample{
		Distance: fixmath.FromRaw(raw.Distance), End: raw.End.Vec(), Partial: raw.Partial,
		Surcharge: fixmath.FromRaw(raw.Cost - raw.Distance), Link: navmesh.LinkID(raw.Link), Entry: raw.Entry.Vec(),
	}
	if raw.Link == 0 && sample.End != p || raw.Link != 0 && sample.Entry != p {
		sample.Direction = raw.Heading.Times(geom.One).Vec()
	}
	return sample, nil
}
