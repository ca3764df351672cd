// Package scene reads and writes scripted runs of a crowd, and plays them on a [crowd.World].
// Tests, benchmarks and navviz share it; docs/formats.md describes the files.
package scene

import (
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// Scene is a level, the units on it, and what they are told to do. Units are numbered from 0:
// first those of Groups, then those that orders spawn.
type Scene struct {
	Outline navmesh.Outline
	// Kinds holds the name of each kind of ground at its number.
	Kinds []string
	// Objects are the level's, for showing. No file that a scene writes has them.
	Objects         []level.Object
	TickRate, Ticks int
	Groups          []Group
	// Orders are sorted by tick.
	Orders []Order
	// Notes tell what the reader chose or passed over.
	Notes []string
}

// Group is a number of like units that take orders together.
type Group struct {
	Name string `json:"name"`
	Settings
	At []fixmath.Vec2 `json:"at"`
}

// Settings are the parts of a crowd.UnitDef that a file gives. Those that it leaves out are nil.
type Settings struct {
	Radius       *fixmath.Num `json:"radius,omitempty"`
	Speed        *fixmath.Num `json:"speed,omitempty"`
	Acceleration *fixmath.Num `json:"acceleration,omitempty"`
	TurnRate     *fixmath.Num `json:"turn_rate,omitempty"`
	// Facing is in degrees.
	Facing   *fixmath.Num `json:"facing,omitempty"`
	Priority *uint8       `json:"priority,omitempty"`
	Team     *uint8       `json:"team,omitempty"`
	Ignores  *Set         `json:"ignores,omitempty"`
	Resists  *Set         `json:"resists,omitempty"`
	Flying   *bool        `json:"flying,omitempty"`
	Profile  *uint8       `json:"profile,omitempty"`
	Keys     *Set         `json:"keys,omitempty"`
	Tag      *uint64      `json:"tag,omitempty"`
}

// Set holds numbers from 0 to 31, one to a bit. In a file it is a list of them.
type Set uint32

// Over returns a definition with the settings that are given in place of its own.
func (s *Settings) Over(def crowd.UnitDef) crowd.UnitDef {
	set(&def.Radius, s.Radius)
	set(&def.Speed, s.Speed)
	set(&def.Acceleration, s.Acceleration)
	set(&def.TurnRate, s.TurnRate)
	set(&def.Priority, s.Priority)
	set(&def.Layer, s.Team)
	set(&def.Flying, s.Flying)
	set(&def.Tag, s.Tag)
	convert(&def.Ignores, s.Ignores)
	convert(&def.Resists, s.Resists)
	convert(&def.Profile, s.Profile)
	convert(&def.Keys, s.Keys)
	if s.Facing != nil {
		def.Facing = fixmath.Degrees(*s.Facing)
	}
	return def
}

func set[T fixmath.Num | bool | uint8 | uint64](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func convert[To, From ~uint8 | ~uint16 | ~uint32](field *To, given *From) {
	if given != nil {
		*field = To(*given)
	}
}

// AllGroups returns the groups that are there from the start, and then those that are spawned.
func (s *Scene) AllGroups() []Group {
	groups := slices.Clone(s.Groups)
	for i := range s.Orders {
		if spawned := s.Orders[i].Spawn; spawned != nil {
			groups = append(groups, *spawned)
		}
	}
	return groups
}

// UnitCount returns the number of units in all groups.
func (s *Scene) UnitCount() (count int) {
	for _, group := range s.AllGroups() {
		count += len(group.At)
	}
	return count
}
