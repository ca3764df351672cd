package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// Value is a place in a well-formed JSON file. Nothing is decoded until it is asked for,
// so numbers keep their digits and a large file needs no tree.
//
// A mistake does not stop a reader: the file remembers the first, accessors return zero
// values, loops end, and the reader asks [Value.Err] once.
type Value struct {
	doc         *document
	offset, end int
	depth       int    // the lists and objects round it
	missing     string // the key that the object at offset lacks, if this is its absent value
}

type document struct {
	*File
	err error
}

var errTooDeep = fmt.Errorf("values are nested beyond the limit of %d", MaxDepth)

// JSON checks the file's syntax and returns its outermost value.
func (f *File) JSON() (Value, error) {
	if !json.Valid(f.Text) {
		return Value{}, f.syntaxError()
	}
	return f.root(), nil
}

func (f *File) root() Value {
	text := bytes.TrimSpace(f.Text)
	offset := bytes.IndexByte(f.Text, text[0])
	return Value{doc: &document{File: f}, offset: offset, end: offset + len(text)}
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

// path is found by descending from the root, so that values need not carry one.
func (v Value) path() string {
	var path strings.Builder
	for at := v.doc.root(); at.offset < v.offset; {
		step, index := "", 0
		parent := at
		for key, child := range parent.children() {
			if child.offset > v.offset {
				break
			}
			if at, step = child, "."+key; parent.Kind() == KindList {
				step = "[" + strconv.Itoa(index) + "]"
			}
			index++
		}
		fmt.Fprintf(&path, "%.60s", step)
	}
	return strings.TrimPrefix(path.String(), ".")
}

// children yields the members of an object, or the items of a list with empty keys.
func (v Value) children() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.depth >= MaxDepth {
			v.Check(errTooDeep)
		}
		decoder := json.NewDecoder(bytes.NewReader(v.Raw()))
		_, err := decoder.Token()
		v.Check(err)
		for raw := new(json.RawMessage); v.doc.err == nil && decoder.More(); {
			var key string
			if v.Kind() == KindObject {
				token, err := decoder.Token()
				v.Check(err)
				key, _ = token.(string)
			}
			v.Check(decoder.Decode(raw))
			end := v.offset + int(decoder.InputOffset())
			if !yield(key, Value{doc: v.doc, offset: end - len(*raw), end: end, depth: v.depth + 1}) {
				return
			}
		}
	}
}
