package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"testing/fstest"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/level"
)

func (r *reader) readLevel(fsys fs.FS, name string, root input.Value) {
	options := level.Options{Level: root.Get("level_name").Literal()}
	var scale input.Scale
	if v := root.Get("scale"); v.Exists() {
		var err error
		scale, err = input.ParseScale(v.Literal())
		v.Check(err)
		options.Scale = level.Scale(scale)
	}
	for item := range root.Get("solid").Items() {
		options.Solid = append(options.Solid, item.Text())
	}
	if root.Has("kinds") {
		options.Kinds = []string{"ground"}
	}
	for item := range root.Get("kinds").Items() {
		options.Kinds = append(options.Kinds, item.Text())
	}

	v, loaded := root.Get("level"), &level.Level{}
	var err error
	switch {
	case root.Err() != nil:
	case v.Kind() == input.KindString:
		loaded, err = level.LoadFS(fsys, input.Beside(name, v.Text()), options)
	case len(options.Solid) > 0:
		root.Get("solid").Failf("only Tiled maps and LDtk projects have layers")
	case options.Level != "":
		root.Get("level_name").Failf("only LDtk projects hold several levels")
	case v.Expect(input.KindObject):
		loaded, err = readInPlace(v.Raw(), options)
	}
	if v.Check(err); root.Err() != nil {
		return
	}
	if profiles := root.Get("profiles"); profiles.Exists() {
		profiles.Check(replaceProfiles(loaded, profiles.Raw()))
	}
	v.Check(r.SetLevel(loaded))
}

// readInPlace reads a JSON level within a scene. The lines of a mistake would count from the level's start, so it has none.
func readInPlace(text []byte, options level.Options) (*level.Level, error) {
	const name = "level"
	loaded, err := level.LoadFS(fstest.MapFS{name: {Data: text}}, name, options)
	if wrong, ok := errors.AsType[*input.Error](err); ok {
		return nil, fmt.Errorf("%s: %w", cmp.Or(wrong.Path, name), wrong.Err)
	}
	return loaded, err
}

// replaceProfiles reads profiles as a JSON level with the same kinds would.
func replaceProfiles(l *level.Level, profiles json.RawMessage) error {
	bare, err := readInPlace(fmt.Appendf(nil, `{"floors": [], "profiles": %s}`, profiles), level.Options{Kinds: l.Kinds})
	if err == nil {
		l.Outline.Profiles = bare.Outline.Profiles
	}
	return err
}

// SetLevel gives a scene without orders its ground. If that has kinds, the scene starts with orders that place
// the level's gates and links, under their objects' names.
func (s *Scene) SetLevel(l *level.Level) error {
	s.Outline, s.Kinds, s.Objects, s.Notes = l.Outline, l.Kinds, l.Objects, append(s.Notes, l.Notes...)
	if len(l.Kinds) == 0 {
		return nil
	}
	gates, gateErr := l.Gates()
	links, linkErr := l.Links()
	taken := map[string]bool{"": true}
	nameOf := func(index uint64) string {
		name := l.Objects[index].Name
		for taken[name] {
			name = fmt.Sprintf("%s #%d", cmp.Or(name, l.Objects[index].Class), index)
		}
		taken[name] = true
		return name
	}
	for _, gate := range gates {
		s.Orders = append(s.Orders, Order{Build: nameOf(gate.Tag), Polygon: gate.Polygon, Keys: Set(gate.Keys), OfLevel: true})
	}
	for _, link := range links {
		s.Orders = append(s.Orders, Order{
			Link: nameOf(link.Tag), Ends: []fixmath.Vec2{link.From, link.To}, TwoWay: link.TwoWay, Price: link.Price,
			Duration: link.Duration, Keys: Set(link.Keys), Profiles: Set(link.Profiles), OfLevel: true,
		})
	}
	return cmp.Or(gateErr, linkErr)
}
