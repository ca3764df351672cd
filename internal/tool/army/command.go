package army

import (
	"encoding/binary"
	"errors"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/wire"
	"github.com/fixnav/fixnav/navmesh"
)

// A command is its verb and then fixed-width values. A list runs to the end.
type verb uint8

const (
	move verb = 1 + iota
	follow
	hold
	stop
	remove
	spawn
	build
	demolish
	// call is followed by a Call in JSON.
	call
)

var errMalformed = errors.New("army: malformed command")

// Move orders units to a point.
func Move(to fixmath.Vec2, units ...crowd.UnitID) []byte {
	return appendUnits(appendPoint([]byte{byte(move)}, to), units...)
}

// Follow orders units after another.
func Follow(leader crowd.UnitID, units ...crowd.UnitID) []byte {
	return appendUnits(appendUnits([]byte{byte(follow)}, leader), units...)
}

// Hold has units stand their ground.
func Hold(units ...crowd.UnitID) []byte { return appendUnits([]byte{byte(hold)}, units...) }

// Stop leaves units idle.
func Stop(units ...crowd.UnitID) []byte { return appendUnits([]byte{byte(stop)}, units...) }

// Remove takes a unit out of the world.
func Remove(unit crowd.UnitID) []byte { return appendUnits([]byte{byte(remove)}, unit) }

// Spawn adds a unit.
func Spawn(tag uint64, at fixmath.Vec2, radius, speed fixmath.Num) []byte {
	return appendNum(appendNum(appendPoint(appendTag(spawn, tag), at), radius), speed)
}

// Build adds a building.
func Build(tag uint64, polygon navmesh.Polygon) []byte {
	command := appendTag(build, tag)
	for _, point := range polygon {
		command = appendPoint(command, point)
	}
	return command
}

// Demolish removes the first building with a tag.
func Demolish(tag uint64) []byte { return appendTag(demolish, tag) }

func appendTag(v verb, tag uint64) []byte {
	return binary.LittleEndian.AppendUint64([]byte{byte(v)}, tag)
}

func appendNum(dst []byte, n fixmath.Num) []byte {
	return binary.LittleEndian.AppendUint64(dst, uint64(n.Raw()))
}

func appendPoint(dst []byte, p fixmath.Vec2) []byte { return appendNum(appendNum(dst, p.X), p.Y) }

func appendUnits(dst []byte, units ...crowd.UnitID) []byte {
	for _, id := range units {
		dst = binary.LittleEndian.AppendUint64(dst, uint64(id))
	}
	return dst
}

func readNum(in *wire.Reader) fixmath.Num { return fixmath.FromRaw(int64(in.Uint64())) }

func readPoint(in *wire.Reader) fixmath.Vec2 { return fixmath.Vec2{X: readNum(in), Y: readNum(in)} }

// order is a command that has been read. Its units and polygon are in the game's buffers.
type order struct {
	verb   verb
	target crowd.Target
	// def has the tag of a building too.
	def crowd.UnitDef
}

func (g *Game) read(command []byte) (order, bool) {
	in := wire.NewReader(command)
	o := order{verb: verb(in.Uint8())}
	g.units, g.polygon = g.units[:0], g.polygon[:0]
	switch o.verb {
	case move:
		o.target = crowd.Point(readPoint(&in))
	case follow:
		o.target = crowd.Follow(crowd.UnitID(in.Uint64()))
	case spawn:
		o.def = crowd.UnitDef{Tag: in.Uint64(), Position: readPoint(&in), Radius: readNum(&in), Speed: readNum(&in)}
	case build, demolish:
		for o.def.Tag = in.Uint64(); in.Len() > 0; {
			g.polygon = append(g.polygon, readPoint(&in))
		}
	default:
	}
	for in.Len() > 0 {
		g.units = append(g.units, crowd.UnitID(in.Uint64()))
	}
	return o, in.Done()
}

func (g *Game) apply(command []byte) (err error) {
	if len(command) > 0 && verb(command[0]) == call {
		return g.applyCall(command[1:])
	}
	switch o, ok := g.read(command); {
	case !ok:
		return errMalformed
	case o.verb == move, o.verb == follow:
		return g.Order(crowd.Order{Target: o.target}, g.units...)
	case o.verb == hold:
		return g.Hold(g.units...)
	case o.verb == stop:
		return g.Stop(g.units...)
	case o.verb == remove && len(g.units) == 1:
		return g.Remove(g.units[0])
	case o.verb == spawn:
		_, err = g.Add(o.def)
		return err
	case o.verb == build:
		_, err = g.AddBuilding(navmesh.ObstacleDef{Polygon: g.polygon, Tag: o.def.Tag})
		return err
	case o.verb == demolish:
		return g.RemoveBuilding(g.building(o.def.Tag))
	}
	return errMalformed
}

func (g *Game) building(tag uint64) (found navmesh.ObstacleID) {
	for handle, def := range g.Buildings() {
		if def.Tag == tag {
			return handle
		}
	}
	return found
}
