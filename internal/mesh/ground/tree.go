package ground

import (
	"cmp"

	"github.com/fixnav/fixnav/internal/base/geom"
)

// A branch makes an obstacle a node of the tree that finds obstacles by their boxes. The tree
// is a treap in the Hilbert order of the boxes' centres, so each subtree is compact.
type branch struct {
	key, priority uint64
	children      [2]*obstacle
	reach         box // round the whole subtree
}

func newBranch(id uint64, bounds box) branch {
	centre := geom.Point{X: (bounds.low.X + bounds.high.X) / 2, Y: (bounds.low.Y + bounds.high.Y) / 2}
	return branch{key: centre.HilbertKey(), priority: geom.Scramble(id), reach: bounds}
}

func treeOrder(a, b *obstacle) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.id, b.id)) }

// sideOf says under which child of root o belongs.
func (o *obstacle) sideOf(root *obstacle) int {
	if treeOrder(o, root) < 0 {
		return 0
	}
	return 1
}

func (o *obstacle) refit() *obstacle {
	o.reach = o.bounds
	for _, child := range o.children {
		if child != nil {
			o.reach = o.reach.union(child.reach)
		}
	}
	return o
}

// with returns the root of the tree with o added.
func with(root, o *obstacle) *obstacle {
	if root == nil {
		return o
	}
	side := o.sideOf(root)
	child := with(root.children[side], o)
	if child.priority < root.priority {
		root.children[side], root.reach = child, root.reach.union(o.bounds)
		return root
	}
	root.children[side] = child.children[1-side]
	child.children[1-side] = root.refit()
	return child.refit()
}

// without returns the root of the tree with o taken out.
func without(root, o *obstacle) *obstacle {
	if root == o {
		return joined(o.children[0], o.children[1])
	}
	side := o.sideOf(root)
	root.children[side] = without(root.children[side], o)
	return root.refit()
}

func joined(first, second *obstacle) *obstacle {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	case first.priority > second.priority:
		first.children[1] = joined(first.children[1], second)
		return first.refit()
	}
	second.children[0] = joined(first, second.children[0])
	return second.refit()
}

// search calls visit for each obstacle under root whose bounds meet the box.
func search(root *obstacle, within *box, visit func(*obstacle)) {
	for ; root != nil && root.reach.meets(*within); root = root.children[1] {
		if root.bounds.meets(*within) {
			visit(root)
		}
		search(root.children[0], within, visit)
	}
}
