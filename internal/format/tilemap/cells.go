package tilemap

import (
	"iter"
	"slices"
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
