package level

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/ldtk"
	"github.com/fixnav/fixnav/internal/format/tiled"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

// Level is the ground of a map and the things marked on it, in world units.
type Level struct {
	Outline navmesh.Outline
	// Size is the width and the height of the map's rectangle. It is zero for a JSON level, which has none.
	Size fixmath.Vec2
	// Objects are the objects that have a name or a class, in the file's order.
	Objects []Object
	// Properties are those of a Tiled map itself, or the fields of an LDtk level.
	Properties []Property
	// Layers are the layers and groups that have a class or properties, in the file's order.
	Layers []Layer
	// Notes tell what the reader chose or passed over, such as the layers it took as solid.
	Notes []string
	// Kinds holds the name of each kind of ground at its number, if the level has any.
	Kinds []string
}

// Options adjust how a level is read. The zero value works.
type Options struct {
	// Solid names the layers that block movement. In a Tiled map, a group stands for all
	// that is in it, and "group/layer" picks one of several layers with the same name.
	// In an LDtk project, "layer/value" picks one value of an IntGrid or one kind of entity.
	// When it is empty, layers named like collision, walls or obstacles are solid.
	Solid []string
	// Scale multiplies every coordinate. Without it, a cell or a tile is one unit wide.
	Scale Scale
	// Level names the level to read from an LDtk project. It may be empty if there is only one.
	Level string
	// Kinds holds names at the numbers of kinds of ground, as in []string{Mud: "mud", Water: "water"}. What has
	// such a name becomes an area of that kind, and does not block: a Tiled layer, group or class, or an LDtk
	// layer, value or entity. A name need not occur in the level, and entry 0 is not looked for.
	//
	// With any entry, a Moving AI map gets the kinds "swamp", "water" and "trees", numbered after these unless they
	// are among them, and one profile that closes the last two. A JSON level numbers its own kinds, and these follow.
	Kinds []string
}

// Scale is the exact fraction Mul/Div: {1, 32} reads a level drawn at 32 pixels a unit.
// The zero value is 1.
type Scale struct{ Mul, Div int }

// Error is a mistake in a file. It has the fields File, Line (from 1, or 0), Path (the JSON
// path, if there is one) and Err (the cause), and prints as "file:line: path: cause".
type Error = input.Error

// Load reads the level at a path of the operating system.
func Load(path string, options Options) (*Level, error) { return LoadFS(input.Disk{}, path, options) }

// LoadFS reads a level from a file system, such as an embed.FS.
// The files that it refers to, such as tilesets and separate levels, are read from there too.
func LoadFS(fsys fs.FS, name string, options Options) (*Level, error) {
	if fsys == nil {
		return nil, errors.New("level: the file system is nil")
	}
	scale := input.Scale(options.Scale)
	if err := scale.Check(); err != nil {
		return nil, err
	}
	if err := checkKinds(options.Kinds); err != nil {
		return nil, fmt.Errorf("level: %w", err)
	}
	file, err := input.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	return read(fsys, file, options)
}

func read(fsys fs.FS, file *input.File, options Options) (*Level, error) {
	f, err := formatOf(file)
	scale := input.Scale(options.Scale)
	editor := tilemap.Options{Solid: options.Solid, Kinds: options.Kinds, Scale: scale}
	switch {
	case err != nil:
		return nil, err
	case f == formatLDtk:
		return options.fromMap(ldtk.Read(fsys, file, options.Level, editor))
	case options.Level != "":
		return nil, file.Errorf(0, "there is no level %s to pick: only LDtk projects hold several", input.Quote(options.Level))
	case f == formatTiled:
		return options.fromMap(tiled.Read(fsys, file, editor))
	case len(options.Solid) > 0:
		return nil, file.Errorf(0, "%s cannot be solid: only Tiled maps and LDtk projects have layers", input.List(options.Solid))
	case f == formatMovingAI:
		return readMovingAI(file, scale, options.Kinds)
	}
	return readJSON(file, scale, options.Kinds)
}

type format uint8

const (
	formatJSON format = iota
	formatMovingAI
	formatTiled
	formatLDtk
)

func formatOf(file *input.File) (format, error) {
	switch first := file.FirstByte(); {
	case first == '<':
		return formatTiled, nil
	case first == '{' || first == '[' || first == '/':
		switch root, err := file.JSON(); {
		case err != nil || root.Has("floors"):
			return formatJSON, err
		case root.Has("tilewidth") || root.Has("layers"):
			return formatTiled, nil
		case root.Has("defs") || root.Has("levels") || root.Has("layerInstances"):
			return formatLDtk, nil
		}
		return formatJSON, nil
	case gridHeader.Match(file.Text[:min(len(file.Text), 1024)]):
		return formatMovingAI, nil
	}
	return 0, file.Errorf(0, `not a level: want a Tiled map, an LDtk project, a Moving AI map, or JSON with "floors"`)
}
