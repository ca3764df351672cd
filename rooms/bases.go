package rooms

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/heap"
)

// farthestRooms returns the bases without measuring every pair. Each measurement from one room
// bounds how far any other can be from its partner, by the triangle inequality, and the
// search ends when no bound beats the best pair. Measurements alternate between the most
// promising room and the most central one, which gives the tightest bounds.
func (l *Level) farthestRooms() [2]int {
	var bases [2]int
	var longest fixmath.Num
	walks := newWalks(l)
	atMost := slices.Repeat([]fixmath.Num{fixmath.MaxNum()}, len(l.Rooms))
	// remoteness is the distance to the farthest room measured from, and is MaxNum for those rooms.
	remoteness := make([]fixmath.Num, len(l.Rooms))

	for from, turn := 0, 0; ; turn++ {
		distances := walks.distancesFrom(from)
		partner := l.Rooms[from].Twin
		if l.Options.Symmetry == NoSymmetry {
			partner = highest(distances)
		}
		if longest.Less(distances[partner]) {
			bases, longest = [2]int{min(from, partner), max(from, partner)}, distances[partner]
		}
		for room, distance := range distances {
			onward := distances[partner]
			if l.Options.Symmetry != NoSymmetry {
				onward = distances[l.Rooms[room].Twin]
			}
			atMost[room] = atMost[room].Min(distance.Add(onward))
			remoteness[room] = remoteness[room].Max(distance)
		}
		remoteness[from] = fixmath.MaxNum()

		if from = highest(atMost); atMost[from].LessEq(longest) {
			return bases
		}
		if turn%2 == 1 {
			from = slices.Index(remoteness, slices.MinFunc(remoteness, fixmath.Num.Cmp))
		}
	}
}

// highest returns the index of the first largest value.
func highest(values []fixmath.Num) int {
	return slices.Index(values, slices.MaxFunc(values, fixmath.Num.Cmp))
}

// walks is the graph whose nodes are the spawn points and then the doors, with a straight
// leg between any two in the same room.
type walks struct {
	rooms     int
	legs      [][]leg
	distances []fixmath.Num
	open      heap.Heap[int] // nodes, by raw distance
}

type leg struct {
	length fixmath.Num
	to     int
}

func newWalks(l *Level) *walks {
	nodes := len(l.Rooms) + len(l.Doors)
	w := &walks{rooms: len(l.Rooms), legs: make([][]leg, nodes), distances: make([]fixmath.Num, nodes)}
	for i, room := range l.Rooms {
		for j, door := range room.Doors {
			centre := l.Doors[door].Center
			w.join(i, w.rooms+door, room.Spawn.Distance(centre))
			for _, other := range room.Doors[:j] {
				w.join(w.rooms+other, w.rooms+door, l.Doors[other].Center.Distance(centre))
			}
		}
	}
	return w
}

func (w *walks) join(node, other int, length fixmath.Num) {
	w.legs[node] = append(w.legs[node], leg{length, other})
	w.legs[other] = append(w.legs[other], leg{length, node})
}

// distancesFrom returns the distance to every room, by Dijkstra's algorithm. It lasts until the next call.
func (w *walks) distancesFrom(from int) []fixmath.Num {
	for i := range w.distances {
		w.distances[i] = fixmath.MaxNum()
	}
	w.distances[from] = fixmath.Num{}
	w.open.Push(0, from, cmp.Less)
	for len(w.open) > 0 {
		reached := w.open.Pop(cmp.Less)
		sofar := w.distances[reached.Value]
		if reached.Key != uint64(sofar.Raw()) {
			continue
		}
		for _, next := range w.legs[reached.Value] {
			if distance := sofar.Add(next.length); distance.Less(w.distances[next.to]) {
				w.distances[next.to] = distance
				w.open.Push(uint64(distance.Raw()), next.to, cmp.Less)
			}
		}
	}
	return w.distances[:w.rooms]
}
