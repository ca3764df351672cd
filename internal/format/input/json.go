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
	doc     *document
	offset  int
	missing string // the key that the object at offset lacks, if this is its absent value
}

type document struct {
	*File
	err error
}

// JSON checks the file's syntax and returns its outermost value.
func (f *File) JSON() (Value, error) {
	if offset := tooDeep(f.Text); offset >= 0 {
		return Value{}, f.Errorf(f.LineAt(offset), "values are nested beyond the limit of %d", MaxDepth)
	}
	if !json.Valid(f.Text) {
		return Value{}, f.syntaxError()
	}
	doc := &document{File: f}
	return Value{doc: doc, offset: doc.skipSeparators(0)}, nil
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
	clean := &document{File: v.doc.File}
	for at := (Value{doc: clean, offset: clean.skipSeparators(0)}); at.offset < v.offset; {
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
		doc, keyed := v.doc, v.Kind() == KindObject
		for at := doc.skipSeparators(v.offset + 1); doc.err == nil && doc.Text[at] != ']' && doc.Text[at] != '}'; {
			key := ""
			if keyed {
				key = Value{doc: doc, offset: at}.Text()
				at = doc.skipSeparators(doc.end(at))
			}
			if !yield(key, Value{doc: doc, offset: at}) {
				return
			}
			at = doc.skipSeparators(doc.end(at))
		}
	}
}

func (d *document) skipSeparators(at int) int {
	for isSeparator(d.Text[at]) {
		at++
	}
	return at
}

func isSeparator(b byte) bool { return b <= ' ' || b == ',' || b == ':' }

// end returns the offset just past the value that starts at an offset.
func (d *document) end(at int) int {
	text := d.Text
	switch text[at] {
	case '"':
		return closingQuote(text, at) + 1
	case '[', '{':
		for depth := 0; ; at++ {
			switch text[at] {
			case '"':
				at = closingQuote(text, at)
			case '[', '{':
				depth++
			case ']', '}':
				if depth--; depth == 0 {
					return at + 1
				}
			}
		}
	}
	for at < len(text) && !isSeparator(text[at]) && text[at] != ']' && text[at] != '}' {
		at++
	}
	return at
}

func closingQuote(text []byte, at int) int {
	for at++; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

// tooDeep returns the offset at which nesting passes the limit, or -1.
func tooDeep(text []byte) int {
	for at, depth := 0, 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '[', '{':
			if depth++; depth > MaxDepth {
				return at
			}
		case ']', '}':
			depth--
		}
	}
	return -1
}
