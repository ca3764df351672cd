package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/fixnav/fixnav/fixmath"
)

// kind is written into snapshots, so its values never change.
type kind uint8

const (
	kindBool kind = iota + 1
	kindInt8
	kindInt16
	kindInt32
	kindInt64
	kindUint8
	kindUint16
	kindUint32
	kindUint64
	kindNum
	kindArray
	kindStruct
	kindNum32 // an int32 that holds the raw bits of a Num

	lastKind = kindNum32
)

// scalars gives the width of each kind that has no parts, and the Go kind that it stands for.
var scalars = [lastKind + 1]struct {
	size   int
	goKind reflect.Kind
}{
	kindBool: {1, reflect.Bool}, kindNum: {size: 8}, kindNum32: {size: 4},
	kindInt8: {1, reflect.Int8}, kindInt16: {2, reflect.Int16}, kindInt32: {4, reflect.Int32}, kindInt64: {8, reflect.Int64},
	kindUint8: {1, reflect.Uint8}, kindUint16: {2, reflect.Uint16}, kindUint32: {4, reflect.Uint32}, kindUint64: {8, reflect.Uint64},
}

const (
	// maxDepth bounds the nesting of a value, and so the recursion that a snapshot can cause.
	maxDepth = 32
	// maxValueSize bounds the bytes of one value, so that offsets fit an int of 32 bits.
	maxValueSize = 1 << 28
)

// shape is the type of a value as a snapshot holds it: little-endian scalars without padding.
type shape struct {
	kind    kind
	size    int      // in a snapshot; never zero
	length  int      // of an array
	members []member // of a struct; an array has one, without a name
}

type member struct {
	name string
	shape
	// offset is where a struct's member lies in memory, or how far apart an array's elements do.
	// A shape that was read from a snapshot has none.
	offset int
}

// shapeOf returns the shape of a Go type, or says which part of it is not the same on every machine.
func shapeOf(goType reflect.Type, depth int) (shape, error) {
	switch {
	case depth > maxDepth || goType.Size() > maxValueSize:
		return shape{}, fmt.Errorf("%v is too large or too deeply nested", goType)
	case goType.Size() == 0:
		return shape{}, fmt.Errorf("%v holds nothing", goType)
	case goType.ConvertibleTo(reflect.TypeFor[fixmath.Num]()):
		return scalarShape(kindNum), nil
	case goType.Kind() == reflect.Array:
		element, err := shapeOf(goType.Elem(), depth+1)
		members := []member{{shape: element, offset: int(goType.Elem().Size())}}
		return shape{kindArray, element.size * goType.Len(), goType.Len(), members}, err
	case goType.Kind() == reflect.Struct:
		return structShape(goType, depth)
	}
	for k, scalar := range scalars {
		if scalar.goKind == goType.Kind() {
			return scalarShape(kind(k)), nil
		}
	}
	return shape{}, fmt.Errorf("%v is not a bool, an integer of explicit width, or an array or struct of those", goType)
}

func scalarShape(k kind) shape { return shape{kind: k, size: scalars[k].size} }

func structShape(goType reflect.Type, depth int) (shape, error) {
	whole := shape{kind: kindStruct}
	for goField := range goType.Fields() {
		if goField.Name == "_" || goField.Type.Size() == 0 {
			continue
		}
		part, err := fieldShape(goField, depth+1)
		if err != nil {
			return shape{}, fmt.Errorf("field %s: %w", goField.Name, err)
		}
		name := lowerCamel(goField.Name)
		if _, _, taken := whole.find(name); taken {
			return shape{}, fmt.Errorf("%v has two fields that are both written %q", goType, name)
		}
		whole.members = append(whole.members, member{name, part, int(goField.Offset)})
		whole.size += part.size
	}
	if whole.size == 0 {
		return shape{}, fmt.Errorf("%v holds nothing", goType)
	}
	return whole, nil
}

func fieldShape(goField reflect.StructField, depth int) (shape, error) {
	tag, tagged := goField.Tag.Lookup("state")
	switch {
	case !tagged:
		return shapeOf(goField.Type, depth)
	case tag != "num" || goField.Type.Kind() != reflect.Int32:
		return shape{}, fmt.Errorf(`%v has the tag state:%q, and the only one is state:"num" on an int32`, goField.Type, tag)
	}
	return scalarShape(kindNum32), nil
}

// stored returns the kind whose bytes k has. Kinds that share one differ only in how they are dumped.
func (k kind) stored() kind {
	if k == kindNum32 {
		return kindInt32
	}
	return k
}

// lowerCamel turns X into x, HitPoints into hitPoints and HPLeft into hpLeft.
func lowerCamel(name string) string {
	letters := []rune(name)
	capitals := slices.IndexFunc(letters, unicode.IsLower)
	if capitals < 0 {
		return strings.ToLower(name)
	}
	if capitals > 1 {
		capitals--
	}
	return strings.ToLower(string(letters[:capitals])) + string(letters[capitals:])
}

// find returns a struct's member of that name, and where it starts in a snapshot's value.
func (s *shape) find(name string) (part *shape, start int, found bool) {
	for i := range s.members {
		if s.members[i].name == name {
			return &s.members[i].shape, start, true
		}
		start += s.members[i].size
	}
	return nil, 0, false
}

// eachScalar visits the scalars of a value at the given offset in memory, in a snapshot's order.
func (s *shape) eachScalar(offset int, visit func(scalar *shape, offset int)) {
	switch s.kind {
	case kindArray:
		for i := range s.length {
			s.members[0].eachScalar(offset+i*s.members[0].offset, visit)
		}
	case kindStruct:
		for i := range s.members {
			s.members[i].eachScalar(offset+s.members[i].offset, visit)
		}
	default:
		visit(s, offset)
	}
}
