package rollbacktest

import (
	"math"
	"reflect"
	"slices"
)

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
	if slices.Contains(c.skip, path) {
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
	if isSealed(a.Type()) {
		ours, isEngine := engineOf(a)
		theirs, _ := engineOf(b)
		return !isEngine || ours.Hash() == theirs.Hash()
	}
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
	if isSealed(a.Type().Elem()) && !a.Type().Implements(reflect.TypeFor[engine]()) {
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
