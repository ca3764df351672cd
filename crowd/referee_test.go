package crowd_test

import (
	"fmt"
	"math"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// The promises that hold on every tick of every test.
const (
	worstOverlap = 0.06
	// separationTicks is how long units that were put on top of each other may stay so.
	separationTicks = 90
	// strideSlack allows for rounding, in world units.
	strideSlack = 1.0 / 4096
)

// referee watches a world, and keeps the first breach of a promise.
type referee struct {
	world   *crowd.World
	records []record
	breach  string
	// thrown says that units are being knocked back, so that speeds and holds go unchecked.
	thrown bool
	// wallsOnly says that units are also grown and landed on each other, so that overlaps go unchecked.
	wallsOnly bool

	lastMotion       int
	overlap          float64
	steps, reversals int
	near             []crowd.UnitID
}

type record struct {
	id                 crowd.UnitID
	placedAt, strodeAt int
	stride             fixmath.Vec2
}

func (r *referee) fault(unit crowd.Unit, format string, args ...any) {
	if r.breach == "" {
		r.breach = fmt.Sprintf("tick %d, unit %v at %v: ", r.world.Tick(), unit.ID, unit.Position) + fmt.Sprintf(format, args...)
	}
}

// watch judges the step that was just taken.
func (r *referee) watch() {
	tick := int(r.world.Tick())
	for unit := range r.world.Units() {
		for len(r.records) <= unit.ID.Index() {
			r.records = append(r.records, record{})
		}
		if record := &r.records[unit.ID.Index()]; record.id != unit.ID || unit.Jumped {
			record.id, record.placedAt = unit.ID, tick
		}
	}
	for unit := range r.world.Units() {
		fresh := tick-r.records[unit.ID.Index()].placedAt <= separationTicks
		if unit.State == crowd.Garrisoned || unit.Link != 0 || !fresh && unit.Position == unit.Previous && tick%64 != 0 {
			continue
		}
		def, _ := r.world.Def(unit.ID)
		if unit.Jumped {
			unit.Previous = unit.Position
		}
		r.judgeWalls(unit, def)
		r.judgeStride(unit, def, tick)
		if !fresh && !r.wallsOnly {
			r.judgeOverlaps(unit, def, tick)
		}
	}
}

func (r *referee) judgeWalls(unit crowd.Unit, def crowd.UnitDef) {
	hit, err := r.world.Query().Sweep(navmesh.Agent{Radius: unit.Radius, Profile: def.Profile, Keys: def.Keys}, unit.Previous, unit.Position)
	if err != nil || hit.Blocked && !def.Flying {
		r.fault(unit, "met a wall on the way from %v: %+v %v", unit.Previous, hit, err)
	}
}

func (r *referee) judgeStride(unit crowd.Unit, def crowd.UnitDef, tick int) {
	stride := unit.Position.Sub(unit.Previous)
	if stride.IsZero() {
		return
	}
	r.lastMotion = tick
	length, most := stride.Length().Float64(), def.Speed.Float64()/float64(r.world.TickRate())
	if !def.Flying {
		most *= must(r.world.Query().SpeedAt(navmesh.Agent{Profile: def.Profile}, unit.Previous)).Float64()
	}
	if !r.thrown && (unit.State == crowd.Holding || length > most+strideSlack) {
		r.fault(unit, "moved %v while %v", length, unit.State)
	}
	if record := &r.records[unit.ID.Index()]; length > most/10 {
		if record.strodeAt > 0 && tick-record.strodeAt <= 6 {
			r.steps++
			if stride.X.Raw()*record.stride.X.Raw()+stride.Y.Raw()*record.stride.Y.Raw() < 0 {
				r.reversals++
			}
		}
		record.stride, record.strodeAt = stride, tick
	}
}

func (r *referee) judgeOverlaps(unit crowd.Unit, def crowd.UnitDef, tick int) {
	r.near, _ = r.world.AppendInCircle(r.near[:0], unit.Position, unit.Radius)
	for _, id := range r.near {
		if id == unit.ID || tick-r.records[id.Index()].placedAt <= separationTicks {
			continue
		}
		other, _ := r.world.Def(id)
		if other.Flying != def.Flying || other.Ignores>>def.Layer&(def.Ignores>>other.Layer)&1 != 0 {
			continue
		}
		depth := 1 - distance(unit.Position, other.Position)/unit.Radius.Add(other.Radius).Float64()
		if r.overlap = max(r.overlap, depth); depth > worstOverlap && unit.Radius.Raw() > 1024 { // a speck's share of it is lost in rounding
			r.fault(unit, "overlaps %v by %.0f%%", id, 100*depth)
		}
	}
}

func (r *referee) reversalShare() float64 { return float64(r.reversals) / float64(max(r.steps, 1)) }

func distance(a, b fixmath.Vec2) float64 { return math.Hypot(a.Sub(b).Float64()) }
