package rooms

import "github.com/fixnav/fixnav/fixmath"

// A queue is a binary heap of indices: the lowest cost first, then the lowest index.
type queue []entry

type entry struct {
	cost  fixmath.Num
	index int
}

func (e entry) before(other entry) bool {
	return e.cost.Less(other.cost) || e.cost == other.cost && e.index < other.index
}

func (q *queue) push(e entry) {
	*q = append(*q, e)
	q.raise(len(*q)-1, e)
}

// raise puts an entry in the hole, or as far above it as it belongs.
func (q *queue) raise(hole int, e entry) {
	heap := *q
	for hole > 0 && e.before(heap[(hole-1)/2]) {
		heap[hole], hole = heap[(hole-1)/2], (hole-1)/2
	}
	heap[hole] = e
}

func (q *queue) pop() entry {
	heap, size := *q, len(*q)-1
	first, hole := heap[0], 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		heap[hole], hole = heap[child], child
	}
	q.raise(hole, heap[size])
	*q = heap[:size]
	return first
}
