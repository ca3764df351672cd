package orca

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// The limits of the solver's arithmetic. Coordinates lie strictly within ±16,384.
const (
	// MaxRadius bounds an agent's radius and Config.Range, in world units.
	MaxRadius = 1024
	// MaxSpeed bounds an agent's top speed and each coordinate of its velocities, in world units a second.
	MaxSpeed = 1024
	// MaxHorizon bounds both horizons, in seconds.
	MaxHorizon = 60
	// MaxTickRate bounds Config.TickRate.
	MaxTickRate = 1000
)

// Config sets how far agents look. A zero field takes its default.
type Config struct {
	// TickRate is how many times a second velocities are chosen. The default is 30.
	TickRate int
	// Horizon is how many seconds ahead a velocity is safe from other agents. With a longer
	// one, agents swerve earlier and have less freedom. The default is 2, the least one tick.
	Horizon fixmath.Num
	// WallHorizon is the same for walls. The default is 1/2, the least one tick.
	WallHorizon fixmath.Num
	// Range is the widest gap, edge to edge, across which an agent notices another. The default is 4.
	Range fixmath.Num
	// Neighbors is how many of the nearest agents in range each one avoids. The default is 10.
	Neighbors int
}

// settings is a checked Config, in raw units.
type settings struct {
	tick, horizon, wallHorizon int64
	sight                      int64
	neighbours                 int
}

func (c Config) settings() (settings, error) {
	if c.TickRate < 0 || c.TickRate > MaxTickRate {
		return settings{}, fmt.Errorf("orca: tick rate %d is %w: want 0 to %d", c.TickRate, fixmath.ErrOutOfRange, MaxTickRate)
	}
	if c.Neighbors < 0 {
		return settings{}, fmt.Errorf("orca: number of neighbors %d is %w: want 0 or more", c.Neighbors, fixmath.ErrOutOfRange)
	}
	if err := cmp.Or(
		checkAmount("horizon", c.Horizon, MaxHorizon),
		checkAmount("wall horizon", c.WallHorizon, MaxHorizon),
		checkAmount("range", c.Range, MaxRadius),
	); err != nil {
		return settings{}, fmt.Errorf("orca: %w", err)
	}
	rate := int64(cmp.Or(c.TickRate, 30))
	tick := (geom.One + rate - 1) / rate
	return settings{
		tick:        tick,
		horizon:     max(cmp.Or(c.Horizon.Raw(), 2*geom.One), tick),
		wallHorizon: max(cmp.Or(c.WallHorizon.Raw(), geom.One/2), tick),
		sight:       cmp.Or(c.Range.Raw(), 4*geom.One),
		neighbours:  cmp.Or(c.Neighbors, 10),
	}, nil
}

// Agent is a disc that moves. Velocities are in world units a second.
type Agent struct {
	Position fixmath.Vec2
	// Velocity is the one it moved at on the last tick.
	Velocity fixmath.Vec2
	// Preferred is the velocity it would take if it were alone.
	Preferred fixmath.Vec2
	Radius    fixmath.Num
	// Speed is its top speed. An agent with none leaves all the avoiding to the others.
	Speed fixmath.Num
}

// isPlain is a quick test that passes nearly all the agents that check does, and no others.
func (a *Agent) isPlain() bool {
	const most = min(MaxSpeed, MaxRadius) * geom.One
	bits := uint64(a.Radius.Raw()) | uint64(a.Speed.Raw()) |
		wide.Abs(a.Velocity.X.Raw()) | wide.Abs(a.Velocity.Y.Raw()) | wide.Abs(a.Preferred.X.Raw()) | wide.Abs(a.Preferred.Y.Raw())
	return bits < most && geom.FromVec(a.Position).InWorld()
}

func (a *Agent) check() error {
	if a.isPlain() {
		return nil
	}
	return cmp.Or(
		checkPoint("position", a.Position),
		checkVelocity("velocity", a.Velocity),
		checkVelocity("preferred velocity", a.Preferred),
		checkAmount("radius", a.Radius, MaxRadius),
		checkAmount("speed", a.Speed, MaxSpeed),
	)
}

func checkAmount(name string, n fixmath.Num, limit int) error {
	if n.Sign() < 0 || n.Greater(fixmath.Int(limit)) {
		return fmt.Errorf("%s %v is %w: want 0 to %d", name, n, fixmath.ErrOutOfRange, limit)
	}
	return nil
}

func checkPoint(name string, p fixmath.Vec2) error {
	if !geom.FromVec(p).InWorld() {
		return fmt.Errorf("%s %v is %w: want it strictly within ±%d", name, p, fixmath.ErrOutOfRange, geom.Limit/geom.One)
	}
	return nil
}

func checkVelocity(name string, v fixmath.Vec2) error {
	if v != v.Clamp(fixmath.V(-MaxSpeed, -MaxSpeed), fixmath.V(MaxSpeed, MaxSpeed)) {
		return fmt.Errorf("%s %v is %w: want it within ±%d", name, v, fixmath.ErrOutOfRange, MaxSpeed)
	}
	return nil
}
