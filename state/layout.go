package state

import (
	"encoding/binary"
	"math"
	"slices"
)

// layout is the part of a description that a snapshot carries: names, types and versions.
type layout struct {
	groups []group // a parent comes before its children
	fields []field
}

type group struct {
	path    string
	version uint32
}

type field struct {
	form   form
	path   string // of the value, the slice or the table
	column string // within a table
	shape  shape
}

// form is written into snapshots, so its values never change.
type form uint8

const (
	formValue form = iota + 1
	formRequired
	formColumn
	formPool
)

func (f *field) name() string { return join(f.path, f.column) }

func (f *field) hasRows() bool { return f.form == formColumn || f.form == formPool }

// payloadSize returns the bytes that the field takes for so many rows and items.
func (f *field) payloadSize(rows, items uint64) uint64 {
	size := items * uint64(f.shape.size)
	if f.form == formPool {
		size += rows * lengthSize
	}
	return size
}

// firstAt returns the index of the first field with that path, or −1.
func (l *layout) firstAt(path string) int {
	return slices.IndexFunc(l.fields, func(f field) bool { return f.path == path })
}

// encode writes numbers as varints, and each text and list after its length:
//
//	layout = [group: path, version] [field: form, path, column, shape]
//	shape  = kind | kindArray, length, shape | kindStruct, [name, shape]
func (l *layout) encode() []byte {
	out := appendNumber(nil, len(l.groups))
	for _, g := range l.groups {
		out = binary.AppendUvarint(appendText(out, g.path), uint64(g.version))
	}
	out = appendNumber(out, len(l.fields))
	for _, f := range l.fields {
		out = appendShape(appendText(appendText(append(out, byte(f.form)), f.path), f.column), f.shape)
	}
	return out
}

func appendNumber(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendText(dst []byte, text string) []byte { return append(appendNumber(dst, len(text)), text...) }

func appendShape(dst []byte, s shape) []byte {
	dst = append(dst, byte(s.kind))
	if s.kind == kindArray {
		return appendShape(appendNumber(dst, s.length), s.members[0].shape)
	}
	if s.kind == kindStruct {
		dst = appendNumber(dst, len(s.members))
		for _, m := range s.members {
			dst = appendShape(appendText(dst, m.name), m.shape)
		}
	}
	return dst
}

func decodeLayout(encoded []byte) (layout, error) {
	var l layout
	r := layoutReader{rest: encoded}
	for left := r.count(); left > 0 && !r.failed; left-- {
		l.groups = append(l.groups, group{r.text(), uint32(r.number(1, math.MaxUint32))})
	}
	for left := r.count(); left > 0 && !r.failed; left-- {
		l.fields = append(l.fields, field{form(r.number(1, uint64(formPool))), r.text(), r.text(), r.shape(0)})
	}
	if r.failed || len(r.rest) > 0 || len(l.groups) == 0 || l.groups[0].path != "" ||
		!distinct(l.groups, func(g *group) string { return g.path }) || !distinct(l.fields, (*field).name) {
		return layout{}, refuse(ErrDamaged, "its list of fields is unreadable")
	}
	return l, nil
}

func distinct[T any](things []T, name func(*T) string) bool {
	names := make(map[string]bool, len(things))
	for i := range things {
		names[name(&things[i])] = true
	}
	return len(names) == len(things)
}

// layoutReader returns zeros from its first failure on.
type layoutReader struct {
	rest   []byte
	failed bool
}

func (r *layoutReader) number(least, most uint64) uint64 {
	n, width := binary.Uvarint(r.rest)
	if r.failed = r.failed || width <= 0 || n < least || n > most; r.failed {
		return 0
	}
	r.rest = r.rest[width:]
	return n
}

// count reads the length of something whose parts take at least a byte each.
func (r *layoutReader) count() int {
	n := int(r.number(0, math.MaxInt32))
	if r.failed = r.failed || n > len(r.rest); r.failed {
		return 0
	}
	return n
}

func (r *layoutReader) text() string {
	length := r.count()
	text := string(r.rest[:length])
	r.rest = r.rest[length:]
	return text
}

func (r *layoutReader) shape(depth int) shape {
	r.failed = r.failed || depth > maxDepth
	s := shape{kind: kind(r.number(1, uint64(kindStruct)))}
	var size int64
	switch s.kind {
	case kindArray:
		s.length = int(r.number(1, maxValueSize))
		s.members = []member{{shape: r.shape(depth + 1)}}
		size = int64(s.length) * int64(s.members[0].size)
	case kindStruct:
		for left := r.count(); left > 0 && !r.failed; left-- {
			part := member{name: r.text(), shape: r.shape(depth + 1)}
			s.members = append(s.members, part)
			size += int64(part.size)
		}
		r.failed = r.failed || !distinct(s.members, func(m *member) string { return m.name })
	default:
		return scalarShape(s.kind)
	}
	r.failed = r.failed || size == 0 || size > maxValueSize
	s.size = int(size)
	return s
}
