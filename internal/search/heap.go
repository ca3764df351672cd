package search

// queue is a binary min-heap. Items are numbered in the order of their making, which breaks ties.
type queue []queued

type queued struct {
	key  int64
	item int32
}

// before lets the newer of two equal items go first, so that a search dives along a tie.
func (a queued) before(b queued) bool { return a.key < b.key || a.key == b.key && a.item > b.item }

func (q *queue) push(key int64, item int32) {
	*q = append(*q, queued{})
	heap, added := *q, queued{key, item}
	at := len(heap) - 1
	for ; at > 0 && added.before(heap[(at-1)/2]); at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = added
}

func (q *queue) pop() queued {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	at := 0
	for child := 1; child < len(heap); at, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[at] = heap[child]
	}
	if len(heap) > 0 {
		heap[at] = last
	}
	return first
}
