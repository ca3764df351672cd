package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/fixnav/fixnav/internal/format/input"
)

// maxElements bounds the elements of one file, tiles of layers aside.
const maxElements = 1 << 20

// element is a node of a Tiled file, in the terms of the XML format.
// JSON files are put into the same terms, so that one reader serves both.
type element struct {
	tag        string
	attributes []attribute
	children   []*element
	text       []byte
	file       *input.File
	// errorf returns a mistake that points at the element.
	errorf func(format string, args ...any) error
}

type attribute struct{ name, value string }

// lookup finds an attribute. Like get, child and all, it takes a nil element for an empty one.
func (e *element) lookup(name string) (string, bool) {
	if e != nil {
		for _, a := range e.attributes {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (e *element) get(name string) string {
	value, _ := e.lookup(name)
	return value
}

// child returns the first child with any of the tags, or nil.
func (e *element) child(tags ...string) *element {
	if found := e.all(tags...); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (e *element) all(tags ...string) (found []*element) {
	if e != nil {
		for _, child := range e.children {
			if slices.Contains(tags, child.tag) {
				found = append(found, child)
			}
		}
	}
	return found
}

// parse returns the root of an XML or JSON file, which should be a "map", a "tileset" or a "template".
func parse(file *input.File, tag string) (*element, error) {
	read := parseXML
	if file.FirstByte() != '<' {
		read = func(file *input.File) (*element, error) { return parseJSON(file, tag) }
	}
	root, err := read(file)
	if err == nil && root.tag != tag {
		err = root.errorf("want a Tiled %s, found %s", tag, input.Quote(root.tag))
	}
	return root, err
}

// decodeAsDeclared decodes a file anew if its XML declaration names a charset other than UTF-8.
func decodeAsDeclared(file *input.File) (err error) {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(file.Text)))
	decoder.CharsetReader = func(name string, text io.Reader) (io.Reader, error) {
		if charset, unknown := htmlindex.Get(name); unknown != nil {
			err = file.Errorf(1, "unknown encoding %s: save the file as UTF-8", input.Quote(name))
		} else if !strings.HasPrefix(strings.ToLower(name), "utf-16") { // which only a byte-order mark can declare
			err = file.Decode(charset)
		}
		return text, nil
	}
	_, _ = decoder.Token() // a mistake in it is met again by the parser
	return err
}

func parseXML(file *input.File) (*element, error) {
	if err := decodeAsDeclared(file); err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(file.Text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }

	open := []*element{{}}
	for count := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return finishXML(file, open[0], line, err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := newElement(file, line, token)
			if e.tag == "tile" && (parent.tag == "data" || parent.tag == "chunk") {
				// A layer may have millions of these, so they are kept as if they were CSV.
				parent.text = append(append(append(parent.text, '0'), strings.TrimSpace(e.get("gid"))...), ',')
			} else {
				parent.children = append(parent.children, e)
				count++
			}
			if open = append(open, e); len(open) > input.MaxDepth {
				return nil, e.errorf("elements are nested beyond the limit of %d", input.MaxDepth)
			}
			if count > maxElements {
				return nil, e.errorf("the file is over the limit of %d elements", maxElements)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
}

func finishXML(file *input.File, top *element, line int, err error) (*element, error) {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, file.Errorf(syntax.Line, "bad XML: %s", syntax.Msg)
	}
	if !errors.Is(err, io.EOF) {
		return nil, file.Errorf(line, "bad XML: %w", err)
	}
	if len(top.children) != 1 {
		return nil, file.Errorf(line, "bad XML: want one outermost element, found %d", len(top.children))
	}
	return top.children[0], nil
}

func newElement(file *input.File, line int, start xml.StartElement) *element {
	e := &element{tag: start.Name.Local, file: file}
	e.errorf = func(format string, args ...any) error { return file.Errorf(line, format, args...) }
	for _, a := range start.Attr {
		e.attributes = append(e.attributes, attribute{a.Name.Local, a.Value})
	}
	return e
}
