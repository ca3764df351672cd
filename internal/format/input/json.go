package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Value is a place in a well-formed JSON file. Nothing is decoded until it is asked for,
// so numbers keep their digits and a large file needs no tree.
//
// A mistake does not stop a reader: the file remembers the first, accessors return zero
// values, loops end, and the reader asks [Value.Err] once.
type Value struct {
	span
	doc     *document
	parent  *Value
	index   int     // among the parent's children
	depth   int     // the lists and objects round it
	members *[]span // of an object, once it has been scanned
	missing string  // the key that the object at offset lacks, if this is its absent value
}

// span is where a value is written, and under which key.
type span struct {
	key         string
	offset, end int
}

type document struct {
	*File
	err error
}

func (d *document) value(s span, parent *Value, index int) Value {
	v := Value{span: s, doc: d, parent: parent, index: index}
	if parent != nil {
		v.depth = parent.depth + 1
	}
	if v.Kind() == KindObject {
		v.members = new([]span)
	}
	return v
}

var errTooDeep = fmt.Errorf("values are nested beyond the limit of %d", MaxDepth)

// JSON checks the file's syntax, once, and returns its outermost value.
func (f *File) JSON() (Value, error) {
	if f.root.doc == nil {
		if !json.Valid(f.Text) {
			return Value{}, f.syntaxError()
		}
		text := bytes.TrimSpace(f.Text)
		offset := bytes.IndexByte(f.Text, text[0])
		f.root = (&document{File: f}).value(span{offset: offset, end: offset + len(text)}, nil, 0)
	}
	return f.root, nil
}

func (f *File) syntaxError() error {
	err := json.Unmarshal(f.Text, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return f.Errorf(0, "bad JSON: %w", err)
	}
	offset := max(int(syntax.Offset)-1, 0)
	hint := ""
	switch culprit := f.Text[offset]; {
	case strings.HasSuffix(err.Error(), "exceeded max depth"):
		return f.Errorf(f.LineAt(offset), "%w", errTooDeep)
	case culprit == '/' || culprit == '#':
		hint = " (JSON has no comments)"
	case culprit == '\'' || culprit >= 0x80:
		hint = " (JSON takes only straight double quotes and plain spaces)"
	case (culprit == ']' || culprit == '}') && bytes.HasSuffix(bytes.TrimSpace(f.Text[:offset]), []byte(",")):
		hint = " (remove the comma before it)"
	}
	column := offset - bytes.LastIndexByte(f.Text[:offset], '\n')
	return f.Errorf(f.LineAt(offset), "bad JSON at column %d: %w%s", column, err, hint)
}

// Err returns the first mistake found in the value's file.
func (v Value) Err() error { return v.doc.err }

// Failf records a mistake in the value.
func (v Value) Failf(format string, args ...any) {
	if v.doc.err == nil {
		v.doc.err = v.Errorf(format, args...)
	}
}

// Check records err, unless it is nil, as a mistake in the value.
func (v Value) Check(err error) {
	if err != nil {
		v.Failf("%w", err)
	}
}

// Errorf returns a mistake in the value without recording it.
func (v Value) Errorf(format string, args ...any) error {
	return &Error{File: v.doc.Name, Line: v.doc.LineAt(v.offset), Path: v.path(), Err: fmt.Errorf(format, args...)}
}

func (v Value) path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.parent.Kind() == KindList:
		return v.parent.path() + "[" + strconv.Itoa(v.index) + "]"
	}
	return strings.TrimPrefix(fmt.Sprintf("%s.%.60s", v.parent.path(), v.key), ".")
}

// children yields the members of an object, or the items of a list.
func (v Value) children() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		spans := v.scan
		if v.members != nil {
			spans = slices.Values(v.spans())
		}
		index := 0
		for s := range spans {
			if v.doc.err != nil || !yield(v.doc.value(s, &v, index)) {
				return
			}
			index++
		}
	}
}

// spans scans an object only once, since readers ask it for one key after another.
func (v Value) spans() []span {
	if *v.members == nil {
		*v.members = slices.Collect(v.scan)
	}
	return *v.members
}

func (v Value) scan(yield func(span) bool) {
	if v.depth >= MaxDepth {
		v.Check(errTooDeep)
	}
	decoder := json.NewDecoder(bytes.NewReader(v.Raw()))
	_, err := decoder.Token()
	v.Check(err)
	for size := new(length); v.doc.err == nil && decoder.More(); {
		var key string
		if v.Kind() == KindObject {
			token, err := decoder.Token()
			v.Check(err)
			key, _ = token.(string)
		}
		v.Check(decoder.Decode(size))
		end := v.offset + int(decoder.InputOffset())
		if !yield(span{key, end - int(*size), end}) {
			return
		}
	}
}

// length decodes any value into the number of its bytes.
type length int

// UnmarshalJSON implements json.Unmarshaler.
func (l *length) UnmarshalJSON(text []byte) error {
	*l = length(len(text))
	return nil
}
