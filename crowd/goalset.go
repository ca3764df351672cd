package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// ErrNoField is a handle that is zero, or whose field has been removed.
var ErrNoField = errors.New("no such field")

// FieldID is the handle of a field that a world owns. Zero names none.
// It may be stored and sent, as a UnitID may.
type FieldID uint64

// String returns the handle's index and generation, as in "3v1".
func (id FieldID) String() string { return UnitID(id).String() }

// FieldDef describes a field.
type FieldDef struct {
	// Goals are the points that it leads to: each unit to the one nearest by the way there.
	Goals []fixmath.Vec2
}

// goalSets holds the goals of the fields that have handles. A row without goals is vacant.
type goalSets struct {
	generation []uint32
	goals      state.Pool[fixmath.Vec2]
}

// goalsOf returns a field's goals, or nil for a dead handle.
func (l *goalSets) goalsOf(id FieldID) []fixmath.Vec2 {
	index := uint32(id)
	if index >= uint32(len(l.generation)) || l.generation[index] != uint32(id>>32) || len(l.goals.At(int(index))) == 0 {
		return nil
	}
	return l.goals.At(int(index))
}

// AddField makes a lasting target, such as the lane to an enemy's base. All units of one radius
// that are sent to it share a flow field, however few they are, which follows the buildings.
func (w *World) AddField(def FieldDef) (FieldID, error) {
	if err := checkGoals(def.Goals); err != nil {
		return 0, fmt.Errorf("crowd: add field: %w", err)
	}
	l, index := &w.goalSets, 0
	for index < len(l.generation) && len(l.goals.At(index)) > 0 {
		index++
	}
	if index == len(l.generation) {
		l.generation = append(l.generation, 0)
		l.goals.Resize(index + 1)
	}
	l.generation[index] = l.generation[index]%math.MaxUint32 + 1
	l.goals.Set(index, def.Goals)
	return FieldID(l.generation[index])<<32 | FieldID(index), nil
}

func checkGoals(goals []fixmath.Vec2) error {
	if len(goals) == 0 {
		return flowfield.ErrNoGoal
	}
	for i, goal := range goals {
		if err := navmesh.CheckPoint(goal); err != nil {
			return fmt.Errorf("goal %d: %w", i, err)
		}
	}
	return nil
}

// RemoveField removes a field. Units sent to it get a TargetLost event.
func (w *World) RemoveField(id FieldID) error {
	if w.goalSets.goalsOf(id) == nil {
		return fmt.Errorf("crowd: remove field %v: %w", id, ErrNoField)
	}
	w.goalSets.goals.Set(int(uint32(id)), nil)
	return nil
}
