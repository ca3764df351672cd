package land

import (
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/priced"
)

// graph is a profile's graph under the paint of the moment. Like a view, it catches up when it is asked for.
type graph struct {
	current  atomic.Bool
	renewing sync.Mutex
	graph    *priced.Graph
	coated   bool
	changes  []geom.Segment // the diagonals of boxes
}

// mostChanges is how far a graph may fall behind before it is dropped.
const mostChanges = 1024

func diagonal(ring []geom.Point) geom.Segment {
	box := geom.Segment{A: ring[0], B: ring[0]}
	for _, p := range ring {
		box.A, box.B = box.A.Min(p), box.B.Max(p)
	}
	return box
}

func (g *graph) outdate(ring []geom.Point) {
	g.current.Store(false)
	if g.graph == nil || len(g.changes) == mostChanges {
		g.graph, g.changes = nil, g.changes[:0]
		return
	}
	g.changes = append(g.changes, diagonal(ring))
}

// Graph returns a profile's graph, which is valid until the next edit.
func (l *Land) Graph(profile uint8) *priced.Graph {
	p := &l.profiles[profile]
	if p.Cares&l.painted == 0 {
		return p.graph()
	}
	g := &l.graphs[profile]
	if !g.current.Load() {
		g.renew(l, p)
	}
	return g.graph
}

func (g *graph) renew(l *Land, p *profile) {
	g.renewing.Lock()
	defer g.renewing.Unlock()
	if g.current.Load() {
		return
	}
	view := p.class.baked
	if (p.class.closed|p.class.opens)&l.painted != 0 {
		view = l.view(key{class: p.class, unbuilt: true})
	}
	// The two kinds of base round a crossing differently, and a graph must not show which came first.
	if g.graph == nil || g.coated != view.coated {
		g.graph, g.coated, g.changes = p.graph().Fork(), view.coated, g.changes[:0]
		for _, patch := range l.patches {
			if patch.Kind != 0 && p.Cares>>patch.Kind&1 != 0 {
				g.changes = append(g.changes, diagonal(patch.Ring))
			}
		}
	}
	for _, box := range g.changes {
		g.graph.Outdate(view.Mesh, box.A, box.B)
	}
	g.graph.Renew(priced.Terrain{Mesh: view.Mesh, Paint: l.paint, Profile: &p.Profile, Kinds: l.allKinds()})
	g.changes = g.changes[:0]
	g.current.Store(true)
}
