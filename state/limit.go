package state

import (
	"fmt"
	"math"
)

// Limit is the most that a part of the state is expected to hold. It is for sizing buffers,
// and nothing fails when the state outgrows it.
type Limit struct {
	// Path names a slice or a table, such as "world.units", whose rows are counted; or
	// a pool, such as "world.units.path", whose items are counted over all its rows.
	Path string
	Max  int
}

// MaxSize returns the size of the largest snapshot of a state within the limits. A part without
// a limit counts at its present size, so with no limits it is the size of a snapshot taken now.
func (d *Description) MaxSize(limits ...Limit) (int, error) {
	_, size, err := d.plan(limits)
	return size, err
}

// Reserve grows the described slices and pools, and the description's own buffers, so that
// nothing is allocated to hash or restore a state within the limits.
func (d *Description) Reserve(limits ...Limit) error {
	room, size, err := d.plan(limits)
	if err != nil {
		return err
	}
	for i, b := range d.bindings {
		b.reserve(room[i])
	}
	d.scratch = withRoom(d.scratch, size)
	return nil
}

// plan returns the counts of each field at the limits, and the size of their snapshot.
func (d *Description) plan(limits []Limit) (room []counts, size int, err error) {
	room = make([]counts, len(d.fields))
	for i, b := range d.bindings {
		room[i] = b.count()
	}
	for _, limit := range limits {
		if limit.Max < 0 || limit.Max > math.MaxInt32 {
			return nil, 0, fmt.Errorf("state: the limit of %d on %q is out of range", limit.Max, limit.Path)
		}
		if !d.apply(limit, room) {
			return nil, 0, fmt.Errorf("state: %q is not a slice, a table or a pool", limit.Path)
		}
	}
	total := uint64(headerSize + len(d.encodedLayout) + checksumSize)
	for i, count := range room {
		if total += countsSize + d.fields[i].payloadSize(uint64(count.rows), uint64(count.items)); total > math.MaxInt {
			return nil, 0, fmt.Errorf("state: the limit on %q is more than this machine can address", d.fields[i].name())
		}
	}
	return room, int(total), nil
}

// apply sets the counts that a limit names, and reports whether there were any.
func (d *Description) apply(limit Limit, room []counts) (found bool) {
	for i := range d.fields {
		switch f := &d.fields[i]; {
		case f.form == formColumn && f.path == limit.Path:
			room[i] = counts{limit.Max, limit.Max}
		case f.form == formPool && f.path == limit.Path:
			room[i].rows = limit.Max
		case f.form == formPool && f.name() == limit.Path:
			room[i].items = limit.Max
		default:
			continue
		}
		found = true
	}
	return found
}
