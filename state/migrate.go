package state

import (
	"errors"
	"slices"
	"strings"
)

// Migration says what becomes of the fields of an older version of a group: see [Group.Migrate].
// What it reads or drops is not matched by name, so a described field of the same name starts as if
// the snapshot lacked it, and may have another type or meaning. The zero value matches everything by name.
type Migration struct {
	// Read describes stored fields as the older version did, with [Value], [Slice], [Column] and the like, and
	// has them loaded into its variables. A struct need list only the members that it wants, and all that
	// it lists must be stored. To rename a field, give its old name and the variable that holds it now.
	Read func(old *Group)
	// Drop lists the stored tables, fields and members whose unread parts are let go. Paths are as in a
	// dump, but start within the group and have no indices: "weather", "units.route", "units.stats.luck".
	Drop []string
	// Upgrade runs once everything is loaded, and may change the described state and nothing else.
	// The columns of a table, old and new, are equally long, but no [Group.Check] has seen their values yet.
	// An error puts the former state back, and is returned wrapped in [ErrInvalid].
	Upgrade func() error
}

// history is how a group takes in its older versions. At most one of the two is set.
type history struct {
	upgrade func(from uint32)
	migrate func(from uint32) Migration
}

// planUpgrades lists the work for each group that is older in the snapshot.
// Children come after their parents, and are upgraded before them.
func (m *matcher) planUpgrades() error {
	for i, from := range slices.Backward(m.versions) {
		switch h := m.histories[i]; {
		case from == m.groups[i].version:
		case h.upgrade != nil:
			m.upgrades = append(m.upgrades, func() error { h.upgrade(from); return nil })
		case h.migrate != nil:
			if err := m.planMigration(m.groups[i].path, h.migrate(from)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *matcher) planMigration(path string, migration Migration) error {
	if migration.Read != nil {
		if err := m.planRead(path, migration.Read); err != nil {
			return err
		}
	}
	for _, name := range migration.Drop {
		dropped := join(path, name)
		if !m.old.holds(dropped) {
			return refuse(ErrMismatch, "it lacks %q, which the migration drops", dropped)
		}
		m.dropped = append(m.dropped, dropped)
	}
	if migration.Upgrade != nil {
		m.upgrades = append(m.upgrades, migration.Upgrade)
	}
	return nil
}

func (m *matcher) planRead(path string, read func(*Group)) error {
	reader, err := describeAt(path, read)
	if err == nil && len(reader.checks)+len(reader.onRestore) > 0 {
		err = errors.New("a migration's Read takes no Check or OnRestore")
	}
	if err != nil {
		return refuse(ErrMismatch, "the migration cannot read it: %w", err)
	}
	sections := make([]section, len(reader.fields))
	for i, f := range reader.fields {
		if sections[i], err = m.old.readField(&f); err != nil {
			return err
		}
		m.read = f.shape.appendPaths(m.read, f.name())
	}
	m.upgrades = append(m.upgrades, func() error { reader.load(sections); return nil })
	return reader.validate(sections)
}

// readField returns the contents of a field that a migration reads.
func (c *contents) readField(f *field) (section, error) {
	at, lacking := indexOf(c.fields, f), f.name()
	if at >= 0 {
		lacking = f.shape.surplus(f.name(), &c.fields[at].shape, true)
	}
	if lacking != "" {
		return section{}, refuse(ErrMismatch, "it has no %q like the one that the migration reads", lacking)
	}
	for i, s := range c.sections {
		if rows := c.sections[at].rows; c.fields[i].path == f.path && s.rows != rows {
			return section{}, refuse(ErrInvalid, "%s has %d rows, but %s has %d", f.name(), rows, c.fields[i].name(), s.rows)
		}
	}
	return c.converted(at, f, true)
}

// holds reports whether any scalar is stored at or under a path.
func (l *layout) holds(path string) bool {
	return slices.ContainsFunc(l.fields, func(f field) bool {
		return slices.ContainsFunc(f.shape.appendPaths(nil, f.name()), func(scalar string) bool { return isUnder(scalar, path) })
	})
}

// removeTaken leaves of the snapshot what is to be matched by name.
func (m *matcher) removeTaken() {
	taken := slices.Concat(m.read, m.dropped)
	left := contents{layout: layout{groups: m.old.groups}}
	for i, f := range m.old.fields {
		if f.shape.hide(f.name(), taken) {
			left.fields, left.sections = append(left.fields, f), append(left.sections, m.old.sections[i])
		}
	}
	m.old = &left
}

func isUnder(path, parent string) bool { return strings.HasPrefix(path+".", parent+".") }

// appendPaths appends the path of each scalar in a value, without indices.
func (s *shape) appendPaths(dst []string, path string) []string {
	if len(s.members) == 0 {
		return append(dst, path)
	}
	for i := range s.members {
		dst = s.members[i].appendPaths(dst, join(path, s.members[i].name))
	}
	return dst
}

// hide takes the names from the members at or under some paths, which keep their room but match
// nothing. It reports whether any part of the value is left.
func (s *shape) hide(path string, taken []string) (left bool) {
	if slices.ContainsFunc(taken, func(parent string) bool { return isUnder(path, parent) }) {
		return false
	}
	for i := range s.members {
		if part := &s.members[i]; part.hide(join(path, part.name), taken) {
			left = true
		} else {
			part.name = ""
		}
	}
	return left || len(s.members) == 0
}

// surplus returns the path of the first part of s that other lacks, or "". An array counts if
// it is longer than the other's or, where lengths must be exact, shorter.
func (s *shape) surplus(path string, other *shape, exact bool) string {
	if s.length > other.length || exact && s.length < other.length {
		return path
	}
	for i := range s.members {
		part := &s.members[i]
		if s.kind == kindStruct && part.name == "" {
			continue
		}
		lacking := join(path, part.name)
		if twin, _, found := other.find(part.name); found {
			lacking = part.surplus(lacking, twin, exact)
		}
		if lacking != "" {
			return lacking
		}
	}
	return ""
}
