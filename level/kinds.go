package level

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// plainGround is the name of kind 0, unless it is given another.
const plainGround = "ground"

// Kind returns the kind of ground with a name.
func (l *Level) Kind(name string) (navmesh.Kind, bool) {
	kind := slices.Index(l.Kinds, name)
	return navmesh.Kind(max(kind, 0)), kind >= 0 && name != "" || name == plainGround
}

func checkKinds(names []string) error {
	if len(names) > navmesh.MaxKind+1 {
		return fmt.Errorf("%d kinds of ground is over the limit of %d", len(names)-1, navmesh.MaxKind)
	}
	for kind, name := range names {
		if name != "" && slices.Contains(names[:kind], name) || kind > 0 && name == plainGround {
			return fmt.Errorf("the name %s is given to two kinds of ground", input.Quote(name))
		}
	}
	return nil
}

// withKinds returns a copy of some kinds' names, followed by those of more that it lacks.
func withKinds(names []string, more ...string) []string {
	names = slices.Clone(names)
	for _, name := range more {
		if len(names) == 0 {
			names = []string{plainGround}
		}
		if name != "" && name != plainGround && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// readKinds reads the members "kinds", "areas" and "profiles" of a JSON level.
func (l *Level) readKinds(root input.Value, shapes *input.Shapes, more []string) {
	for item := range root.Get("kinds").Items() {
		if len(l.Kinds) == 0 {
			l.Kinds = []string{plainGround}
		}
		l.Kinds = append(l.Kinds, item.Text())
		item.Check(checkKinds(l.Kinds))
	}
	l.Kinds = withKinds(l.Kinds, more[min(1, len(more)):]...)
	root.Check(checkKinds(l.Kinds))
	for item := range root.Get("areas").Items() {
		item.Only("kind", "polygon")
		name := item.Get("kind")
		area := navmesh.Area{Kind: l.readKind(name, name.Text()), Polygon: shapes.Ring(item.Get("polygon"))}
		if l.Outline.Areas = append(l.Outline.Areas, area); area.Kind == 0 {
			name.Failf("plain ground cannot be painted")
		}
	}
	for item := range root.Get("profiles").Items() {
		if l.Outline.Profiles = append(l.Outline.Profiles, l.readProfile(item)); len(l.Outline.Profiles) > navmesh.MaxProfiles {
			item.Failf("the level is over the limit of %d profiles", navmesh.MaxProfiles)
		}
	}
}

func (l *Level) readKind(at input.Value, name string) navmesh.Kind {
	kind, ok := l.Kind(name)
	if !ok {
		at.Check(input.Unknown("kind", name, withKinds(l.Kinds, plainGround)))
	}
	return kind
}

func (l *Level) readProfile(v input.Value) (profile navmesh.Profile) {
	for name, terms := range v.Members() {
		terms.Only("closed", "speed", "price")
		rule := navmesh.Rule{Kind: l.readKind(terms, name), Speed: readFactor(terms.Get("speed")), Price: readFactor(terms.Get("price"))}
		rule.Closed = terms.Has("closed") && terms.Get("closed").Bool()
		profile = append(profile, rule)
		terms.Check(profile.Check())
	}
	return profile
}

func readFactor(v input.Value) (factor fixmath.Num) {
	if v.Exists() {
		if factor = v.Num(); factor.Sign() <= 0 {
			v.Failf("want a positive number, found %v", factor)
		}
	}
	return factor
}

// kindName names a kind in JSON, by its number if it has no name.
func (l *Level) kindName(kind navmesh.Kind) string {
	switch {
	case kind == 0:
		return plainGround
	case int(kind) < len(l.Kinds) && l.Kinds[kind] != "":
		return l.Kinds[kind]
	}
	return strconv.Itoa(int(kind))
}

func (l *Level) appendKinds(dst []byte) []byte {
	count := len(l.Kinds)
	for _, area := range l.Outline.Areas {
		count = max(count, int(area.Kind)+1)
	}
	for _, rule := range slices.Concat(l.Outline.Profiles...) {
		count = max(count, int(rule.Kind)+1)
	}
	var names []string
	for kind := 1; kind < count; kind++ {
		names = append(names, l.kindName(navmesh.Kind(kind)))
	}
	if len(names) > 0 {
		dst = appendLines(append(dst, ",\n"...), "kinds", names, appendText)
	}
	if len(l.Outline.Areas) > 0 {
		dst = appendLines(append(dst, ",\n"...), "areas", l.Outline.Areas, l.appendArea)
	}
	if len(l.Outline.Profiles) > 0 {
		dst = appendLines(append(dst, ",\n"...), "profiles", l.Outline.Profiles, l.appendProfile)
	}
	return dst
}

func (l *Level) appendArea(dst []byte, area navmesh.Area) []byte {
	dst = appendProperty(append(dst, '{'), Property{"kind", l.kindName(area.Kind)})
	return append(appendRing(append(dst, `,"polygon":`...), area.Polygon), '}')
}

func (l *Level) appendProfile(dst []byte, profile navmesh.Profile) []byte {
	dst = append(dst, '{')
	for i, rule := range profile {
		dst = fmt.Appendf(appendText(appendComma(dst, i), l.kindName(rule.Kind)), `:{"closed":%t`, rule.Closed)
		if !rule.Speed.IsZero() {
			dst = fmt.Appendf(dst, `,"speed":%s`, rule.Speed)
		}
		if !rule.Price.IsZero() {
			dst = fmt.Appendf(dst, `,"price":%s`, rule.Price)
		}
		dst = append(dst, '}')
	}
	return append(dst, '}')
}
