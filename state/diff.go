package state

import (
	"bytes"
	"cmp"
	"fmt"
)

// Difference is a field on which two snapshots disagree. A value is empty
// where its snapshot has no such field.
type Difference struct {
	Path string `json:"path"`
	A    string `json:"a"`
	B    string `json:"b"`
}

// String returns the difference as "path: a != b".
func (d Difference) String() string {
	return d.Path + ": " + cmp.Or(d.A, "absent") + " != " + cmp.Or(d.B, "absent")
}

// Diff returns the fields that differ between two snapshots: first those that a has,
// in the order of [Dump], and then those that only b has.
func Diff(a, b []byte) ([]Difference, error) {
	first, err := read(a)
	if err != nil {
		return nil, fmt.Errorf("first snapshot: %w", err)
	}
	second, err := read(b)
	if err != nil {
		return nil, fmt.Errorf("second snapshot: %w", err)
	}
	return diffDumps(first.dumpAgainst(&second), second.dumpAgainst(&first)), nil
}

// dumpAgainst passes over what another snapshot of the same layout shares, so that
// a large state with few differences costs little more than reading it.
func (c *contents) dumpAgainst(other *contents) []Field {
	if bytes.Equal(c.encode(), other.encode()) {
		return c.dump(other.sections)
	}
	return c.dump(make([]section, len(c.sections)))
}

func diffDumps(fieldsA, fieldsB []Field) []Difference {
	unmatched := make(map[string]string, len(fieldsB))
	for _, f := range fieldsB {
		unmatched[f.Path] = f.Value
	}
	var differences []Difference
	for _, f := range fieldsA {
		if other := unmatched[f.Path]; other != f.Value {
			differences = append(differences, Difference{f.Path, f.Value, other})
		}
		delete(unmatched, f.Path)
	}
	for _, f := range fieldsB {
		if _, found := unmatched[f.Path]; found {
			differences = append(differences, Difference{Path: f.Path, B: f.Value})
		}
	}
	return differences
}
