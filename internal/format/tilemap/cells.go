package tilemap

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/navmesh"
)

// Span is a rectangle of cells, without its right column and bottom row.
type Span struct{ Left, Top, Right, Bottom int }

// MergeCells covers the cells that are set with few rectangles, and clears them.
func MergeCells(set []bool, width int) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for start := range set {
			if !set[start] {
				continue
			}
			span := Span{Left: start % width, Top: start / width, Right: start % width, Bottom: start / width}
			for span.Right < width && set[span.Top*width+span.Right] {
				span.Right++
			}
			for ; span.Bottom*width < len(set); span.Bottom++ {
				row := set[span.Bottom*width:][span.Left:span.Right]
				if slices.Contains(row, false) {
					break
				}
				clear(row)
			}
			if !yield(span) {
				return
			}
		}
	}
}

// Blocked stands for an obstacle among the kinds of cells, where 0 is nothing.
const Blocked = navmesh.MaxKind + 1

// MergeKinds is MergeCells for each kind in turn. It yields kind 0 for the cells that are [Blocked].
func MergeKinds(cells []navmesh.Kind, width int) iter.Seq2[navmesh.Kind, Span] {
	return func(yield func(navmesh.Kind, Span) bool) {
		var present [Blocked + 1]bool
		for _, kind := range cells {
			present[kind] = true
		}
		set := make([]bool, len(cells))
		for kind := navmesh.Kind(1); kind <= Blocked; kind++ {
			if !present[kind] {
				continue
			}
			for i := range cells {
				set[i] = cells[i] == kind
			}
			for span := range MergeCells(set, width) {
				if !yield(kind%Blocked, span) {
					return
				}
			}
		}
	}
}
