// Package land is the ground as each agent finds it.
//
// What is closed to an agent is walls. So each set of closed kinds and opened gates has a View, an
// ordinary triangulation, on which every search and probe works unchanged. Views are caches: one is
// made when an agent first asks for it, and catches up with the edits when it is next asked for.
package land

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/mesh/snap"
	"github.com/fixnav/fixnav/internal/path/priced"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Level is what never changes: floors, walls, the level's own paint and the profiles.
type Level struct {
	// Low and High are the corners of the box round the floors less the obstacles.
	Low, High geom.Point

	bare     *ground.Base
	bareView func() *View
	areas    []Patch
	paint    *paint.Map // nil if there are no areas
	kinds    paint.Kinds
	across   int // tiles of a graph, at most
	profiles []profile
	digest   uint64
}

type profile struct {
	paint.Profile
	class *class
	graph func() *priced.Graph
}

// class is what profiles with the same walls share.
type class struct {
	closed paint.Kinds
	// opens are the open kinds that lie above a closed one, as a bridge does.
	opens paint.Kinds
	// baked has the level's closed ground as walls of its base, where no coat can open it.
	baked *View
	// contested are the kinds that, painted at run time, would have to get above or below the level's own paint.
	contested paint.Kinds
}

// NewLevel prepares a level for the given profiles, of which there is at least one. It keeps the areas.
func NewLevel(floors, obstacles [][]geom.Point, areas []Patch, profiles []paint.Profile) (*Level, error) {
	bare, err := ground.Build(floors, obstacles)
	if err != nil {
		return nil, err
	}
	l := &Level{bare: bare, areas: areas}
	l.bareView = sync.OnceValue(func() *View { return fixedView(l.bare) })
	l.Low, l.High = bounds(l.bare.Mesh)
	if err := l.applyAreas(slices.Concat(floors, obstacles)); err != nil {
		return nil, err
	}
	l.profiles = make([]profile, len(profiles))
	for i := range profiles {
		p := &l.profiles[i]
		p.Profile, p.class = profiles[i], l.classOf(&profiles[i], l.profiles[:i])
		p.graph = sync.OnceValue(func() *priced.Graph {
			terrain := priced.Terrain{Mesh: p.class.baked.Mesh, Paint: l.paint, Profile: &p.Profile, Kinds: l.kinds}
			return priced.NewGraph(terrain, paint.NewGrid(l.Low, l.High, l.across))
		})
		if least, most := p.PriceRange(l.kinds); least != most {
			p.graph()
		}
		l.digest += digestProfile(i, &p.Profile)
	}
	return l, nil
}

// Profiles returns the number of profiles.
func (l *Level) Profiles() int { return len(l.profiles) }

// bounds returns the box round a freshly built mesh's vertices, which but for the frame's are all on walls.
func bounds(m *cdt.Mesh) (low, high geom.Point) {
	first := true
	for v := range m.Spots {
		p := m.Point(cdt.Vertex(v))
		if !p.InWorld() {
			continue
		}
		if first {
			low, high, first = p, p, false
		}
		low, high = low.Min(p), high.Max(p)
	}
	return low, high
}

const (
	// leastAcross and mostAcross bound the tiles along a level's longer side.
	leastAcross, mostAcross = 48, 512
	// cornersPerTile is the mean that the tiles aim for. More make a graph slow to build, and fewer slow to search.
	cornersPerTile = 4
)

func (l *Level) applyAreas(walls [][]geom.Point) error {
	var rings [paint.KindCount][][]geom.Point
	for _, area := range l.areas {
		rings[area.Kind], l.kinds = append(rings[area.Kind], area.Ring), l.kinds|1<<area.Kind
		l.digest += area.digest()
	}
	if len(l.areas) > 0 { // closed kinds are rounded together with the walls, by edits, which refuse no tangle
		if _, _, err := snap.Boundary(walls, slices.Concat(rings[:]...)); err != nil {
			return err
		}
	}
	var coats []*paint.Coat
	corners := len(l.bare.Mesh.Spots)
	for kind, list := range rings {
		if len(list) == 0 {
			continue
		}
		coat, err := paint.NewCoat(uint8(kind), list...)
		if err != nil {
			return err
		}
		coats, corners = append(coats, coat), corners+coat.BorderCount()
	}
	l.across = int(min(max(wide.Sqrt(uint64(corners/cornersPerTile)), leastAcross), mostAcross))
	if len(coats) == 0 {
		return nil
	}
	painted := l.blankMap()
	for _, coat := range coats {
		painted.Apply(coat)
	}
	l.paint = painted.Clone()
	return nil
}

func (l *Level) blankMap() *paint.Map { return paint.NewMap(paint.NewGrid(l.Low, l.High, 4*l.across)) }

// above returns the kinds that are higher than the lowest of some.
func above(kinds paint.Kinds) paint.Kinds { return kinds ^ -kinds }

// below returns the kinds that are lower than the highest of some.
func below(kinds paint.Kinds) paint.Kinds { return 1<<bits.Len32(uint32(kinds>>1)) - 1 }

func (l *Level) classOf(p *paint.Profile, earlier []profile) *class {
	c := &class{closed: p.Closed, opens: p.Cares &^ p.Closed & above(p.Closed)}
	if i := slices.IndexFunc(earlier, func(e profile) bool { return e.class.closed == c.closed && e.class.opens == c.opens }); i >= 0 {
		return earlier[i].class
	}
	shut := c.closed & (l.kinds | 1)
	c.contested = c.opens&above(shut) | c.closed&below(c.opens&l.kinds)
	if shut == 0 {
		c.baked = l.bareView()
		return c
	}
	coated := l.coatedLayer(c)
	coated.Flush()
	c.baked = fixedView(ground.Bake(coated.Mesh))
	return c
}

// The ids of rings in a ground.Layer. Those of patches are their slots.
const (
	firstArea     = 1 << 32
	firstSupposed = 2 << 32
)

// coatedLayer returns a layer of the bare level, with the areas that matter to a class as its pending coats.
func (l *Level) coatedLayer(c *class) *ground.Layer {
	layer := l.bare.NewLayer()
	if c.closed&1 != 0 {
		const edge = geom.Limit - 1
		c.coat(layer, firstSupposed-1, &Patch{Ring: []geom.Point{{X: -edge, Y: -edge}, {X: edge, Y: -edge}, {X: edge, Y: edge}, {X: -edge, Y: edge}}})
	}
	for i := range l.areas {
		if c.heeds(l.areas[i].Kind) {
			c.coat(layer, firstArea+uint64(i), &l.areas[i])
		}
	}
	return layer
}

func (c *class) heeds(kind uint8) bool { return (c.closed|c.opens)>>kind&1 != 0 }

func (c *class) coat(layer *ground.Layer, id uint64, p *Patch) {
	layer.Coat(id, p.Ring, p.Kind+1, c.closed>>p.Kind&1 != 0)
}

func fixedView(base *ground.Base) *View {
	v := &View{Mesh: base.Mesh, base: base}
	v.index.current.Store(search.NewIndex(base.Mesh))
	return v
}

// digestProfile is zero for a first profile that cares about nothing, which every level has.
func digestProfile(number int, p *paint.Profile) uint64 {
	if number == 0 && p.Cares == 1 && p.Closed == 0 && p.Speeds[0] == geom.One && p.Prices[0] == geom.One {
		return 0
	}
	digest := Digest(uint64(number), uint64(p.Cares), uint64(p.Closed))
	for kind := range paint.KindCount {
		digest = Digest(digest, uint64(p.Speeds[kind]), uint64(p.Prices[kind]))
	}
	return digest
}

// Digest hashes some values in order.
func Digest(values ...uint64) (digest uint64) {
	for _, value := range values {
		digest = geom.Scramble(digest + value + 0x9e3779b97f4a7c15)
	}
	return digest
}
