package state

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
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
	first, second, err := readBoth(a, b)
	if err != nil {
		return nil, err
	}
	return diffDumps(first.dumpAgainst(&second), second.dumpAgainst(&first)), nil
}

// DiffVersions returns the groups whose versions differ between two snapshots, such as "world: 1 != 2".
// The outermost group has the path "the state".
func DiffVersions(a, b []byte) ([]Difference, error) {
	first, second, err := readBoth(a, b)
	if err != nil {
		return nil, err
	}
	return diffDumps(first.dumpVersions(), second.dumpVersions()), nil
}

func readBoth(a, b []byte) (first, second contents, err error) {
	if first, err = read(a); err != nil {
		return first, second, fmt.Errorf("first snapshot: %w", err)
	}
	if second, err = read(b); err != nil {
		return first, second, fmt.Errorf("second snapshot: %w", err)
	}
	return first, second, nil
}

func (l *layout) dumpVersions() []Field {
	fields := make([]Field, len(l.groups))
	for i, g := range l.groups {
		fields[i] = Field{cmp.Or(g.path, "the state"), strconv.FormatUint(uint64(g.version), 10)}
	}
	return fields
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
