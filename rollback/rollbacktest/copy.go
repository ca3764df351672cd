package rollbacktest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
)

// CopyError is the error of CheckCopy. Its paths are Go names, with [] for any element: "units[].health".
type CopyError struct {
	// LeftBehind lists the fields that differed after the copy.
	LeftBehind []string
	// Shared lists the slices, maps and pointers whose memory the copy shares with the original.
	Shared []string
}

// Error names all the fields.
func (e *CopyError) Error() string {
	var faults []string
	if len(e.LeftBehind) > 0 {
		faults = append(faults, "leaves behind "+strings.Join(e.LeftBehind, ", "))
	}
	if len(e.Shared) > 0 {
		faults = append(faults, "shares the memory of "+strings.Join(e.Shared, ", "))
	}
	return "rollbacktest: the copy " + strings.Join(faults, ", and ")
}

// CheckCopy fills a new state with random values, unexported fields too, and copies it with the
// game's own method: into a new state, and into used ones with as many elements and with more.
// It returns a *CopyError unless every field came across. For a Game, the method is
//
//	func(dst, src *game) error { return dst.Restore(src.AppendSnapshot(nil)) }
//
// All slices, maps and pools get the same length, so the columns of a table stay in step. It leaves
// alone functions, channels, what any two new states share, this library's worlds, meshes and
// descriptions, fields tagged `rollback:"-"`, and those whose paths are in skip. Skip caches, and any
// field that a restore would refuse if it were random.
func CheckCopy[T any](newState func() *T, copyState func(dst, src *T) error, skip ...string) error {
	constant := newComparer(skip)
	constant.run(reflect.ValueOf(newState()).Elem(), reflect.ValueOf(newState()).Elem())
	skip = slices.Concat(skip, constant.shared)

	const unused = -1
	c := newComparer(skip)
	for round, lengths := range []struct{ src, dst int }{{3, unused}, {3, 3}, {3, 3}, {2, 4}, {0, 2}} {
		src, dst, flag := newState(), newState(), round%2 == 0
		fill(src, skip, lengths.src, flag, uint64(2*round))
		if lengths.dst != unused {
			fill(dst, skip, lengths.dst, !flag, uint64(2*round+1))
		}
		if err := copyState(dst, src); err != nil {
			return fmt.Errorf("rollbacktest: copying a state of random values: %w", err)
		}
		c.run(reflect.ValueOf(src).Elem(), reflect.ValueOf(dst).Elem())
	}
	if len(c.different)+len(c.shared) == 0 {
		return nil
	}
	return &CopyError{outermost(c.different), c.shared}
}

// outermost drops "units[]" where "units" is listed, since the list as a whole was left behind.
func outermost(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return slices.ContainsFunc(paths, func(outer string) bool {
			return strings.HasPrefix(path, outer+"[") || strings.HasPrefix(path, outer+".")
		})
	})
}

// maxNesting is how often a type may occur within itself, which bounds lists and trees.
const maxNesting = 2

// filler overwrites a value. It keeps what pointers point to, since a description may point there too.
type filler struct {
	skip   []string
	length int
	// flag is the value of every bool. Random ones would match by chance.
	flag    bool
	random  fixmath.Rand
	visited map[any]bool
	nesting map[reflect.Type]int
}

func fill[T any](state *T, skip []string, length int, flag bool, seed uint64) {
	f := filler{skip, length, flag, fixmath.NewRand(seed), map[any]bool{state: true}, map[reflect.Type]int{}}
	f.fill("", reflect.ValueOf(state).Elem())
}

func (f *filler) fill(path string, v reflect.Value) {
	if slices.Contains(f.skip, path) || isSealed(v.Type()) || f.nesting[v.Type()] >= maxNesting {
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
	if isSealed(v.Type().Elem()) {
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
	// The low bit tells the two sides apart, and the next keeps either from being zero.
	bits := f.random.Uint64()&^1 | 2
	if f.flag {
		bits |= 1
	}
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(f.flag)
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
