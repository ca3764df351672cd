package rooms

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/heap"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// firstRoomTries bounds the attempts at the first room. A mirrored one that takes cells on
	// the axis can end one short of an exact size, so the later half of the tries take none.
	firstRoomTries = 16
	// armSamples is how many sites an arm compares. With fewer, arms run into each other.
	armSamples = 6
	// mostDraws bounds the search for samples among sites, many of which have been built on.
	mostDraws = 32
	// armLength is the mean number of rooms between forks. Without forks a level is one snake.
	armLength = 4
	// elbowRoom is how far a room makes its surroundings crowded, in widths of a room.
	elbowRoom = 3
)

// A layout places rooms on the board, each against an earlier one.
type layout struct {
	grower
	clusters []*cluster
	width    fixmath.Num // of a typical room

	sites     []side                      // the walls of original rooms, where another may start
	nearest   heap.Heap[int]              // untried sites, by remoteness
	tip       []side                      // the sites of the room that last extended an arm
	districts map[[2]int64][]fixmath.Vec2 // the hearts of rooms, in squares as wide as elbowRoom
}

func newLayout(o Options, rand fixmath.Rand) *layout {
	return &layout{
		grower: grower{
			board:   newBoard(&o),
			options: &o,
			rand:    &rand,
			reach:   fixmath.Int(navmesh.MaxCoordinate).Div(o.CellSize).Sub(two),
			corners: map[fixmath.Vec2]int{},
		},
		width:     tilings[o.Grid].cellArea.Mul(fixmath.Ratio(o.MinCells+o.MaxCells, 2)).Sqrt(),
		districts: map[[2]int64][]fixmath.Vec2{},
	}
}

// spread places all the rooms.
func (l *layout) spread() error {
	if err := l.placeFirst(); err != nil {
		return err
	}
	l.tip = l.sites
	for len(l.clusters) < l.options.Rooms {
		if !l.sprawl() && !l.fillMiddle() {
			return refuseCount("Rooms", l.options.Rooms, fmt.Sprintf(
				"do not fit within ±%d with cells of size %v: there was space for %d",
				navmesh.MaxCoordinate, l.options.CellSize, len(l.clusters)))
		}
	}
	return nil
}

func (l *layout) placeFirst() error {
	for try := range firstRoomTries {
		l.pairsOnly = try >= firstRoomTries/2
		if l.place(l.first) {
			return nil
		}
	}
	return refuseCount("MinCells", l.options.MinCells, "is more than the first room could be given")
}

// sprawl may place a room away from the middle. Between the extremes most rooms go just
// anywhere: arms and a packed middle alone would look like a ball with a tail.
func (l *layout) sprawl() bool {
	switch first, second := l.rand.Chance(l.options.Sprawl), l.rand.Chance(l.options.Sprawl); {
	case first && second:
		return l.extendArm()
	case first || second:
		return l.placeApart(l.sites, 1)
	default:
		return false
	}
}

// fillMiddle places a room as near the origin as there is space.
func (l *layout) fillMiddle() bool {
	for len(l.nearest) > 0 {
		if site := l.sites[l.nearest.Pop(cmp.Less).Value]; l.isOpen(site) && l.place(l.beyond(site)) {
			return true
		}
	}
	return false
}

// extendArm places a room at the least crowded of a few sites: those of the last such
// room, or at a fork those of any.
func (l *layout) extendArm() bool {
	listed := len(l.sites)
	continued := l.rand.IntN(armLength) != 0 && l.placeApart(l.tip, armSamples)
	if !continued && !l.placeApart(l.sites, armSamples) {
		return false
	}
	l.tip = l.sites[listed:]
	return true
}

// placeApart places a room at the least crowded of some sites drawn at random.
func (l *layout) placeApart(sites []side, samples int) bool {
	var best side
	lowest := fixmath.MaxNum()
	for draws := 0; draws < mostDraws && samples > 0 && len(sites) > 0; draws++ {
		site := sites[l.rand.IntN(len(sites))]
		if !l.isOpen(site) {
			continue
		}
		samples--
		if crowding := l.crowding(l.beyond(site).centre); crowding.Less(lowest) {
			best, lowest = site, crowding
		}
	}
	return best.cell != nil && l.place(l.beyond(best))
}

func (l *layout) isOpen(site side) bool {
	seed := l.beyond(site)
	return !seed.shape.filler && l.isFree(seed, false)
}

// place grows a room from a seed, with its twin if it has one.
func (l *layout) place(seed *cell) bool {
	room := &cluster{index: len(l.clusters)}
	room.twin = room
	if l.symmetry != NoSymmetry && (room.index > 0 || !l.options.hasMiddleRoom()) {
		room.twin = &cluster{index: room.index + 1, twin: room}
	}
	if !l.grow(room, seed) {
		return false
	}
	room.heart = l.findHeart()
	l.record(room)
	if room.twin != room {
		room.twin.heart = l.symmetry.Image(room.heart)
		l.record(room.twin)
	}
	for wall := range room.walls() {
		if l.isOpen(wall) {
			l.nearest.Push(uint64(l.remoteness(wall.middle()).Raw()), len(l.sites), cmp.Less)
			l.sites = append(l.sites, wall)
		}
	}
	return true
}

// remoteness orders the sites for filling. Without its random term every compact level would
// be the same blob. A mirrored level grows twice as wide as tall, or its bases would often
// lie back to back on the axis.
func (l *layout) remoteness(p fixmath.Vec2) fixmath.Num {
	if l.symmetry == Mirror {
		p.Y = p.Y.Mul(two)
	}
	return p.Length().Add(l.rand.Num().Mul(l.width))
}

func (l *layout) record(room *cluster) {
	l.clusters = append(l.clusters, room)
	district := l.district(room.heart)
	l.districts[district] = append(l.districts[district], room.heart)
}

func (l *layout) district(p fixmath.Vec2) [2]int64 {
	p = p.Div(l.width.Mul(fixmath.Int(elbowRoom)))
	return [2]int64{p.X.Floor(), p.Y.Floor()}
}

// crowding sums the rooms near a point, the nearer the heavier.
func (l *layout) crowding(p fixmath.Vec2) fixmath.Num {
	var sum fixmath.Num
	radius, home := l.width.Mul(fixmath.Int(elbowRoom)), l.district(p)
	for i := range int64(9) {
		for _, heart := range l.districts[[2]int64{home[0] + i%3 - 1, home[1] + i/3 - 1}] {
			sum = sum.Add(radius.Mul(radius).Sub(heart.DistanceSq(p)).Max(fixmath.Num{}))
		}
	}
	return sum
}
