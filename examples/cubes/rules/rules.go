// Package rules is the game of cubes: all that every machine must compute alike. It knows nothing
// of networks or screens, and uses no float, clock or map.
package rules

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// version rises with any change to this package that the numbers below do not show.
const version = 2

// Times are in ticks.
const (
	TickRate  = 30
	RoundTime = 120 * TickRate
	// RoundBreak is the rest after a round, in which its result is shown.
	RoundBreak  = 4 * TickRate
	SpawnEvery  = 6 * TickRate
	BigCooldown = 5 * TickRate
	// A barricade is gone before its player can place the next, so nobody shuts a door for good.
	BarricadeLife     = 4 * TickRate
	BarricadeCooldown = 6 * TickRate

	SquadSize  = 6
	MaxCubes   = 256
	BaseHealth = 1000
)

// Lengths are in world units.
var (
	// Sight is how near, edge to edge, an enemy must be for a cube to fight it.
	Sight      = fixmath.Int(2)
	BaseRadius = fixmath.Ratio(5, 2)
	// BarricadeSide leaves no cube a way past in the middle of a door.
	BarricadeSide = fixmath.Int(3)
	// BaseClearance keeps barricades off the bases and the spawn points round them. Cubes within it march together.
	BaseClearance = fixmath.Int(7)
)

// Team is a side, and the seat of its player.
type Team uint8

// The teams.
const (
	Red Team = iota
	Blue
	// Nobody is the winner of a drawn round.
	Nobody
)

// Enemy returns the other team.
func (t Team) Enemy() Team { return 1 - t }

// key lets a team's cubes through its own barricades.
func (t Team) key() navmesh.Keys { return 1 << t }

// String returns "red", "blue" or "nobody".
func (t Team) String() string { return [...]string{"red", "blue", "nobody"}[t] }

// Kind is a size of cube.
type Kind uint8

// The kinds.
const (
	Small Kind = iota
	Big
)

// Stats is what a kind of cube can do.
type Stats struct {
	Health, Damage int32
	// Range is edge to edge, Reload is in ticks, and Speed in units a second.
	Range, Reload, Radius, Speed fixmath.Num
}

var stats = [...]Stats{
	Small: {Health: 50, Damage: 8, Range: fixmath.Int(1), Reload: fixmath.Ratio(TickRate, 2), Radius: fixmath.Ratio(35, 100), Speed: fixmath.Int(3)},
	Big:   {Health: 100, Damage: 25, Range: fixmath.Ratio(3, 2), Reload: fixmath.Ratio(TickRate, 4), Radius: fixmath.Ratio(6, 10), Speed: fixmath.Ratio(22, 10)},
}

// Stats returns the kind's numbers.
func (k Kind) Stats() Stats { return stats[k] }

// rulesHash lets the relay refuse a player whose numbers differ.
func rulesHash() uint64 {
	return xxh3.HashString(fmt.Sprint(version, RoundTime, RoundBreak, SpawnEvery, BigCooldown, BarricadeLife, BarricadeCooldown,
		SquadSize, MaxCubes, BaseHealth, Sight, BaseRadius, BarricadeSide, BaseClearance, stats))
}

// Name is a cube's tick of birth, place in its squad, kind and team. A crowd.UnitID from a mispredicted tick can come to
// mean another cube; a name cannot, so whatever outlives a rollback goes by names.
type Name uint64

func nameOf(born int64, place int, kind Kind, team Team) Name {
	return Name(born*SquadSize+int64(place))<<2 | Name(kind)<<1 | Name(team)
}

// Kind returns the cube's kind.
func (n Name) Kind() Kind { return Kind(n >> 1 & 1) }

// Team returns the cube's team.
func (n Name) Team() Team { return Team(n & 1) }
