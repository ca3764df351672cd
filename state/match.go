package state

import (
	"cmp"
	"slices"
	"strings"
)

// matcher rewrites a snapshot of another layout as sections of a description's own.
type matcher struct {
	*Description
	old      *contents
	versions []uint32 // the snapshot's, for each described group; 0 if it has none
	upgrades []func() error
	// read and dropped hold the paths that migrations have taken out of the matching by name.
	read, dropped []string
}

func (d *Description) migrate(old *contents) (sections []section, upgrades []func() error, err error) {
	m := matcher{Description: d, old: old, versions: make([]uint32, len(d.groups))}
	if err := m.matchGroups(); err != nil {
		return nil, nil, err
	}
	shared := slices.ContainsFunc(d.fields, func(f field) bool { return indexOf(old.fields, &f) >= 0 })
	if err := m.planUpgrades(); err != nil {
		return nil, nil, err
	}
	m.removeTaken()
	if err := m.checkLosses(); err != nil {
		return nil, nil, err
	}
	if len(d.fields) > 0 && !shared && len(m.read) == 0 {
		return nil, nil, refuse(ErrMismatch, "it has none of the described fields, such as %q", d.fields[0].name())
	}
	sections = make([]section, len(d.fields))
	for i := range sections {
		if sections[i], err = m.section(i); err != nil {
			return nil, nil, err
		}
	}
	return sections, m.upgrades, nil
}

// checkLosses refuses a stored field that has no place, unless its group lets such fields go.
func (m *matcher) checkLosses() error {
	for _, f := range m.old.fields {
		at, owner := indexOf(m.fields, &f), m.owner(f.path)
		if !m.mayDiffer(f.path) {
			if at < 0 {
				return refuse(ErrMismatch, "it has the unknown field %q", f.name())
			}
			continue
		}
		lost := f.name()
		if at >= 0 {
			lost = f.shape.surplus(f.name(), &m.fields[at].shape, false)
		}
		if lost != "" && m.histories[owner].migrate != nil {
			return refuse(ErrMismatch, "the migration from version %d neither reads nor drops %q", m.versions[owner], lost)
		}
	}
	return nil
}

func (m *matcher) matchGroups() error {
	for i, g := range m.groups {
		at := slices.IndexFunc(m.old.groups, func(old group) bool { return old.path == g.path })
		if at < 0 {
			if !m.mayDiffer(g.path) && !m.isOptional(i) {
				return refuse(ErrMismatch, "it lacks the group %q", g.path)
			}
			continue
		}
		if m.versions[i] = m.old.groups[at].version; m.versions[i] > g.version {
			return refuse(ErrNewer, "it has version %d of %s, and the latest known is %d",
				m.versions[i], cmp.Or(g.path, "the state"), g.version)
		}
	}
	return nil
}

// isOptional reports whether a group has a migration at version 1, which can only be from not being there.
func (m *matcher) isOptional(i int) bool {
	return m.groups[i].version == 1 && m.histories[i].migrate != nil
}

// owner returns the innermost group round path that both sides have, or that is optional.
func (m *matcher) owner(path string) (index int) {
	for i, g := range m.groups {
		if (m.versions[i] > 0 || m.isOptional(i)) && strings.HasPrefix(path, g.path+".") {
			index = i
		}
	}
	return index
}

// mayDiffer reports whether the owner of path is older in the snapshot.
func (m *matcher) mayDiffer(path string) bool {
	owner := m.owner(path)
	return m.versions[owner] < m.groups[owner].version
}

// section returns the contents of a described field.
func (m *matcher) section(index int) (section, error) {
	f := &m.fields[index]
	at := indexOf(m.old.fields, f)
	if at < 0 {
		if !m.mayDiffer(f.path) {
			return section{}, refuse(ErrMismatch, "it lacks the field %q", f.name())
		}
		return m.gained(index), nil
	}
	return m.old.converted(at, f, m.mayDiffer(f.path))
}

// converted returns a stored field's contents in the shape of f.
func (c *contents) converted(at int, f *field, mayDiffer bool) (section, error) {
	oldField, old := &c.fields[at], c.sections[at]
	if oldField.form != f.form || !convertible(&f.shape, &oldField.shape, mayDiffer) {
		return section{}, refuse(ErrMismatch, "its field %q has another type", f.name())
	}
	converted := f.zeros(old.counts)
	copy(converted.payload, old.payload[:old.start])
	for item := range old.items {
		convert(converted.values()[item*f.shape.size:], &f.shape, old.values()[item*oldField.shape.size:], &oldField.shape)
	}
	return converted, nil
}

// gained returns the contents of a field that the snapshot lacks.
func (m *matcher) gained(index int) section {
	f, b := &m.fields[index], m.bindings[index]
	if f.form == formRequired {
		return section{counts: b.count(), payload: b.appendPayload(nil, b.count(), b.packing)}
	}
	if !f.hasRows() {
		return f.zeros(counts{1, 1})
	}
	var count counts
	if sibling := m.old.firstAt(f.path); sibling >= 0 && m.old.fields[sibling].hasRows() {
		count.rows = m.old.sections[sibling].rows
	}
	if f.form == formColumn {
		count.items = count.rows
	}
	return f.zeros(count)
}

func (f *field) zeros(count counts) section {
	payload := make([]byte, f.payloadSize(uint64(count.rows), uint64(count.items)))
	return section{count, payload, len(payload) - count.items*f.shape.size}
}

func indexOf(fields []field, like *field) int {
	return slices.IndexFunc(fields, func(f field) bool { return f.path == like.path && f.column == like.column })
}

// convertible reports whether the parts that two shapes share are of the same kinds and,
// unless they may differ, whether they share all their parts.
func convertible(to, from *shape, mayDiffer bool) bool {
	if to.kind.stored() != from.kind.stored() || !mayDiffer && to.size != from.size {
		return false
	}
	for i := range to.members {
		part, _, found := from.find(to.members[i].name)
		if found && !convertible(&to.members[i].shape, part, mayDiffer) || !found && !mayDiffer {
			return false
		}
	}
	return true
}

// convert copies the parts that one value shares with another.
func convert(dst []byte, to *shape, src []byte, from *shape) {
	switch to.kind {
	case kindArray:
		toElement, fromElement := &to.members[0].shape, &from.members[0].shape
		for i := range min(to.length, from.length) {
			convert(dst[i*toElement.size:], toElement, src[i*fromElement.size:], fromElement)
		}
	case kindStruct:
		for i := range to.members {
			if part, start, found := from.find(to.members[i].name); found {
				convert(dst, &to.members[i].shape, src[start:], part)
			}
			dst = dst[to.members[i].size:]
		}
	default:
		copy(dst[:to.size], src)
	}
}
