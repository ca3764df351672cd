package rollbacktest

import (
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

// isSealed reports whether a type is a lock or one of this library's engines, such as crowd.World.
// They have invariants that random values would break, so they are handled only through their methods.
func isSealed(t reflect.Type) bool {
	if t.PkgPath() == "sync" {
		return true
	}
	name, ours := strings.CutPrefix(t.PkgPath(), libraryRoot)
	if !ours || t.Kind() != reflect.Struct {
		return false
	}
	return slices.Contains([]string{"state", "navmesh", "orca", "flowfield", "crowd", "replay", "rollback"}, name) &&
		!isPool(t) && holdsHiddenReferences(t)
}

// engine is a sealed value whose state can be changed and compared, as a crowd.World's can.
type engine interface {
	Step()
	Hash() uint64
}

// engineOf takes an addressable value.
func engineOf(v reflect.Value) (engine, bool) { return reflect.TypeAssert[engine](v.Addr()) }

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
