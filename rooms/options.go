package rooms

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
)

// Options describe a level. The zero value gives seven rooms on the hexagonal grid.
type Options struct {
	// Seed picks one of the levels that the other options allow.
	Seed uint64
	// Grid is the tiling that rooms are cut from.
	Grid Grid
	// Rooms is the exact number of rooms, up to 10,000. Zero means 7.
	Rooms int
	// MinCells and MaxCells bound the cells in a room, from 1 to 64. MinCells alone is an
	// exact size, MaxCells alone starts from 1, and neither gives a range that suits the grid.
	MinCells, MaxCells int
	// CellSize is the length of a cell's side, from 1 to 1,024. Zero means 10.
	CellSize fixmath.Num
	// DoorWidth is the clear width of every door. It is at most CellSize less twice
	// WallThickness, and on the triangular grid 0.57 of CellSize less WallThickness.
	// Zero means 0.4 of CellSize, or the most that fits.
	DoorWidth fixmath.Num
	// WallThickness is the distance between the floors of neighbouring rooms, from 1/64
	// to a quarter of CellSize. Zero means a tenth of CellSize.
	WallThickness fixmath.Num
	// Sprawl runs from 0, rooms packed round the origin, to 1, long branching arms.
	Sprawl fixmath.Num
	// Loops is the chance, from 0 to 1, of a door between two neighbouring rooms that are
	// connected without it. Zero gives a tree.
	Loops fixmath.Num
	// Pillars is the chance, from 0 to 1, of a pillar at each corner where cells meet
	// inside a room.
	Pillars fixmath.Num
	// Symmetry makes the level the same for two players.
	Symmetry Symmetry
}

// OptionError reports an option that cannot be met.
type OptionError struct {
	// Option is the name of the field in Options.
	Option string
	// Reason starts with the option's value and says what would work.
	Reason string
}

// Error returns the option's name and the reason.
func (e *OptionError) Error() string { return "rooms: " + e.Option + " " + e.Reason }

func refuse(option string, value fmt.Stringer, reason string) error {
	return &OptionError{Option: option, Reason: value.String() + " " + reason}
}

func refuseCount(option string, value int, reason string) error {
	return &OptionError{Option: option, Reason: fmt.Sprintf("%d %s", value, reason)}
}

const (
	defaultRooms    = 7
	defaultCellSize = 10
	mostRooms       = 10_000
	mostCells       = 64
	largestCellSize = 1024
)

var (
	one = fixmath.Int(1)
	two = fixmath.Int(2)
	// finest is the least width of a door or a wall: 16 times what a gap may fall short by.
	finest = fixmath.Ratio(1, 64)
)

// resolve replaces zeros by their defaults and checks the result.
func (o *Options) resolve() error {
	for _, step := range []func() error{o.checkKinds, o.resolveCounts, o.resolveLengths, o.checkChances, o.checkPillars} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (o *Options) checkKinds() error {
	if _, err := o.Grid.MarshalText(); err != nil {
		return err
	}
	_, err := o.Symmetry.MarshalText()
	return err
}

func (o *Options) resolveCounts() error {
	o.Rooms = cmp.Or(o.Rooms, defaultRooms)
	if o.MinCells == 0 && o.MaxCells == 0 {
		o.MinCells, o.MaxCells = tilings[o.Grid].minCells, tilings[o.Grid].maxCells
	}
	o.MinCells = cmp.Or(o.MinCells, 1)
	o.MaxCells = cmp.Or(o.MaxCells, o.MinCells)
	switch {
	case o.Rooms < 1 || o.Rooms > mostRooms:
		return refuseCount("Rooms", o.Rooms, fmt.Sprintf("is not between 1 and %d", mostRooms))
	case o.MinCells < 1 || o.MinCells > mostCells:
		return refuseCount("MinCells", o.MinCells, fmt.Sprintf("is not between 1 and %d", mostCells))
	case o.MaxCells < o.MinCells || o.MaxCells > mostCells:
		return refuseCount("MaxCells", o.MaxCells, fmt.Sprintf("is not between %d and %d", o.MinCells, mostCells))
	case o.Grid == Triangle && o.Symmetry == HalfTurn && o.centredOnCell():
		return refuse("Symmetry", o.Symmetry, fmt.Sprintf(
			"with an odd number of rooms needs a middle room with an even number of triangles, not %d", o.MinCells))
	}
	return nil
}

// hasMiddleRoom reports whether one room is its own twin.
func (o *Options) hasMiddleRoom() bool { return o.Symmetry != NoSymmetry && o.Rooms%2 == 1 }

// centredOnCell reports whether the origin is the centre of a cell. Otherwise it is the middle
// of an upright side, which lets a mirrored level's halves meet all along the axis.
func (o *Options) centredOnCell() bool {
	return o.Symmetry == NoSymmetry || o.hasMiddleRoom() && o.MinCells == o.MaxCells && o.MinCells%2 == 1
}

func (o *Options) resolveLengths() error {
	o.CellSize = cmp.Or(o.CellSize, fixmath.Int(defaultCellSize))
	if err := checkRange("CellSize", o.CellSize, one, fixmath.Int(largestCellSize), ""); err != nil {
		return err
	}
	o.WallThickness = cmp.Or(o.WallThickness, o.part(1, 10))
	given := fmt.Sprintf(", with cells of size %v", o.CellSize)
	if err := checkRange("WallThickness", o.WallThickness, finest, o.part(1, 4), given); err != nil {
		return err
	}
	o.DoorWidth = cmp.Or(o.DoorWidth, o.part(2, 5).Min(o.widestDoor()))
	given = fmt.Sprintf(", with %v cells of size %v and walls %v thick", o.Grid, o.CellSize, o.WallThickness)
	return checkRange("DoorWidth", o.DoorWidth, finest, o.widestDoor(), given)
}

// part returns a fraction of the cell size.
func (o *Options) part(numerator, denominator int) fixmath.Num {
	return o.CellSize.MulDiv(fixmath.Int(numerator), fixmath.Int(denominator))
}

// widestDoor keeps the lanes open: the straight lines from a cell's centre to the middles of
// its sides, along which a disc as wide as a door crosses any room. A wall's mitre reaches at
// most one thickness from a corner, and a triangle's inscribed circle is 0.577 sides across.
func (o *Options) widestDoor() fixmath.Num {
	if o.Grid == Triangle {
		return o.part(57, 100).Sub(o.WallThickness)
	}
	return o.CellSize.Sub(o.WallThickness.Mul(two))
}

// pillarRadius keeps the lanes open too: they pass half a side from every corner.
func (o *Options) pillarRadius() fixmath.Num {
	return o.part(3, 20).Min(o.CellSize.Sub(o.DoorWidth).Div(two).Sub(o.part(1, 100)))
}

func (o *Options) checkChances() error {
	var zero fixmath.Num
	return cmp.Or(
		checkRange("Sprawl", o.Sprawl, zero, one, ""),
		checkRange("Loops", o.Loops, zero, one, ""),
		checkRange("Pillars", o.Pillars, zero, one, ""),
	)
}

func (o *Options) checkPillars() error {
	switch needed := tilings[o.Grid].cellsAtCorner; {
	case o.Pillars.IsZero():
		return nil
	case o.MaxCells < needed:
		return refuse("Pillars", o.Pillars, fmt.Sprintf(
			"needs rooms of %d cells or more on the %v grid, and the largest has %d", needed, o.Grid, o.MaxCells))
	case o.DoorWidth.Greater(o.part(9, 10)):
		return refuse("Pillars", o.Pillars, fmt.Sprintf(
			"needs doors at most %v wide, or what fits a door could not pass between pillars", o.part(9, 10)))
	}
	return nil
}

func checkRange(option string, value, low, high fixmath.Num, given string) error {
	if value.Less(low) || value.Greater(high) {
		return refuse(option, value, fmt.Sprintf("is not between %v and %v%s", low, high, given))
	}
	return nil
}
