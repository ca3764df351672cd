package state

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/internal/base/wire"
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

func appendText(dst []byte, text string) []byte { return wire.AppendBytes(dst, []byte(text)) }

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
	in := wire.NewReader(encoded)
	for left := readCount(&in); left > 0 && !in.Failed(); left-- {
		l.groups = append(l.groups, group{string(in.Bytes()), uint32(readPositive(&in, math.MaxUint32))})
	}
	for left := readCount(&in); left > 0 && !in.Failed(); left-- {
		l.fields = append(l.fields, readField(&in))
	}
	if !in.Done() || len(l.groups) == 0 || l.groups[0].path != "" ||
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

func readPositive(in *wire.Reader, most uint64) uint64 {
	n := in.Uvarint(most)
	if n == 0 {
		in.Fail()
	}
	return n
}

// readCount reads the length of a list whose parts take at least a byte each.
func readCount(in *wire.Reader) int { return int(in.Uvarint(uint64(in.Len()))) }

// readField takes only names that Describe would, since they end up in dumps and on terminals.
func readField(in *wire.Reader) field {
	f := field{form(readPositive(in, uint64(formPool))), string(in.Bytes()), string(in.Bytes()), readShape(in, 0)}
	if f.longestPath() > maxPathLength || slices.ContainsFunc(strings.Split(f.name(), "."), isBadName) {
		in.Fail()
	}
	return f
}

func readShape(in *wire.Reader, depth int) shape {
	if depth > maxDepth {
		in.Fail()
	}
	s := shape{kind: kind(readPositive(in, uint64(lastKind)))}
	var size int64
	switch s.kind {
	case kindArray:
		s.length = int(readPositive(in, maxValueSize))
		s.members = []member{{shape: readShape(in, depth+1)}}
		size = int64(s.length) * int64(s.members[0].size)
	case kindStruct:
		s.members = readMembers(in, depth)
		for i := range s.members {
			size += int64(s.members[i].size)
		}
	default:
		return scalarShape(s.kind)
	}
	if size == 0 || size > maxValueSize {
		in.Fail()
	}
	s.size = int(size)
	return s
}

func readMembers(in *wire.Reader, depth int) (members []member) {
	for left := readCount(in); left > 0 && !in.Failed(); left-- {
		part := member{name: string(in.Bytes()), shape: readShape(in, depth+1)}
		if members = append(members, part); isBadName(part.name) {
			in.Fail()
		}
	}
	if !distinct(members, func(m *member) string { return m.name }) {
		in.Fail()
	}
	return members
}
