// Package input reads the text files that people save: it finds them, undoes their
// encodings, walks their JSON, and ties every mistake to a file and a line.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/fixnav/fixnav/fixmath"
)

// Limits that all formats share.
const (
	// MaxBytes bounds the size of one file.
	MaxBytes = 64 << 20
	// MaxDepth bounds the nesting of JSON values and XML elements.
	MaxDepth = 64
	// MaxVertices bounds the vertices of one level.
	MaxVertices = 4 << 20
	// MaxSide bounds the width and the height of a grid, in cells.
	MaxSide = 16383
	// MaxCells bounds the cells of a grid.
	MaxCells = 1 << 24
)

// Disk opens files by their operating-system paths. Unlike os.DirFS, it follows ".."
// and absolute paths, which is how a map commonly names its tilesets.
type Disk struct{}

// Open implements fs.FS.
func (Disk) Open(name string) (fs.File, error) { return os.Open(filepath.FromSlash(name)) }

// File is the text of a file as UTF-8, with every line ended by "\n".
type File struct {
	Name  string
	Text  []byte
	saved []byte
	root  Value
}

// Read loads and decodes a text file.
func Read(fsys fs.FS, name string) (*File, error) {
	data, err := readBounded(fsys, name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	file := &File{Name: name, saved: data}
	return file, file.Decode(unicode.UTF8)
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrInvalid) && !fs.ValidPath(name) {
		err = fmt.Errorf("the path leads out of the file system that the level is read from: %w", err)
	}
	return &Error{File: name, Err: err}
}

// ImageSize returns the width and the height of a PNG file.
func ImageSize(fsys fs.FS, name string) (fixmath.Vec2, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return fixmath.Vec2{}, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	config, err := png.DecodeConfig(file)
	if err != nil {
		return fixmath.Vec2{}, unreadable(name, err)
	}
	return fixmath.V(config.Width, config.Height), nil
}

// Beside resolves a path written inside the file called name.
func Beside(name, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if path.IsAbs(reference) || filepath.IsAbs(reference) {
		return reference
	}
	return path.Join(path.Dir(filepath.ToSlash(name)), reference)
}

// FirstByte returns the first byte that is not white space, which tells most formats apart.
func (f *File) FirstByte() byte { return bytes.TrimSpace(f.Text)[0] }

func readBounded(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	tooLarge := fmt.Errorf("the file is over the limit of %d MiB", MaxBytes>>20)
	if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, tooLarge
	}
	return data, err
}

// FilledLines yields the lines that are not blank, with their numbers.
func (f *File) FilledLines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range bytes.SplitSeq(f.Text, []byte("\n")) {
			if number++; len(bytes.TrimSpace(line)) > 0 && !yield(number, string(line)) {
				return
			}
		}
	}
}
