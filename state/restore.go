package state

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Restore sets the state to that of a snapshot, reusing the memory of the slices that it has.
// It keeps no reference to the snapshot. An error wraps [ErrTruncated], [ErrDamaged],
// [ErrNewer], [ErrMismatch] or [ErrInvalid], and leaves the state as it was.
func (d *Description) Restore(snapshot []byte) error {
	defer clear(d.sections[:cap(d.sections)])
	sections, upgrades, err := d.open(snapshot)
	if err != nil {
		return err
	}
	if err := d.validate(sections); err != nil {
		return err
	}
	if err := d.loadChecked(sections, upgrades); err != nil {
		return err
	}
	for _, restored := range d.onRestore {
		restored()
	}
	return nil
}

// open returns a section for each described field. If the snapshot has another layout,
// it also returns what must run once they are loaded.
func (d *Description) open(snapshot []byte) (sections []section, upgrades []func() error, err error) {
	encodedLayout, body, err := unseal(snapshot)
	if err != nil {
		return nil, nil, err
	}
	if bytes.Equal(encodedLayout, d.encodedLayout) {
		sections, err = d.split(d.sections[:0], body)
		return sections, nil, err
	}
	old, err := readParts(encodedLayout, body)
	if err != nil {
		return nil, nil, err
	}
	return d.migrate(&old)
}

// validate makes the checks that need no help from the state's owner.
func (d *Description) validate(sections []section) error {
	for i, s := range sections {
		f, b := &d.fields[i], d.bindings[i]
		if f.form == formRequired {
			d.scratch = b.appendPayload(d.scratch[:0], s.counts, b.packing)
			if got, want := binary.LittleEndian.Uint64(s.payload), binary.LittleEndian.Uint64(d.scratch); got != want {
				return refuse(ErrMismatch, "its %s is %d, not %d", f.name(), got, want)
			}
		}
		if rows := sections[b.leader].rows; s.rows != rows {
			return refuse(ErrInvalid, "%s has %d rows, but %s has %d", f.name(), s.rows, d.fields[b.leader].name(), rows)
		}
		if !b.packing.validBools(s.values()) {
			return refuse(ErrInvalid, "%s has a bool that is neither true nor false", f.name())
		}
	}
	return nil
}

// loadChecked loads the sections where the owners' upgrades and checks can see them, and takes them back if one fails.
func (d *Description) loadChecked(sections []section, upgrades []func() error) error {
	steps := d.checks
	if len(upgrades) > 0 {
		steps = slices.Concat(upgrades, d.checks)
	}
	if len(steps) > 0 {
		d.scratch = d.appendBody(d.scratch[:0])
	}
	d.load(sections)
	for _, step := range steps {
		if err := step(); err != nil {
			former, _ := d.split(d.sections[:0], d.scratch) // appendBody wrote it, so it splits
			d.load(former)
			return refuse(ErrInvalid, "%w", err)
		}
	}
	return nil
}

func (d *Description) load(sections []section) {
	for i, b := range d.bindings {
		b.load(sections[i], b.packing)
	}
}
