package rollbacktest

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/fixnav/fixnav/state"
)

// A field's path is its Go names from the root, with [] for any element: "units[].health".

var (
	statePackage = reflect.TypeFor[state.Group]().PkgPath()
	libraryRoot  = strings.TrimSuffix(statePackage, "state")
)

func isPool(t reflect.Type) bool {
	return t.PkgPath() == statePackage && strings.HasPrefix(t.Name(), "Pool[")
}

// isSealed reports whether a type is one of this library's engines, such as crowd.World. They have
// caches and invariants that random values would break, and their own tests of their snapshots.
func isSealed(t reflect.Type) bool {
	name, ours := strings.CutPrefix(t.PkgPath(), libraryRoot)
	if !ours || t.Kind() != reflect.Struct {
		return false
	}
	return slices.Contains([]string{"state", "navmesh", "orca", "flowfield", "crowd", "replay", "rollback"}, name) &&
		!isPool(t) && holdsHiddenReferences(t)
}

func holdsHiddenReferences(t reflect.Type) bool {
	for field := range t.Fields() {
		switch field.Type.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
			if !field.IsExported() {
				return true
			}
		case reflect.Struct:
			if !field.IsExported() && holdsHiddenReferences(field.Type) {
				return true
			}
		default:
		}
	}
	return false
}

// isIgnored reports whether a field is padding, or is tagged as no part of the state.
func isIgnored(field reflect.StructField) bool {
	return field.Name == "_" || field.Tag.Get("rollback") == "-"
}

// fieldOf returns a field of an addressable struct that can be read and set even if it is unexported.
func fieldOf(v reflect.Value, index int) reflect.Value {
	field := v.Field(index)
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

// fieldPath gives the parts of one of fixmath's numbers no names of their own.
func fieldPath(path string, owner reflect.Type, field reflect.StructField) string {
	if owner.PkgPath() == libraryRoot+"fixmath" && !field.IsExported() {
		return path
	}
	return strings.TrimPrefix(path+"."+field.Name, ".")
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func call(v reflect.Value, method string, number int, more ...reflect.Value) []reflect.Value {
	return v.Addr().MethodByName(method).Call(append([]reflect.Value{reflect.ValueOf(number)}, more...))
}

// comparer walks two values of one type side by side.
type comparer struct {
	skip []string
	// different lists the paths where they differ, and shared those where they use the same memory.
	different, shared []string
	visited           map[[2]any]bool
}

func newComparer(skip []string) *comparer { return &comparer{skip: skip} }

func (c *comparer) run(a, b reflect.Value) {
	c.visited = map[[2]any]bool{}
	c.compare("", a, b)
}

func note(list *[]string, path string) {
	if !slices.Contains(*list, path) {
		*list = append(*list, path)
	}
}

func (c *comparer) compare(path string, a, b reflect.Value) {
	if slices.Contains(c.skip, path) || isSealed(a.Type()) {
		return
	}
	if a, b = addressable(a), addressable(b); !c.descend(path, a, b) {
		note(&c.different, path)
	}
}

// descend compares the parts of two values, and reports whether they are alike but for those.
func (c *comparer) descend(path string, a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		return c.compareStructs(path, a, b)
	case reflect.Array, reflect.Slice:
		return c.compareLists(path, a, b)
	case reflect.Map:
		return c.compareMaps(path, a, b)
	case reflect.Pointer:
		return c.comparePointers(path, a, b)
	case reflect.Interface:
		if a.IsNil() || b.IsNil() || a.Elem().Type() != b.Elem().Type() {
			return a.IsNil() && b.IsNil()
		}
		c.compare(path, a.Elem(), b.Elem())
		return true
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	default:
		return a.Equal(b)
	}
}

func (c *comparer) compareStructs(path string, a, b reflect.Value) bool {
	if isPool(a.Type()) {
		rows := func(pool reflect.Value) int { return int(pool.Addr().MethodByName("Len").Call(nil)[0].Int()) }
		for row := range min(rows(a), rows(b)) {
			c.compare(path+"[]", call(a, "At", row)[0], call(b, "At", row)[0])
		}
		return rows(a) == rows(b)
	}
	for i := range a.NumField() {
		if field := a.Type().Field(i); !isIgnored(field) {
			c.compare(fieldPath(path, a.Type(), field), fieldOf(a, i), fieldOf(b, i))
		}
	}
	return true
}

func (c *comparer) compareLists(path string, a, b reflect.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	if a.Kind() == reflect.Slice && a.Len() > 0 && c.share(path, a, b, a.Type().Elem()) {
		return true
	}
	for i := range a.Len() {
		c.compare(path+"[]", a.Index(i), b.Index(i))
	}
	return true
}

func (c *comparer) compareMaps(path string, a, b reflect.Value) bool {
	if !a.IsNil() && c.share(path, a, b, a.Type()) {
		return true
	}
	for key, value := range a.Seq2() {
		other := b.MapIndex(key)
		if !other.IsValid() {
			return false
		}
		c.compare(path+"[]", value, other)
	}
	return a.Len() == b.Len()
}

func (c *comparer) comparePointers(path string, a, b reflect.Value) bool {
	if isSealed(a.Type().Elem()) {
		return true
	}
	if a.IsNil() || b.IsNil() {
		return a.IsNil() && b.IsNil()
	}
	if pair := [2]any{a.Interface(), b.Interface()}; !c.visited[pair] && !c.share(path, a, b, a.Type().Elem()) {
		c.visited[pair] = true
		c.compare(path, a.Elem(), b.Elem())
	}
	return true
}

// share notes two references to the same memory. Things without a size all have one address.
func (c *comparer) share(path string, a, b reflect.Value, referent reflect.Type) bool {
	same := a.UnsafePointer() == b.UnsafePointer() && referent.Size() > 0
	if same {
		note(&c.shared, path)
	}
	return same
}
