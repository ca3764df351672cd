package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// Gates returns the objects of the class "gate", in any case, for [navmesh.Layer.Add]. Each is a polygon, with
// the property "keys" unless it is locked. A gate's Tag is its index in Objects.
func (l *Level) Gates() ([]navmesh.ObstacleDef, error) {
	return objectsOf(l, "gate", func(p *propertyReader, tag uint64) (navmesh.ObstacleDef, error) {
		def := navmesh.ObstacleDef{Polygon: p.Points, Tag: tag, Keys: navmesh.Keys(p.set("keys"))}
		if p.Shape != Polygon {
			return def, fmt.Errorf("want a polygon, found a %v", p.Shape)
		}
		return def, def.Check()
	})
}

// Links returns the objects of the class "link", in any case, for [navmesh.Layer.AddLink]. A polyline leads from its
// first point to its last. Any other shape leads from its middle to its property "to": a point, or another object's ID,
// IID or name. The properties "two_way", "price", "duration", "keys" and "profiles" are optional. A link's Tag is its index in Objects.
func (l *Level) Links() ([]navmesh.LinkDef, error) {
	return objectsOf(l, "link", func(p *propertyReader, tag uint64) (navmesh.LinkDef, error) {
		def := navmesh.LinkDef{
			TwoWay: parseProperty(p, "two_way", strconv.ParseBool), Keys: navmesh.Keys(p.set("keys")), Profiles: navmesh.Profiles(p.set("profiles")),
			Price: parseProperty(p, "price", fixmath.Parse), Duration: parseProperty(p, "duration", fixmath.Parse), Tag: tag,
		}
		_, hasX := p.Property("to.x")
		_, hasY := p.Property("to.y")
		switch other, hasOther := p.Property("to"); {
		case p.Shape == Polyline && len(p.Points) > 0:
			def.From, def.To = p.Points[0], p.Points[len(p.Points)-1]
		case hasX && hasY:
			def.From, def.To = p.Center(), fixmath.Vec2{X: parseProperty(p, "to.x", fixmath.Parse), Y: parseProperty(p, "to.y", fixmath.Parse)}
		case !hasOther || other == "":
			return def, errors.New(`want a polyline, or the property "to"`)
		default:
			i := slices.IndexFunc(l.Objects, func(o Object) bool {
				return o.ID != 0 && other == strconv.Itoa(o.ID) || other == o.IID || other == o.Name
			})
			if i < 0 {
				return def, fmt.Errorf("to: no object with a name or a class is %s", input.Quote(other))
			}
			def.From, def.To = p.Center(), l.Objects[i].Center()
		}
		return def, def.Check()
	})
}

func objectsOf[T any](l *Level, class string, read func(*propertyReader, uint64) (T, error)) (defs []T, _ error) {
	for i, object := range l.Objects {
		if !strings.EqualFold(strings.TrimSpace(object.Class), class) {
			continue
		}
		if len(defs) == navmesh.MaxLinks && class == "link" {
			return nil, fmt.Errorf("the level is over the limit of %d links", navmesh.MaxLinks)
		}
		p := propertyReader{Object: object}
		def, err := read(&p, uint64(i))
		if err = cmp.Or(p.err, err); err != nil {
			return nil, fmt.Errorf("the %s %s at %v: %w", class, input.Quote(object.Name), object.Center(), err)
		}
		defs = append(defs, def)
	}
	return defs, nil
}

// propertyReader remembers the first property of an object that cannot be read.
type propertyReader struct {
	Object
	err error
}

func parseProperty[T any](p *propertyReader, name string, parse func(string) (T, error)) (value T) {
	text, found := p.Property(name)
	if !found {
		return value
	}
	value, err := parse(text)
	if err != nil {
		p.err = cmp.Or(p.err, fmt.Errorf("%s cannot be %s", name, input.Quote(text)))
	}
	return value
}

// set reads a number whose bits are a set.
func (p *propertyReader) set(name string) uint32 {
	return uint32(parseProperty(p, name, func(text string) (uint64, error) { return strconv.ParseUint(text, 0, 32) }))
}
