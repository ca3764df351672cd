package search

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// link is the way through a cell from one door to another. Of all its corners it keeps
// those on the two taut paths that join the gates' left ends and their right ends, for
// no path between the gates bends elsewhere. If those two meet, every path follows them:
//
//	o--._                     _.--o
//	|    `-o---o.     .o---o-'    |
//	o--'         `o--'      `--o--o
//	\_ sleeve _/\_ string _/\ tails /
//
// The cell holds the sleeve, the string, the left tail and the right tail in a row. Only
// the sleeve depends on where a path came from. Without a string, it is all there is.
type link struct {
	exit   doorID
	width  int32
	first  int32
	sleeve int32 // each of these is where that part ends
	string int32
	left   int32
	right  int32
	waist  funnel.Side // the side of the sleeve's corner at which the paths meet, if they do
}

// follow carries f through the link.
func (l *link) follow(tree *funnel.Tree, corners []funnel.Corner, f funnel.Funnel) funnel.Funnel {
	for _, c := range corners[l.first:l.sleeve] {
		f = tree.Push(f, c)
	}
	if l.waist == funnel.Neither {
		return f
	}
	f.Apex = f.Left
	if l.waist == funnel.Right {
		f.Apex = f.Right
	}
	for _, c := range corners[l.sleeve:l.string] {
		f.Apex = tree.Extend(f.Apex, c)
	}
	f = funnel.Through(f.Apex)
	for _, c := range corners[l.string:l.left] {
		f.Left = tree.Extend(f.Left, c)
	}
	for _, c := range corners[l.left:l.right] {
		f.Right = tree.Extend(f.Right, c)
	}
	return f
}

// linker is the scratch for building links.
type linker struct {
	climbs      [doorsPerCell][]cdt.Edge
	corridor    []cdt.Edge
	row         []funnel.Corner // the first gate's ends, then the corner that each later edge brings
	tree        funnel.Tree
	left, right []funnel.Corner // the taut paths, with places in row for vertices: a loop meets a vertex twice
	corners     []funnel.Corner
}

// linkDoors builds the links between all the doors of a cell.
func (k *linker) linkDoors(ix *Index, c cellID) {
	doors := ix.doorsOf(c)
	for i := range doors {
		k.climbs[i], _ = ix.appendClimb(k.climbs[i][:0], doors[i].edge.Tri())
	}
	k.corners = k.corners[:0]
	for from := range doors {
		for step := 1; step < len(doors); step++ {
			to := (from + step) % len(doors)
			k.corridor = appendBackwards(ix.mesh, append(k.corridor[:0], k.climbs[from]...), k.climbs[to])
			k.corridor = append(k.corridor, doors[to].edge)
			k.listCorners(ix.mesh, doors[from].edge)
			l := k.appendLink()
			l.exit, l.width = c.door(to), int32(ix.narrowest(k.corridor))
			doors[from].links[step-1] = l
		}
	}
	home := &ix.cells[c]
	if home.borrowed {
		home.corners, home.borrowed = nil, false
	}
	home.corners = append(home.corners[:0], k.corners...)
	for i := range doors {
		doors[i].corners = home.corners
	}
}

func (k *linker) listCorners(m *cdt.Mesh, entry cdt.Edge) {
	corner := func(v cdt.Vertex, side funnel.Side) funnel.Corner {
		return funnel.Corner{Spot: m.Spots[v], Vertex: v, Side: side}
	}
	k.row = append(k.row[:0], corner(m.From(entry), funnel.Left), corner(m.To(entry), funnel.Right))
	for _, exit := range k.corridor {
		if exit == entry.Next() {
			k.row = append(k.row, corner(m.To(exit), funnel.Left))
		} else {
			k.row = append(k.row, corner(m.From(exit), funnel.Right))
		}
		entry = m.Twin(exit)
	}
}

// pull returns the funnel at the last gate of the paths from one end of the first.
func (k *linker) pull(start int) funnel.Funnel {
	numbered := func(i int) funnel.Corner {
		c := k.row[i]
		c.Vertex = cdt.Vertex(i)
		return c
	}
	k.tree.Reset(0)
	f := k.tree.Start(numbered(start))
	for i := range k.row {
		if i != start {
			f = k.tree.Push(f, numbered(i))
		}
	}
	return f
}

func (k *linker) appendLink() link {
	k.left = k.tree.AppendPath(k.left[:0], k.pull(0).Left)
	k.right = k.tree.AppendPath(k.right[:0], k.pull(1).Right)
	l := link{first: int32(len(k.corners))}

	onLeft, onRight, meet := k.meeting()
	if !meet {
		k.appendSleeve(k.left, k.right, len(k.left), len(k.right))
		l.sleeve = int32(len(k.corners))
		l.right = l.sleeve
		return l
	}
	if l.waist = k.left[onLeft].Side; l.waist == funnel.Left {
		k.appendSleeve(k.left[:onLeft+1], k.right[:onRight+1], onLeft+1, onRight)
	} else {
		k.appendSleeve(k.left[:onLeft+1], k.right[:onRight+1], onLeft, onRight+1)
	}
	l.sleeve = int32(len(k.corners))
	left, right := k.left[onLeft+1:], k.right[onRight+1:]
	shared := 0
	for shared < min(len(left), len(right)) && left[shared] == right[shared] {
		shared++
	}
	l.string, l.left, l.right = k.appendAll(left[:shared]), k.appendAll(left[shared:]), k.appendAll(right[shared:])
	return l
}

// meeting returns the places in the two taut paths of the first corner that they share.
// Up to there each keeps to its own side, where corners come in the order of the row.
func (k *linker) meeting() (onLeft, onRight int, ok bool) {
	strays := func(path []funnel.Corner, side funnel.Side) int {
		return slices.IndexFunc(path, func(c funnel.Corner) bool { return c.Side != side })
	}
	if onLeft = strays(k.left, funnel.Left); onLeft >= 0 {
		onRight = slices.Index(k.right, k.left[onLeft])
		if first := strays(k.right, funnel.Right); first < 0 || onRight < first {
			return onLeft, onRight, true
		}
	}
	if onRight = strays(k.right, funnel.Right); onRight >= 0 {
		return slices.Index(k.left, k.right[onRight]), onRight, true
	}
	return 0, 0, false
}

// appendSleeve triangulates the ground between two chains that bulge towards each other,
// as far as the given counts of their corners. It appends the corner that each triangle brings.
func (k *linker) appendSleeve(left, right []funnel.Corner, leftCount, rightCount int) {
	for l, r := 1, 1; l < leftCount || r < rightCount; {
		if r >= rightCount || l < leftCount && leftComesFirst(left[l-1:], right[r-1:]) {
			k.appendAll(left[l : l+1])
			l++
		} else {
			k.appendAll(right[r : r+1])
			r++
		}
	}
}

// leftComesFirst reports whether the triangle on the portal left[0], right[0] can have left[1] for its third corner.
// Where the chains touch, a triangle may be flat.
func leftComesFirst(left, right []funnel.Corner) bool {
	portal := geom.Segment{A: left[0].Point(), B: right[0].Point()}
	nextLeft, nextRight := left[1].Point(), right[1].Point()
	switch {
	case isOn(portal, nextLeft):
		return true
	case isOn(portal, nextRight) || geom.Orient(portal.A, portal.B, nextLeft) <= 0:
		return false
	}
	return geom.Orient(portal.A, portal.B, nextRight) <= 0 || geom.Orient(portal.B, nextRight, nextLeft) > 0 ||
		isOn(geom.Segment{A: portal.B, B: nextRight}, nextLeft)
}

func isOn(s geom.Segment, p geom.Point) bool {
	return geom.Orient(s.A, s.B, p) == 0 && s.A.Sub(p).Dot(s.B.Sub(p)) <= 0
}

func (k *linker) appendAll(numbered []funnel.Corner) (end int32) {
	for _, c := range numbered {
		k.corners = append(k.corners, k.row[c.Vertex])
	}
	return int32(len(k.corners))
}
