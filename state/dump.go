package state

import (
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
)

// Field is one scalar of a snapshot, or the length of a slice, a table or a list.
type Field struct {
	// Path is such as "units[22].position.x" or "len(units)".
	Path string `json:"path"`
	// Value is exact: fields are equal if and only if their values are.
	Value string `json:"value"`
}

// String returns the field as "path = value".
func (f Field) String() string { return f.Path + " = " + f.Value }

// Dump lists the fields of a snapshot in the order they were described, a table row by row.
// It needs no description, and fails as [Description.Restore] does on bytes that are not whole.
func Dump(snapshot []byte) ([]Field, error) {
	c, err := read(snapshot)
	if err != nil {
		return nil, err
	}
	var out dumper
	for _, columns := range c.tables() {
		if first := &c.fields[columns[0]]; first.hasRows() {
			out.table(&c, columns)
		} else {
			out.value(first.name(), &first.shape, c.sections[columns[0]].payload)
		}
	}
	return out, nil
}

// tables returns the indices of the fields, with the columns of a table together.
func (l *layout) tables() [][]int {
	var tables [][]int
	tableAt := map[string]int{}
	for i := range l.fields {
		f := &l.fields[i]
		if at, found := tableAt[f.path]; found && f.hasRows() {
			tables[at] = append(tables[at], i)
			continue
		}
		if f.hasRows() {
			tableAt[f.path] = len(tables)
		}
		tables = append(tables, []int{i})
	}
	return tables
}

type dumper []Field

func (d *dumper) table(c *contents, columns []int) {
	path, rows := c.fields[columns[0]].path, 0
	unread := make([][]byte, len(columns))
	for i, column := range columns {
		rows, unread[i] = max(rows, c.sections[column].rows), c.sections[column].values()
	}
	d.length(path, rows)
	for row := range rows {
		for i, column := range columns {
			f, s := &c.fields[column], c.sections[column]
			switch cell := join(indexed(path, row), f.column); {
			case row >= s.rows: // a short column, which is worth seeing in a dump
			case f.form == formPool:
				d.length(cell, int(s.listLength(row)))
				unread[i] = d.list(cell, &f.shape, int(s.listLength(row)), unread[i])
			default:
				unread[i] = d.value(cell, &f.shape, unread[i])
			}
		}
	}
}

func (d *dumper) length(path string, length int) {
	*d = append(*d, Field{"len(" + path + ")", strconv.Itoa(length)})
}

func (d *dumper) list(path string, element *shape, length int, packed []byte) (rest []byte) {
	for i := range length {
		packed = d.value(indexed(path, i), element, packed)
	}
	return packed
}

func (d *dumper) value(path string, s *shape, packed []byte) (rest []byte) {
	switch s.kind {
	case kindArray:
		return d.list(path, &s.members[0].shape, s.length, packed)
	case kindStruct:
		for i := range s.members {
			packed = d.value(join(path, s.members[i].name), &s.members[i].shape, packed)
		}
		return packed
	default:
		*d = append(*d, Field{path, formatScalar(s.kind, packed[:s.size])})
		return packed[s.size:]
	}
}

func formatScalar(k kind, packed []byte) string {
	var bits uint64
	for i, b := range packed {
		bits |= uint64(b) << (8 * i)
	}
	switch unused := 64 - 8*len(packed); {
	case k == kindNum:
		return fixmath.FromRaw(int64(bits)).String()
	case k == kindBool && bits <= 1:
		return strconv.FormatBool(bits == 1)
	case kindInt8 <= k && k <= kindInt64:
		return strconv.FormatInt(int64(bits)<<unused>>unused, 10)
	}
	return strconv.FormatUint(bits, 10)
}

func indexed(path string, index int) string { return path + "[" + strconv.Itoa(index) + "]" }
