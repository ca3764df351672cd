package rollbacktest

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// maxNesting is how often a type may occur within itself, which bounds lists and trees.
const maxNesting = 2

// pattern says what to fill a state with.
type pattern struct {
	// length is that of every slice, map and pool.
	length int
	parity parity
	seed   uint64
}

// parity is the low bit of every scalar, and so the value of every bool. Opposite ones
// keep the two sides of a copy from matching by chance.
type parity uint8

const (
	even parity = iota
	odd
	mixed
)

// filler overwrites a value. It keeps what pointers point to, since a description may point there too.
type filler struct {
	pattern
	skip    []string
	random  fixmath.Rand
	visited map[any]bool
	nesting map[reflect.Type]int
}

func fill[T any](state *T, skip []string, with pattern) {
	f := filler{with, skip, fixmath.NewRand(with.seed), map[any]bool{state: true}, map[reflect.Type]int{}}
	f.fill("", reflect.ValueOf(state).Elem())
}

func (f *filler) fill(path string, v reflect.Value) {
	if slices.Contains(f.skip, path) || f.nesting[v.Type()] >= maxNesting {
		return
	}
	f.nesting[v.Type()]++
	defer func() { f.nesting[v.Type()]-- }()

	switch v.Kind() {
	case reflect.Struct:
		f.fillStruct(path, v)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), f.length, f.length))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			f.fill(path+"[]", v.Index(i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range f.length {
			v.SetMapIndex(f.make(path+"[key]", v.Type().Key()), f.make(path+"[]", v.Type().Elem()))
		}
	case reflect.Pointer:
		f.fillPointer(path, v)
	case reflect.Interface:
		if !v.IsNil() {
			held := addressable(v.Elem())
			f.fill(path, held)
			v.Set(held)
		}
	default:
		f.fillScalar(v)
	}
}

func (f *filler) make(path string, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	f.fill(path, v)
	return v
}

func (f *filler) fillStruct(path string, v reflect.Value) {
	if isSealed(v.Type()) {
		if world, isEngine := engineOf(v); isEngine {
			for range 1 + f.parity {
				world.Step()
			}
		}
		return
	}
	if isPool(v.Type()) {
		call(v, "Resize", f.length)
		for row := range f.length {
			call(v, "Set", row, f.make(path+"[]", call(v, "At", row)[0].Type()))
		}
		return
	}
	for i := range v.NumField() {
		if field := v.Type().Field(i); !isIgnored(field) {
			f.fill(fieldPath(path, v.Type(), field), fieldOf(v, i))
		}
	}
}

func (f *filler) fillPointer(path string, v reflect.Value) {
	if v.IsNil() && isSealed(v.Type().Elem()) {
		return
	}
	if v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	if pointer := v.Interface(); !f.visited[pointer] {
		f.visited[pointer] = true
		f.fill(path, v.Elem())
	}
}

func (f *filler) fillScalar(v reflect.Value) {
	// The second bit keeps a value from being zero.
	bits := f.random.Uint64() | 2
	if f.parity != mixed {
		bits = bits&^1 | uint64(f.parity)
	}
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(bits&1 == 1)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprintf("%x", bits))
	case v.CanInt():
		v.SetInt(int64(bits))
	case v.CanUint():
		v.SetUint(bits)
	case v.CanFloat():
		v.SetFloat(float64(uint16(bits)))
	case v.CanComplex():
		v.SetComplex(complex(float64(uint16(bits)), 1))
	}
}
