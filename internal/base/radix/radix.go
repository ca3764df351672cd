// Package radix sorts by integer keys in linear time.
package radix

// Entry is a key and the index of whatever it belongs to.
type Entry struct {
	Key   uint64
	Index int32
}

// shortList is the length up to which insertion beats clearing and summing the buckets.
const shortList = 48

// Sorter holds the scratch of Sort. Its zero value works.
type Sorter struct{ spare []Entry }

// Sort orders entries by key. Those with equal keys keep their order.
func (s *Sorter) Sort(entries []Entry) {
	if len(entries) <= shortList {
		insertionSort(entries)
		return
	}
	if len(s.spare) < len(entries) {
		s.spare = make([]Entry, cap(entries))
	}
	var varying uint64
	for _, entry := range entries {
		varying |= entry.Key ^ entries[0].Key
	}
	from, to := entries, s.spare[:len(entries)]
	for shift := uint(0); varying>>shift != 0; shift++ {
		if varying>>shift&1 != 0 {
			distribute(to, from, shift)
			from, to = to, from
			shift += 7
		}
	}
	copy(entries, from)
}

// distribute copies from to to, ordered by the eight bits that start at shift.
func distribute(to, from []Entry, shift uint) {
	shift &= 63
	var next [256]int32
	for _, entry := range from {
		next[uint8(entry.Key>>shift)]++
	}
	var total int32
	for digit, count := range &next {
		next[digit] = total
		total += count
	}
	for _, entry := range from {
		digit := uint8(entry.Key >> shift)
		to[next[digit]] = entry
		next[digit]++
	}
}

func insertionSort(entries []Entry) {
	for i, entry := range entries {
		for ; i > 0 && entries[i-1].Key > entry.Key; i-- {
			entries[i] = entries[i-1]
		}
		entries[i] = entry
	}
}
