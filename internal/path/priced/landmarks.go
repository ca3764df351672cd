package priced

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/heap"
)

const (
	landmarkCount = 16
	// bearingShift makes a bearing's unit 1/64 of a cost's, so that 31 bits hold all but the dearest paths.
	bearingShift = 10
)

// bearings are a node's costs from the landmarks of its piece of ground. A path between two nodes
// costs at least as much as any of their bearings differ.
type bearings [landmarkCount]int32

func toBearing(cost int64) int32 { return int32(min(cost>>bearingShift, math.MaxInt32/2)) }

func (b *bearings) apart(c *bearings) int64 {
	var ahead, behind int32
	for i := 0; i < landmarkCount; i += 4 {
		p, q, r, s := b[i]-c[i], b[i+1]-c[i+1], b[i+2]-c[i+2], b[i+3]-c[i+3]
		ahead, behind = max(ahead, max(p, q), max(r, s)), min(behind, min(p, q), min(r, s))
	}
	return int64(max(ahead, -behind)) << bearingShift
}

// takeBearings gives each piece of ground landmarks, each as far as can be from those before it.
func (g *Graph) takeBearings() {
	g.bearings = make([]bearings, len(g.nodes))
	costs := slices.Repeat([]int64{unreached}, len(g.nodes))
	nearest := slices.Clone(costs)
	var open heap.Heap[struct{}]
	var piece []nodeID
	for first := range nodeID(len(g.nodes)) {
		if nearest[first] != unreached {
			continue
		}
		piece = g.flood(piece[:0], &open, first, costs)
		// Edges are one-way, so a stray node may lead into a piece that has been done.
		isStray := slices.ContainsFunc(piece, func(id nodeID) bool { return nearest[id] != unreached })
		if isStray {
			g.inferBearings(first)
			piece = forget(piece, costs)
			nearest[first] = 0
			continue
		}
		for _, id := range piece {
			nearest[id] = costs[id]
		}
		members := slices.Clone(piece)
		for i := range landmarkCount {
			landmark := slices.MaxFunc(members, func(a, b nodeID) int { return int(min(max(nearest[a]-nearest[b], -1), 1)) })
			piece = g.flood(forget(piece, costs), &open, landmark, costs)
			for _, id := range members {
				g.bearings[id][i], nearest[id] = toBearing(costs[id]), min(nearest[id], costs[id])
			}
		}
		piece = forget(piece, costs)
	}
}

func forget(reached []nodeID, costs []int64) []nodeID {
	for _, id := range reached {
		costs[id] = unreached
	}
	return reached[:0]
}

func (g *Graph) inferBearings(id nodeID) { g.bearings[id] = g.bearingsVia(g.edges[id]) }

// bearingsVia returns the bearings of a point with the given edges.
func (g *Graph) bearingsVia(edges []edge) (via bearings) {
	for i := range via {
		via[i] = math.MaxInt32 / 2
	}
	for _, e := range edges {
		for i, bearing := range &g.bearings[e.to] {
			via[i] = min(via[i], bearing+toBearing(e.cost))
		}
	}
	return via
}

// flood appends the nodes that a source leads to, and sets their costs, which must be unreached.
func (g *Graph) flood(reached []nodeID, open *heap.Heap[struct{}], source nodeID, costs []int64) []nodeID {
	const idBits = 32
	reached, costs[source] = append(reached, source), 0
	for open.Push(uint64(source), struct{}{}, nil); len(*open) > 0; {
		key := open.Pop(nil).Key
		from := nodeID(uint32(key))
		if int32(key>>idBits) != toBearing(costs[from]) {
			continue
		}
		for _, e := range g.edges[from] {
			if cost := costs[from] + e.cost; cost < costs[e.to] {
				if costs[e.to] == unreached {
					reached = append(reached, e.to)
				}
				costs[e.to] = cost
				open.Push(uint64(toBearing(cost))<<idBits|uint64(e.to), struct{}{}, nil)
			}
		}
	}
	return reached
}

// goal is where a search ends.
type goal struct {
	at       geom.Point
	bearings bearings
	haste    int64
}

// estimate returns about the least that the way from a node to the goal can cost, and more with haste.
func (g *Graph) estimate(id nodeID, to *goal) int64 {
	least := crowFlies(g.nodes[id].point(), to.at, g.least)
	if g.bearings != nil {
		least = max(least, g.bearings[id].apart(&to.bearings))
	}
	return least + least*to.haste>>hasteBits
}
