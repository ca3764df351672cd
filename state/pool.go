package state

// Pool keeps a list of values for each row of a table, such as each unit's waypoints, in one
// block of memory. Only the lists are state: equal lists give equal snapshots and hashes,
// however they came about. The zero value has no rows.
//
// Rows are indexed as a slice is. Goroutines may use At and Drop on different rows at once.
type Pool[T any] struct {
	spans []span
	items []T
	spare []T // where the next compaction moves the items
}

// span is the place of one list, which can grow to room items without moving.
type span struct{ start, length, room uint32 }

// Len returns the number of rows.
func (p *Pool[T]) Len() int { return len(p.spans) }

// Items returns the total length of the lists. It visits every row.
func (p *Pool[T]) Items() int {
	var total uint32
	for _, list := range p.spans {
		total += list.length
	}
	return int(total)
}

// Resize sets the number of rows. New rows have empty lists.
func (p *Pool[T]) Resize(rows int) {
	kept := min(rows, len(p.spans))
	p.spans = withRoom(p.spans, rows)[:rows]
	clear(p.spans[kept:])
}

// Reserve makes room for that many rows, and that many items in all, to be kept and
// rewritten without allocating.
func (p *Pool[T]) Reserve(rows, items int) {
	capacity := roomToCompact(rows, items, roomToGrow(items))
	p.spans, p.items, p.spare = withRoom(p.spans, rows), withRoom(p.items, capacity), withRoom(p.spare, capacity)
}

// At returns a row's list. Its values may be changed in place until the next Set, Append,
// Reserve or restore, any of which can move every list.
func (p *Pool[T]) At(row int) []T {
	list := p.spans[row]
	return p.items[list.start : list.start+list.length : list.start+list.length]
}

// Set makes a row's list a copy of values, which may come from At.
func (p *Pool[T]) Set(row int, values []T) {
	list := &p.spans[row]
	if len(values) > int(list.room) {
		list.length = 0
		p.relocate(row, len(values))
	}
	list.length = uint32(len(values))
	copy(p.At(row), values)
}

// Append adds values, which may come from At, to the end of a row's list.
func (p *Pool[T]) Append(row int, values ...T) {
	list := &p.spans[row]
	kept := int(list.length)
	if length := kept + len(values); length > int(list.room) {
		p.relocate(row, roomToGrow(length))
	}
	list.length += uint32(len(values))
	copy(p.At(row)[kept:], values)
}

// Drop removes the first n values of a row's list, or all of them if it has fewer.
func (p *Pool[T]) Drop(row, n int) {
	list := &p.spans[row]
	dropped := uint32(min(max(n, 0), int(list.length)))
	*list = span{list.start + dropped, list.length - dropped, list.room - dropped}
}

// Swap exchanges the lists of two rows. With Resize, it removes a row from the middle.
func (p *Pool[T]) Swap(i, j int) { p.spans[i], p.spans[j] = p.spans[j], p.spans[i] }

// relocate moves a row's list to the end of the block, with the given room.
// It overwrites nothing that At has returned.
func (p *Pool[T]) relocate(row, room int) {
	if cap(p.items)-len(p.items) < room {
		p.compact(room)
	}
	start := len(p.items)
	p.items = p.items[:start+room]
	copy(p.items[start:], p.At(row))
	p.spans[row].start, p.spans[row].room = uint32(start), uint32(room)
}

// compact packs the lists into the spare block, leaving room for extra items and more.
func (p *Pool[T]) compact(extra int) {
	packed := p.spare[:0]
	if capacity := roomToCompact(p.Len(), p.Items(), extra); cap(packed) < capacity {
		packed = make([]T, 0, max(roomToGrow(capacity), cap(p.items)))
	}
	for row, list := range p.spans {
		start := len(packed)
		packed = append(packed, p.At(row)...)
		p.spans[row] = span{uint32(start), list.length, list.length}
	}
	p.items, p.spare = packed, p.items
}

func roomToGrow(length int) int { return length + length/2 }

// roomToCompact leaves slack in proportion to the cost of compacting, which keeps
// that cost constant for each item written.
func roomToCompact(rows, items, extra int) int { return items + extra + items/2 + rows/4 }
