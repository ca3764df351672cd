package kernel

import "unsafe"

// Prefetcher asks for the rows of some columns to be brought into the cache, so that other work hides the wait.
// Its zero value has no columns.
type Prefetcher struct {
	columns []column
	rows    int
}

type column struct {
	first unsafe.Pointer
	size  uintptr
}

// Reset drops the columns.
func (p *Prefetcher) Reset() { p.columns, p.rows = p.columns[:0], 0 }

// AddColumn adds a column. Only the rows that all columns have are fetched.
func AddColumn[T any](p *Prefetcher, values []T) {
	const line = 64
	if len(p.columns) == 0 || len(values) < p.rows {
		p.rows = len(values)
	}
	if len(values) == 0 {
		p.columns = append(p.columns, column{})
		return
	}
	first, size := unsafe.Pointer(&values[0]), unsafe.Sizeof(values[0])
	for offset := uintptr(0); offset < size; offset += line {
		p.columns = append(p.columns, column{unsafe.Add(first, offset), size})
	}
	if size&(size-1) != 0 { // a value may end in the next line
		p.columns = append(p.columns, column{unsafe.Add(first, size-1), size})
	}
}

// Fetch asks for a row of each column. It ignores one that there is not.
func (p *Prefetcher) Fetch(row int32) {
	if uint(row) < uint(p.rows) {
		prefetch(p, uintptr(row))
	}
}
