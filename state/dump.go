package state

import (
	"bytes"
	"slices"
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
	return c.dump(make([]section, len(c.sections))), nil
}

// dump leaves out the values that are the same in rivals, which has a section, empty or not, for each field.
func (c *contents) dump(rivals []section) []Field {
	var out dumper
	for _, table := range c.tables() {
		columns := make([]column, len(table))
		for i, at := range table {
			columns[i] = column{&c.fields[at], rowReader{section: c.sections[at]}, rowReader{section: rivals[at]}}
		}
		if first := &columns[0]; first.hasRows() {
			out.table(columns)
		} else {
			out.value(first.name(), &first.shape, first.own.payload, first.rival.payload)
		}
	}
	return out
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

// column is a field that is being dumped, and the same field of the snapshot that it is held against.
type column struct {
	*field
	own, rival rowReader
}

type rowReader struct {
	section
	row, offset int
}

// next returns the next row's value or list, unless there are no more rows.
func (r *rowReader) next(f *field) (cell []byte, found bool) {
	if r.row >= r.rows {
		return nil, false
	}
	size := f.shape.size
	if f.form == formPool {
		size *= int(r.listLength(r.row))
	}
	cell = r.values()[r.offset:][:size]
	r.row, r.offset = r.row+1, r.offset+size
	return cell, true
}

// dumper collects the scalars that are not the same in a rival value, which may be shorter or empty.
type dumper []Field

func (d *dumper) table(columns []column) {
	path, rows := columns[0].path, 0
	for _, c := range columns {
		rows = max(rows, c.own.rows)
	}
	d.length(path, rows)
	for row := range rows {
		// A short column is worth seeing in a dump, but must cost nothing after its end.
		columns = slices.DeleteFunc(columns, func(c column) bool { return c.own.rows <= row })
		for i := range columns {
			d.cell(&columns[i], row)
		}
	}
}

func (d *dumper) cell(c *column, row int) {
	packed, _ := c.own.next(c.field)
	rival, found := c.rival.next(c.field)
	if found && bytes.Equal(packed, rival) {
		return
	}
	path := join(indexed(c.path, row), c.column)
	if c.form == formPool {
		d.length(path, len(packed)/c.shape.size)
		d.list(path, &c.shape, packed, rival)
	} else {
		d.value(path, &c.shape, packed, rival)
	}
}

func (d *dumper) length(path string, length int) {
	*d = append(*d, Field{"len(" + path + ")", strconv.Itoa(length)})
}

func (d *dumper) list(path string, element *shape, packed, rival []byte) {
	for i := 0; len(packed) > 0; i++ {
		if item, other := take(&packed, element.size), take(&rival, element.size); !bytes.Equal(item, other) {
			d.value(indexed(path, i), element, item, other)
		}
	}
}

func (d *dumper) value(path string, s *shape, packed, rival []byte) {
	switch {
	case bytes.Equal(packed, rival):
	case s.kind == kindArray:
		d.list(path, &s.members[0].shape, packed, rival)
	case s.kind == kindStruct:
		for i := range s.members {
			part := &s.members[i]
			d.value(join(path, part.name), &part.shape, take(&packed, part.size), take(&rival, part.size))
		}
	default:
		*d = append(*d, Field{path, formatScalar(s.kind, packed)})
	}
}

// take cuts up to size bytes off the front of packed.
func take(packed *[]byte, size int) (front []byte) {
	size = min(size, len(*packed))
	front, *packed = (*packed)[:size], (*packed)[size:]
	return front
}

func formatScalar(k kind, packed []byte) string {
	var bits uint64
	for i, b := range packed {
		bits |= uint64(b) << (8 * i)
	}
	unused := 64 - 8*len(packed)
	switch signed := int64(bits) << unused >> unused; {
	case k == kindNum || k == kindNum32:
		return fixmath.FromRaw(signed).String()
	case k == kindBool && bits <= 1:
		return strconv.FormatBool(bits == 1)
	case kindInt8 <= k && k <= kindInt64:
		return strconv.FormatInt(signed, 10)
	}
	return strconv.FormatUint(bits, 10)
}
