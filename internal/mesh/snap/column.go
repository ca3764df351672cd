package snap

import "github.com/fixnav/fixnav/internal/base/geom"

// A slot is a place in a column. The zero slot lies below the first and above the last.
type slot int32

// A column lists the segments that a sweep line cuts, from the bottom up. It is a
// treap for searching, threaded with a ring for stepping.
type column struct {
	nodes      []columnNode
	root, free slot
	inserted   uint64
}

type columnNode struct {
	segment      geom.Segment // runs from left to right
	item         int32
	priority     uint32
	parent       slot
	children     [2]slot
	below, above slot
}

func (c *column) reset() { *c = column{nodes: append(c.nodes[:0], columnNode{})} }

// under returns the highest slot whose segment passes below p, or through p
// and no more steeply than heading.
func (c *column) under(p, heading geom.Point) slot {
	var found slot
	for at := c.root; at != 0; {
		node := &c.nodes[at]
		run := node.segment.B.Sub(node.segment.A)
		side := run.Cross(p.Sub(node.segment.A))
		if side == 0 {
			side = run.Cross(heading)
		}
		if side >= 0 {
			found, at = at, node.children[1]
		} else {
			at = node.children[0]
		}
	}
	return found
}

// insert puts a segment directly above a slot.
func (c *column) insert(below slot, segment geom.Segment, item int32) slot {
	at := c.free
	if at == 0 {
		at = slot(len(c.nodes))
		c.nodes = append(c.nodes, columnNode{})
	}
	node, above := &c.nodes[at], c.nodes[below].above
	c.free = node.above
	c.inserted++
	*node = columnNode{segment: segment, item: item, priority: uint32(geom.Scramble(c.inserted)), below: below, above: above}
	c.nodes[below].above, c.nodes[above].below = at, at
	switch {
	case c.root == 0:
		c.root = at
	case below != 0 && c.nodes[below].children[1] == 0:
		node.parent, c.nodes[below].children[1] = below, at
	default:
		node.parent, c.nodes[above].children[0] = above, at
	}
	for node.parent != 0 && c.nodes[node.parent].priority < node.priority {
		c.raise(at)
	}
	return at
}

func (c *column) remove(at slot) {
	node := &c.nodes[at]
	for node.children[0] != 0 && node.children[1] != 0 {
		child := node.children[0]
		if c.nodes[child].priority < c.nodes[node.children[1]].priority {
			child = node.children[1]
		}
		c.raise(child)
	}
	c.replace(at, node.children[0]|node.children[1])
	c.nodes[node.below].above, c.nodes[node.above].below = node.above, node.below
	node.above, c.free = c.free, at
}

// raise rotates a node above its parent.
func (c *column) raise(at slot) {
	node := &c.nodes[at]
	parent, side := node.parent, 0
	if c.nodes[parent].children[1] == at {
		side = 1
	}
	c.replace(parent, at)
	inner := node.children[1-side]
	c.nodes[parent].children[side], c.nodes[inner].parent = inner, parent
	node.children[1-side], c.nodes[parent].parent = parent, at
}

// replace hangs heir where old hangs in the tree.
func (c *column) replace(old, heir slot) {
	parent := c.nodes[old].parent
	c.nodes[heir].parent = parent
	switch {
	case parent == 0:
		c.root = heir
	case c.nodes[parent].children[0] == old:
		c.nodes[parent].children[0] = heir
	default:
		c.nodes[parent].children[1] = heir
	}
}
