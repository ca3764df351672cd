package tiled

import (
	"cmp"
	"slices"
	"strconv"
)

// maxProperties bounds the properties of a map's objects, inherited ones included.
const maxProperties = 1 << 22

// Property is a custom property, with its value as text.
type Property struct{ Name, Value string }

// membersOf returns the properties of an element, or the items of a list.
func membersOf(e *element) []*element {
	return append(e.child("properties").all("property"), e.all("item")...)
}

// inheritProperties lets an object's properties override its template's, and those its tile's.
// A class or a list is overridden whole.
func (r *reader) inheritProperties(o object, t *tile) []Property {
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
	return withoutRepeats(r.appendProperties(nil, "", decisive))
}

// withoutRepeats keeps the first of each name: a member's dotted name may also be a property's own.
func withoutRepeats(properties []Property) []Property {
	seen := map[string]bool{}
	return slices.DeleteFunc(properties, func(p Property) bool {
		repeated := seen[p.Name]
		seen[p.Name] = true
		return repeated
	})
}

// appendProperties flattens the members of classes and the items of lists into dotted names.
func (r *reader) appendProperties(dst []Property, prefix string, members []*element) []Property {
	for i, e := range members {
		r.countProperty(e)
		name := prefix + cmp.Or(e.get("name"), strconv.Itoa(i))
		if len(name) > maxNameLength {
			r.failf(e, "the property's name is over the limit of %d bytes", maxNameLength)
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
		dst = append(dst, Property{name, value})
	}
	return dst
}

func (r *reader) countProperty(e *element) {
	if r.properties++; r.properties > maxProperties {
		r.failf(e, "the objects are over the limit of %d properties", maxProperties)
	}
}
