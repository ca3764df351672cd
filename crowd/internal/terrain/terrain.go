// Package terrain is the one owner of the ground as units see it: the buildings, the walls near
// each unit, and, for the length of one search, the units that stand in another's way.
package terrain

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/land"
	"github.com/fixnav/fixnav/navmesh"
)

// Terrain is a level with its buildings.
type Terrain struct {
	// Layer and Edits are state. Edits lists those since the last step.
	Layer *navmesh.Layer
	Edits []Edit

	// Probe is for the goroutine that steps.
	Probe probe.Probe
	query *navmesh.Query
	// Land is as of the last Flush, and plain its view for the first profile without keys.
	Land  *land.Lens
	plain *land.View
	// even says that no profile of the level goes faster or slower on any ground.
	even bool
	// standing runs beside the layer's slots. It tells what a restore has changed.
	standing []building
	// painted counts those of each kind.
	painted  [navmesh.MaxKind + 1]int32
	walls    wallCache
	ejector  ejector
	scout    Scout
	corners  []geom.Point
	octagons [][]geom.Point
	covered  *land.View
}

// Box is the rectangle round a building.
type Box struct{ Low, High unit.Spot }

// Closest returns the point of the box that is nearest to p.
func (b Box) Closest(p geom.Point) geom.Point { return p.Max(b.Low.Point()).Min(b.High.Point()) }

// Meets reports whether a disc may touch the box on its way along a segment.
func (b Box) Meets(way geom.Segment, radius int64) bool {
	low, high, pad := b.Low.Point(), b.High.Point(), geom.Point{X: radius, Y: radius}
	if from, to := way.A.Min(way.B).Sub(pad), way.A.Max(way.B).Add(pad); from.X > high.X || from.Y > high.Y || to.X < low.X || to.Y < low.Y {
		return false
	}
	reach := radius + high.Sub(low).Length()/2 + 2
	return way.Within(low.Add(high).Scale(1, 2), reach*reach)
}

func (b Box) union(other Box) Box {
	return Box{unit.SpotOf(b.Low.Point().Min(other.Low.Point())), unit.SpotOf(b.High.Point().Max(other.High.Point()))}
}

// Edit is a place where ground has closed or opened.
type Edit struct {
	Box            Box
	Closed, Opened bool
}

// MaxEdits is how many edits are told apart in a step. Later ones are merged with the nearest.
const MaxEdits = 32

type building struct {
	digest uint64
	box    Box
	kind   navmesh.Kind
}

// New returns a level without buildings.
func New(mesh *navmesh.Mesh) *Terrain {
	t := &Terrain{Layer: mesh.NewLayer()}
	t.DropCaches()
	return t
}

// DropCaches forgets all that is not state.
func (t *Terrain) DropCaches() {
	*t = Terrain{Layer: t.Layer, Edits: t.Edits, query: t.Layer.NewQuery()}
	t.CatchUp()
	t.Settle()
	t.even = true
	for i := range t.Land.Profiles() {
		profile := t.Land.Profile(uint8(i))
		for kind, speed := range profile.Speeds {
			t.even = t.even && (speed == geom.One || kind > 0 && profile.Cares>>kind&1 == 0)
		}
	}
}

// Flush applies pending edits, after which any number of goroutines may read the ground.
func (t *Terrain) Flush() {
	t.Land = bridge.Lens(t.query)
	t.plain = t.Land.View(land.Agent{})
}

// Settle is Flush, and pays for the edits in full, so that no later search has to pay for many at once.
func (t *Terrain) Settle() {
	t.Flush()
	t.plain.Index().Prepare()
}

// For returns the ground of a unit, as of the last Flush.
func (t *Terrain) For(traits *unit.Traits) *land.View {
	if traits.Keys|uint32(traits.Profile) == 0 {
		return t.plain
	}
	return t.Land.View(traits.Agent())
}

// IsPriced reports whether some ground costs a unit more than other.
func (t *Terrain) IsPriced(traits *unit.Traits) bool {
	least, most := t.Land.Prices(traits.Profile)
	return least != most && !traits.Flies()
}

// Stride returns how far a unit goes in a tick from a point, given how far it would on plain ground.
func (t *Terrain) Stride(traits *unit.Traits, at unit.Spot, plain, most int64) int64 {
	if t.even || traits.Flies() || plain == 0 {
		return plain
	}
	return max(min(plain*t.Land.Speed(traits.Profile, at.Point())/geom.One, most), 1)
}

// Add places a building.
func (t *Terrain) Add(def navmesh.ObstacleDef) (navmesh.ObstacleID, error) {
	id, err := t.Layer.Add(def)
	if err == nil {
		placed := buildingOf(def)
		t.replace(int(uint32(id)), placed)
		t.noteEdit(Edit{Box: placed.box, Closed: true, Opened: def.Kind != 0})
	}
	return id, err
}

// Remove takes a building away.
func (t *Terrain) Remove(id navmesh.ObstacleID) error {
	def, _ := t.Layer.Obstacle(id)
	err := t.Layer.Remove(id)
	if err == nil {
		t.noteEdit(Edit{Box: t.standing[uint32(id)].box, Closed: def.Kind != 0, Opened: true})
		t.replace(int(uint32(id)), building{})
	}
	return err
}

// SetKeys changes who passes a building.
func (t *Terrain) SetKeys(id navmesh.ObstacleID, keys navmesh.Keys) error {
	before, _ := t.Layer.Obstacle(id)
	err := t.Layer.SetKeys(id, keys)
	if err == nil && keys != before.Keys {
		def, _ := t.Layer.Obstacle(id)
		t.replace(int(uint32(id)), buildingOf(def))
		t.noteEdit(Edit{t.standing[uint32(id)].box, before.Keys&^keys != 0, keys&^before.Keys != 0})
	}
	return err
}

// AddLink adds a link, which can shorten a way anywhere.
func (t *Terrain) AddLink(def navmesh.LinkDef) (navmesh.LinkID, error) {
	id, err := t.Layer.AddLink(def)
	if err == nil {
		const edge = geom.Limit - 1
		t.noteEdit(Edit{Box: Box{unit.Spot{X: -edge, Y: -edge}, unit.Spot{X: edge, Y: edge}}, Opened: true})
	}
	return id, err
}

func (t *Terrain) noteEdit(edit Edit) {
	if len(t.Edits) < MaxEdits {
		t.Edits = append(t.Edits, edit)
		return
	}
	at := edit.Box.Low.Point()
	nearest := &t.Edits[0]
	for i := range t.Edits {
		if t.Edits[i].Box.Closest(at).Sub(at).LengthSq() < nearest.Box.Closest(at).Sub(at).LengthSq() {
			nearest = &t.Edits[i]
		}
	}
	*nearest = Edit{nearest.Box.union(edit.Box), nearest.Closed || edit.Closed, nearest.Opened || edit.Opened}
}

// CatchUp outdates the walls round the buildings that a restore has changed.
func (t *Terrain) CatchUp() {
	next := 0
	for id, def := range t.Layer.Obstacles() {
		for ; next < int(uint32(id)); next++ {
			t.replace(next, building{})
		}
		t.replace(next, buildingOf(def))
		next++
	}
	for ; next < len(t.standing); next++ {
		t.replace(next, building{})
	}
}

func (t *Terrain) replace(slot int, now building) {
	t.standing = slab.Grown(t.standing, slot+1)
	if before := t.standing[slot]; before != now {
		for _, changed := range [...]building{before, now} {
			if changed != (building{}) {
				t.walls.outdate(changed.box)
			}
		}
		t.standing[slot] = now
		t.painted[before.kind]--
		t.painted[now.kind]++
		// The first paint of a kind, or the last, can have the whole level cut into other walls.
		if before.kind != now.kind && (before.kind != 0 && t.painted[before.kind] == 0 || now.kind != 0 && t.painted[now.kind] == 1) {
			t.walls.outdateAll()
		}
	}
}

func buildingOf(def navmesh.ObstacleDef) building {
	low, high := geom.Ring(def.Polygon).Bounds()
	b := building{digest: uint64(def.Keys)<<16 | uint64(def.Kind)<<8, box: Box{unit.SpotOf(low), unit.SpotOf(high)}, kind: def.Kind}
	for _, corner := range def.Polygon {
		b.digest = geom.Scramble((b.digest + 1) ^ geom.FromVec(corner).Key())
	}
	return b
}

// Cover blocks the ground under some units until Uncover. The sides of each one's octagon are at 0.954 of
// its radius: that leaves no gap open which the overlap allowed between units would not let a unit through.
func (t *Terrain) Cover(traits *unit.Traits, discs []nearby.Disc) {
	const corners = 8
	t.corners, t.octagons = slab.Resized(t.corners, corners*len(discs)), t.octagons[:0]
	for i, disc := range discs {
		long := max(int64(disc.Radius)*977/1024, 4)
		first, second := geom.Point{X: long, Y: -long * 424 / 1024}, geom.Point{X: long, Y: long * 424 / 1024}
		ring := t.corners[corners*i : corners*i]
		for range corners / 2 {
			ring = append(ring, unit.IntoWorld(disc.Centre().Add(first)), unit.IntoWorld(disc.Centre().Add(second)))
			first, second = first.Perp(), second.Perp()
		}
		t.octagons = append(t.octagons, ring)
	}
	t.covered = t.For(traits)
	t.covered.Cover(t.octagons...)
}

// Uncover undoes every Cover, of which all were for one kind of unit.
func (t *Terrain) Uncover() {
	t.covered.Uncover()
	t.covered = nil
}

// IsCovered reports whether there has been a Cover since the last Uncover.
func (t *Terrain) IsCovered() bool { return t.covered != nil }
