package route

import "github.com/fixnav/fixnav/internal/base/slab"

// buckets sorts rows by their groups, and keeps both in the order in which they came.
type buckets struct {
	// of holds each group's bucket, plus one.
	of      []int32
	list    []bucket
	entries []entry
	rows    []int32
}

type bucket struct{ group, first, last int32 }

type entry struct{ row, next int32 }

func (b *buckets) open(groups int) {
	for _, used := range b.list {
		b.of[used.group] = 0
	}
	b.of, b.list, b.entries = slab.Grown(b.of, groups), b.list[:0], b.entries[:0]
}

func (b *buckets) add(group, row int32) {
	place := int32(len(b.entries))
	b.entries = append(b.entries, entry{row, -1})
	if b.of[group] == 0 {
		b.list = append(b.list, bucket{group, place, place})
		b.of[group] = int32(len(b.list))
		return
	}
	own := &b.list[b.of[group]-1]
	b.entries[own.last].next, own.last = place, place
}

func (b *buckets) len() int { return len(b.list) }

// members returns a bucket's rows, which are valid until the next call.
func (b *buckets) members(bucket int) []int32 {
	b.rows = b.rows[:0]
	for place := b.list[bucket].first; place >= 0; place = b.entries[place].next {
		b.rows = append(b.rows, b.entries[place].row)
	}
	return b.rows
}
