package tiled

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
)

// membersOf returns the properties of an element, or the items of a list.
func membersOf(e *element) []*element {
	return append(e.child("properties").all("property"), e.all("item")...)
}

// inheritProperties lets an object's properties override its template's, and those its tile's.
// A class or a list is overridden whole.
func (r *reader) inheritProperties(o object, t *tile) []tilemap.Property {
	var decisive []*element
	places := map[string]int{}
	for _, e := range slices.Concat(t.properties, membersOf(o.template), membersOf(o.own)) {
		if place, seen := places[e.get("name")]; seen {
			r.countProperty(decisive[place])
			decisive[place] = e
			continue
		}
		places[e.get("name")], decisive = len(decisive), append(decisive, e)
	}
	return r.flatten(decisive)
}

func (r *reader) flatten(members []*element) []tilemap.Property {
	return tilemap.WithoutRepeats(r.appendProperties(nil, "", members))
}

// appendProperties flattens the members of classes and the items of lists into dotted names.
func (r *reader) appendProperties(dst []tilemap.Property, prefix string, members []*element) []tilemap.Property {
	for i, e := range members {
		r.countProperty(e)
		name := prefix + cmp.Or(e.get("name"), strconv.Itoa(i))
		if len(name) > tilemap.MaxNameLength {
			r.failf(e, "the property's name is over the limit of %d bytes", tilemap.MaxNameLength)
			return dst
		}
		if kind := e.get("type"); kind == "class" || kind == "list" || len(e.children) > 0 {
			dst = r.appendProperties(dst, name+".", membersOf(e))
			continue
		}
		value, found := e.lookup("value")
		if !found {
			value = string(e.text) // a string of several lines
		}
		if e.get("type") == "file" {
			value = r.fromMap(e.file, value)
		}
		dst = append(dst, tilemap.Property{Name: name, Value: value})
	}
	return dst
}

// fromMap makes a path that is written in a template or a tileset relative to the map.
func (r *reader) fromMap(file *input.File, reference string) string {
	if file == r.file || reference == "" || rooted.MatchString(reference) {
		return reference
	}
	target := input.Beside(file.Name, reference)
	if relative, err := filepath.Rel(filepath.Dir(r.file.Name), target); err == nil {
		return filepath.ToSlash(relative)
	}
	return target
}

// rooted matches a URL, and an absolute path of any system.
var rooted = regexp.MustCompile(`^([/\\]|[A-Za-z][-+.\w]*:)`)

func (r *reader) countProperty(e *element) {
	if r.properties++; r.properties > tilemap.MaxProperties {
		r.check(e, tilemap.ErrTooManyProperties)
	}
}
