package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Group collects the parts of one owner's state while [Describe] runs, and is of no use afterwards.
// Names are made of letters, digits and underscores, and are unique within a group or a table.
// A whole path, such as "world.units.position.x", has at most 255 bytes.
//
// The description keeps the pointers that it is given, so what they point to must not move.
// A slice may be regrown or replaced freely, because the pointer is to the variable.
type Group struct {
	builder *builder
	index   int // in the layout's groups
}

// Table is a set of columns that always have the same number of rows. Its fields
// are dumped as table[row].column.
type Table struct {
	builder *builder
	path    string
}

type builder struct {
	Description
	paths  []string
	faults []error
}

// Describe runs describe once, and returns the description that it gave. The error lists
// every bad name and every type that cannot be state.
func Describe(describe func(*Group)) (*Description, error) { return describeAt("", describe) }

func describeAt(path string, describe func(*Group)) (*Description, error) {
	b := new(builder)
	b.describe(path, describe)
	if err := errors.Join(b.faults...); err != nil {
		return nil, err
	}
	description := b.Description
	description.encodedLayout = description.encode()
	description.sections = make([]section, 0, len(description.fields))
	description.digests = make([]byte, 0, len(description.fields)*digestSize)
	return &description, nil
}

// Value describes a single value.
func Value[T any](g *Group, name string, value *T) {
	bindOne(g, formValue, name, value)
}

// Slice describes a slice whose length is state too. Its fields are dumped as name[index].
func Slice[T any](g *Group, name string, values *[]T) {
	at := field{form: formColumn, path: g.builder.claim(g.path(), name)}
	bind[T](g.builder, at, sliceStore[T]{values}, values != nil)
}

// Column describes a slice with one value for each row of a table.
func Column[T any](t *Table, name string, values *[]T) {
	t.builder.claim(t.path, name)
	bind[T](t.builder, field{form: formColumn, path: t.path, column: name}, sliceStore[T]{values}, values != nil)
}

// PoolColumn describes a pool with one list for each row of a table. Its fields
// are dumped as table[row].name[index].
func PoolColumn[T any](t *Table, name string, pool *Pool[T]) {
	t.builder.claim(t.path, name)
	bind[T](t.builder, field{form: formPool, path: t.path, column: name}, poolStore[T]{pool}, pool != nil)
}

// Table starts a table, for [Column] and [PoolColumn] to add to.
func (g *Group) Table(name string) *Table {
	return &Table{g.builder, g.builder.claim(g.path(), name)}
}

// Nest includes what describe gives, with its own version and checks, under a name.
func (g *Group) Nest(name string, describe func(*Group)) {
	g.builder.describe(g.builder.claim(g.path(), name), describe)
}

// Require records a fact that a restore cannot change, such as the level's hash or the tick
// rate. A snapshot with another value is refused with [ErrMismatch].
func (g *Group) Require(name string, value uint64) { bindOne(g, formRequired, name, &value) }

// Version sets the version of the group, which is 1 by default. Raise it whenever the group,
// or a struct in it, gains or loses a field.
//
// A snapshot of a higher version is refused with [ErrNewer]. One of a lower version is matched
// by name: what it lacks becomes zero, and what is no longer described is dropped. Then upgrade,
// unless it is nil, is called with that version (0 if the snapshot has no such group), and may
// change the described state and nothing else. A field cannot change its type, and a snapshot
// that has none of the described fields is taken for another game's.
//
// So a field that is renamed restores as zero. [Group.Migrate] makes that an error.
func (g *Group) Version(version uint32, upgrade func(from uint32)) {
	g.setVersion(version, history{upgrade: upgrade})
}

// Migrate sets the version of the group in place of [Group.Version], and loses nothing by accident.
// Each restore of a lower version calls migrate with that version (0 if the snapshot has no
// such group), which must change nothing. Whatever its [Migration] neither reads nor drops is matched
// by name, and if any of that has no place in the group, the snapshot is refused with [ErrMismatch].
//
// A nested group with a migration at version 1 may be missing even if no version round it has risen.
func (g *Group) Migrate(version uint32, migrate func(from uint32) Migration) {
	if migrate == nil {
		g.builder.fail(g.path(), errNil)
	}
	g.setVersion(version, history{migrate: migrate})
}

func (g *Group) setVersion(version uint32, h history) {
	if version == 0 {
		g.builder.fail(g.path(), errors.New("versions start at 1"))
	}
	g.builder.groups[g.index].version = version
	g.builder.histories[g.index] = h
}

// Check adds a test that a restored state must pass, such as that its indices are in range.
// It finds the snapshot's values in the described variables, with the columns of each table
// equally long, and must change nothing. If it fails, the old values are put back, and
// the restore returns its error wrapped in [ErrInvalid]. Checks run in the order they were added.
func (g *Group) Check(check func() error) {
	if check == nil {
		g.builder.fail(g.path(), errNil)
	}
	g.builder.checks = append(g.builder.checks, check)
}

// OnRestore adds a function that is called once a restore has succeeded, to bring
// whatever is derived from the state up to date. They run in the order they were added.
func (g *Group) OnRestore(restored func()) {
	if restored == nil {
		g.builder.fail(g.path(), errNil)
	}
	g.builder.onRestore = append(g.builder.onRestore, restored)
}

func (g *Group) path() string { return g.builder.groups[g.index].path }

var errNil = errors.New("a pointer or function is nil")

func (b *builder) describe(path string, describe func(*Group)) {
	if describe == nil {
		b.fail(path, errNil)
		return
	}
	b.groups, b.histories = append(b.groups, group{path, 1}), append(b.histories, history{})
	describe(&Group{b, len(b.groups) - 1})
}

// claim returns the path of a name within its parent's, which must be new.
func (b *builder) claim(parent, name string) string {
	path := join(parent, name)
	switch {
	case isBadName(name):
		b.fail(path, errors.New("a name is made of letters, digits and underscores"))
	case slices.Contains(b.paths, path):
		b.fail(path, errors.New("the name is taken"))
	}
	b.paths = append(b.paths, path)
	return path
}

func (b *builder) fail(path string, err error) {
	b.faults = append(b.faults, fmt.Errorf("state: describing %q: %w", path, err))
}

func bindOne[T any](g *Group, as form, name string, value *T) {
	var one []T
	if value != nil {
		one = unsafe.Slice(value, 1)
	}
	bind[T](g.builder, field{form: as, path: g.builder.claim(g.path(), name)}, sliceStore[T]{&one}, value != nil)
}

// bind adds a field whose values, of type T, are in memory.
func bind[T any](b *builder, f field, memory store, present bool) {
	goType := reflect.TypeFor[T]()
	var err error
	if f.shape, err = shapeOf(goType, 0); !present {
		err = errNil
	} else if f.longestPath() > maxPathLength {
		err = fmt.Errorf("a path has %d bytes, and the limit is %d", f.longestPath(), maxPathLength)
	}
	if err != nil {
		b.fail(f.name(), err)
		return
	}
	leader := len(b.fields)
	if first := b.firstAt(f.path); first >= 0 {
		leader = first
	}
	b.fields = append(b.fields, f)
	b.bindings = append(b.bindings, binding{memory, newPacking(&f.shape, int(goType.Size())), leader})
}
