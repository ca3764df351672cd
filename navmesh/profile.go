package navmesh

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/path/bridge"
)

// Profile says how some agents, such as infantry, tanks or boats, treat the ground. Of the kinds at
// a point, the highest that it has a rule for counts, and it takes no notice of the others. So a tank
// can cross a bridge while a boat, with no rule for bridges, passes under it.
//
// Plain ground with no rule is open, at speed 1 and price 1.
type Profile []Rule

// Rule is how a [Profile] treats one kind.
type Rule struct {
	Kind Kind
	// Closed makes the kind a wall.
	Closed bool
	// Speed multiplies an agent's speed there. Zero means 1.
	Speed fixmath.Num
	// Price is what a unit of length costs a path. Zero means 1/Speed, which makes the cheapest path the quickest.
	Price fixmath.Num
}

// ProfileID is the index of a profile in [Outline].Profiles.
type ProfileID uint8

// Profiles is a set of profiles, with bit p for profile p.
type Profiles uint32

// ProfilesOf returns the set of the given profiles. One of [MaxProfiles] or above is in no set.
func ProfilesOf(profiles ...ProfileID) (set Profiles) {
	for _, profile := range profiles {
		set |= 1 << profile
	}
	return set
}

// Has reports whether a profile is in the set.
func (s Profiles) Has(profile ProfileID) bool { return s>>profile&1 != 0 }

func checkFactor(name string, factor fixmath.Num) error {
	if raw := factor.Raw(); raw != 0 && (raw < geom.One/MaxFactor || raw > geom.One*MaxFactor) {
		return fmt.Errorf("%s %v is %w: it must be between 1/%d and %[4]d", name, factor, ErrOutOfRange, MaxFactor)
	}
	return nil
}

// Check returns an error if a rule is beyond its limits, or two are for one kind.
func (p Profile) Check() error {
	var ruled Kinds
	for _, rule := range p {
		if err := cmp.Or(checkKind(rule.Kind), checkFactor("speed", rule.Speed), checkFactor("price", rule.Price)); err != nil {
			return err
		}
		if ruled.Has(rule.Kind) {
			return fmt.Errorf("kind %d has two rules", rule.Kind)
		}
		ruled |= KindsOf(rule.Kind)
	}
	return nil
}

func (p Profile) raw() paint.Profile {
	raw := paint.Profile{Cares: 1}
	raw.Speeds[0], raw.Prices[0] = geom.One, geom.One
	for _, rule := range p {
		speed := cmp.Or(rule.Speed, fixmath.Int(1))
		raw.Speeds[rule.Kind], raw.Prices[rule.Kind] = int32(speed.Raw()), int32(cmp.Or(rule.Price, fixmath.Int(1).Div(speed)).Raw())
		if raw.Cares |= 1 << rule.Kind; rule.Closed {
			raw.Closed |= 1 << rule.Kind
		}
	}
	_, most := raw.PriceRange(raw.Cares)
	for _, rule := range p {
		if rule.Closed {
			raw.Speeds[rule.Kind], raw.Prices[rule.Kind] = geom.One, int32(most)
		}
	}
	return raw
}

func rawProfiles(profiles []Profile) ([]paint.Profile, error) {
	if len(profiles) > MaxProfiles {
		return nil, fmt.Errorf("%d profiles is %w: there can be %d", len(profiles), ErrOutOfRange, MaxProfiles)
	}
	if len(profiles) == 0 {
		profiles = []Profile{nil}
	}
	raw := make([]paint.Profile, len(profiles))
	for i, profile := range profiles {
		if err := profile.Check(); err != nil {
			return nil, fmt.Errorf("profile %d: %w", i, err)
		}
		raw[i] = profile.raw()
	}
	return raw, nil
}

// SpeedAt returns the factor on the agent's speed at p. On ground that is closed to it, that is 1.
func (q *Query) SpeedAt(agent Agent, p fixmath.Vec2) (fixmath.Num, error) {
	if err := q.check(agent, p); err != nil {
		return fixmath.Num{}, err
	}
	return fixmath.FromRaw(bridge.Lens(q).Speed(uint8(agent.Profile), geom.FromVec(p))), nil
}
