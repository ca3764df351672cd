package crowd

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/group"
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// Formation is a shape in which a group marches and stands: one of the constants, or a game's own from
// World.AddFormation. Zero is none, and leaves the group a round pack.
//
// The group keeps its shape at the pace of its slowest, narrows where its route does, and closes
// ranks when members come or go. A slot that lies in or behind a wall stands for the nearest clear place, or
// for one before that wall if the other is a long walk. Units whose slots overlap stand next to each other.
// Members that cannot reach the goal leave no gaps, and pack up as near as they can.
type Formation uint16

// The built-in formations are centred on their goal. Their slots are 1.25 of the largest member's diameter apart.
const (
	// Line is about seven times as wide as it is deep, and one rank for up to 12.
	Line Formation = group.Line
	// Box is a square.
	Box Formation = group.Box
	// Wedge has ranks of 1, 3, 5 and so on.
	Wedge Formation = group.Wedge
	// Column is about nine times as deep as it is wide, and at least two abreast.
	Column Formation = group.Column
)

// String returns a name such as "line", or "Formation(16)" for a game's own.
func (f Formation) String() string {
	if f > Column {
		return fmt.Sprintf("Formation(%d)", uint16(f))
	}
	return [...]string{"none", Line: "line", Box: "box", Wedge: "wedge", Column: "column"}[f]
}

// MaxSlotOffset bounds a slot's coordinates, and an order's Width.
const MaxSlotOffset = 1024

// ErrNoFormation is a Formation that is neither built in nor from AddFormation.
var ErrNoFormation = errors.New("no such formation")

// AddFormation makes a shape of the game's own, which lasts until RemoveFormation. Each slot is an offset from
// the goal: X is forwards, and Y to the left. A group fills them from the first, and members for which there
// is none stand in ranks behind. The same slots give the same Formation again.
func (w *World) AddFormation(slots []fixmath.Vec2) (Formation, error) {
	if len(slots) == 0 {
		return 0, errors.New("crowd: add formation: it has no slots")
	}
	spots, limit := make([]unit.Spot, len(slots)), fixmath.Int(MaxSlotOffset)
	for i, slot := range slots {
		if slot.X.Abs().Greater(limit) || slot.Y.Abs().Greater(limit) || !geom.FromVec(slot).InWorld() {
			return 0, fmt.Errorf("crowd: add formation: slot %d at %v is %w: want each coordinate within ±%d", i, slot, navmesh.ErrOutOfRange, MaxSlotOffset)
		}
		spots[i] = unit.SpotOf(geom.FromVec(slot))
	}
	own := &w.groups.Formations
	row := own.Len()
	for i := own.Len() - 1; i >= 0; i-- {
		if slices.Equal(own.At(i), spots) {
			return Formation(group.FirstOwn + i), nil
		} else if len(own.At(i)) == 0 {
			row = i
		}
	}
	if group.FirstOwn+row > math.MaxUint16 {
		return 0, fmt.Errorf("crowd: add formation: more than %d is %w", row, navmesh.ErrOutOfRange)
	}
	own.Resize(max(own.Len(), row+1))
	own.Set(row, spots)
	return Formation(group.FirstOwn + row), nil
}

// RemoveFormation frees a shape of the game's own, whose value AddFormation may then give out again.
// Orders that still name it become those of a Box.
func (w *World) RemoveFormation(formation Formation) error {
	if formation < group.FirstOwn || !w.hasFormation(formation) {
		return fmt.Errorf("crowd: remove formation %d: %w", formation, ErrNoFormation)
	}
	w.groups.Formations.Set(int(formation-group.FirstOwn), nil)
	for i := range w.units.Order {
		if o := &w.units.Order[i]; o.Formation == uint16(formation) {
			o.Formation, w.units.Detail(int32(i)).Among = group.Box, 0
		}
		for k, later := 0, w.units.Later.At(i); k < len(later); k++ {
			if o := &later[k].Order; o.Formation == uint16(formation) {
				o.Formation = group.Box
			}
		}
	}
	return nil
}

func (w *World) hasFormation(f Formation) bool {
	own, row := &w.groups.Formations, int(f)-group.FirstOwn
	return f <= Column || row >= 0 && row < own.Len() && len(own.At(row)) > 0
}

func (w *World) checkFormation(o *Order) error {
	switch {
	case !w.hasFormation(o.Formation):
		return fmt.Errorf("formation %d: %w", o.Formation, ErrNoFormation)
	case o.Formation != 0 && (o.Target.kind != unit.ToPoint || !o.Range.IsZero()):
		return fmt.Errorf("a formation needs a point and no range, not %v and range %v", o.Target, o.Range)
	}
	return checkAmount("width", o.Width, MaxSlotOffset)
}
