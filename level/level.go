package level

import (
	"errors"
	"io/fs"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// Level is the ground of a map and the things marked on it, in world units.
type Level struct {
	Outline navmesh.Outline
	// Size is the width and the height of the map's rectangle. It is zero for a JSON level, which has none.
	Size fixmath.Vec2
	// Objects are the objects that have a name or a class, in the file's order.
	Objects []Object
	// Notes tell what the reader chose or passed over, such as the layers it took as solid.
	Notes []string
}

// Options adjust how a level is read. The zero value works.
type Options struct {
	// Solid names the layers of a Tiled map that block movement. A group stands for all
	// that is in it, and "group/layer" picks one of several layers with the same name.
	// When it is empty, layers named like collision, walls or obstacles are solid.
	Solid []string
	// Scale multiplies every coordinate. Without it, a cell or a tile is one unit wide.
	Scale Scale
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
// The tilesets and templates of a Tiled map are read from there too.
func LoadFS(fsys fs.FS, name string, options Options) (*Level, error) {
	if fsys == nil {
		return nil, errors.New("level: the file system is nil")
	}
	scale := input.Scale(options.Scale)
	if err := scale.Check(); err != nil {
		return nil, err
	}
	file, err := input.Read(fsys, name)
	if err != nil {
		return nil, err
	}

	var read func() (*Level, error)
	switch first := file.FirstByte(); {
	case first == '<':
		return readTiled(fsys, file, options)
	case first == '{' || first == '[' || first == '/':
		root, err := file.JSON()
		if err != nil {
			return nil, err
		}
		if !root.Get("floors").Exists() && (root.Get("tilewidth").Exists() || root.Get("layers").Exists()) {
			return readTiled(fsys, file, options)
		}
		read = func() (*Level, error) { return readJSON(root, scale) }
	case gridHeader.Match(file.Text[:min(len(file.Text), 1024)]):
		read = func() (*Level, error) { return readMovingAI(file, scale) }
	default:
		return nil, file.Errorf(0, "not a level: want a Tiled map, a Moving AI map, or JSON with \"floors\"")
	}
	if len(options.Solid) > 0 {
		return nil, file.Errorf(0, "%s cannot be solid: only Tiled maps have layers", input.List(options.Solid))
	}
	return read()
}
