package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/navmesh"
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

// AddField makes a lasting target, such as the lane to an enemy's base, or the nearest of several.
// The ways to it follow the buildings.
func (w *World) AddField(def FieldDef) (FieldID, error) {
	if err := checkGoals(def.Goals); err != nil {
		return 0, fmt.Errorf("crowd: add field: %w", err)
	}
	l, index := &w.groups.Sets, 0
	for index < len(l.Generation) && len(l.Goals.At(index)) > 0 {
		index++
	}
	if index == len(l.Generation) {
		l.Generation = append(l.Generation, 0)
		l.Goals.Resize(index + 1)
	}
	l.Generation[index] = l.Generation[index]%math.MaxUint32 + 1
	l.Goals.Set(index, def.Goals)
	return FieldID(l.Generation[index])<<32 | FieldID(index), nil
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
	if w.groups.Sets.Of(uint64(id)) == nil {
		return fmt.Errorf("crowd: remove field %v: %w", id, ErrNoField)
	}
	w.groups.Sets.Goals.Set(int(uint32(id)), nil)
	return nil
}
