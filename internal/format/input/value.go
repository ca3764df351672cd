package input

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
)

// Kind is the type of a JSON value, worded for messages.
type Kind string

// The kinds of value. A null and an absent member are both KindNothing.
const (
	KindNothing Kind = "nothing"
	KindBool    Kind = "true or false"
	KindNumber  Kind = "a number"
	KindString  Kind = "a string"
	KindList    Kind = "a list"
	KindObject  Kind = "an object"
)

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.missing != "" {
		return KindNothing
	}
	switch v.doc.Text[v.offset] {
	case 'n':
		return KindNothing
	case 't', 'f':
		return KindBool
	case '"':
		return KindString
	case '[':
		return KindList
	case '{':
		return KindObject
	}
	return KindNumber
}

// Exists reports whether the value is present and not null.
func (v Value) Exists() bool { return v.Kind() != KindNothing }

// Raw returns the value as it is written.
func (v Value) Raw() []byte { return v.doc.Text[v.offset:v.end] }

// Expect reports whether the value is of a kind, and records a mistake if it is not.
func (v Value) Expect(kind Kind) bool {
	switch {
	case v.Kind() == kind:
		return true
	case v.doc.err != nil:
	case v.missing != "":
		v.Failf("the key %q is missing", v.missing)
	default:
		v.Failf("want %s, found %.40s", kind, bytes.SplitN(v.Raw(), []byte("\n"), 2)[0])
	}
	return false
}

// Members yields an object's keys and values in the file's order. Nothing has none.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Exists() && v.Expect(KindObject) {
			v.children()(func(member Value) bool { return yield(member.key, member) })
		}
	}
}

// Items yields a list's values. Nothing has none.
func (v Value) Items() iter.Seq[Value] {
	if !v.Exists() || !v.Expect(KindList) {
		return func(func(Value) bool) {}
	}
	return v.children()
}

// Get returns the member of an object that has a key. It may not exist.
func (v Value) Get(key string) Value {
	if v.Exists() && v.Expect(KindObject) {
		for index, s := range v.spans() {
			if s.key == key {
				return v.doc.value(s, new(v), index)
			}
		}
	}
	v.missing = key
	return v
}

// Only records a mistake unless the value is an object whose keys are among those given,
// each at most once. A "comment" is welcome anywhere, since JSON has no other kind.
func (v Value) Only(keys ...string) {
	v.Expect(KindObject)
	var seen []string
	for key, member := range v.Members() {
		switch {
		case key == "comment":
			continue
		case !slices.Contains(keys, key):
			member.Check(Unknown("key", key, keys))
		case slices.Contains(seen, key):
			member.Failf("the key %q is given twice", key)
		}
		seen = append(seen, key)
	}
}

// Text returns a string's contents.
func (v Value) Text() (text string) {
	if v.Expect(KindString) {
		v.Check(json.Unmarshal(v.Raw(), &text))
	}
	return text
}

// Literal returns a string's contents, any other value as it is written, and "" for nothing.
func (v Value) Literal() string {
	switch v.Kind() {
	case KindNothing:
		return ""
	case KindString:
		return v.Text()
	default:
		return string(v.Raw())
	}
}

// Has reports whether the value is an object with a member that has a key.
func (v Value) Has(key string) bool { return v.Kind() == KindObject && v.Get(key).Exists() }

// Bool returns true or false.
func (v Value) Bool() bool { return v.Expect(KindBool) && v.Raw()[0] == 't' }

// Num returns a number, rounded to the nearest that fixed point holds.
func (v Value) Num() fixmath.Num {
	if !v.Expect(KindNumber) {
		return fixmath.Num{}
	}
	n, err := fixmath.Parse(string(v.Raw()))
	v.Check(err)
	return n
}

// Int returns a whole number from least to most.
func (v Value) Int(least, most int) int {
	if !v.Expect(KindNumber) {
		return least
	}
	n, err := ParseInt(string(v.Raw()), least, most)
	v.Check(err)
	return n
}
