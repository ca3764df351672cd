// Package input reads the text files that people save: it finds them, undoes their
// encodings, walks their JSON, and ties every mistake to a file and a line.
package input

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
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
	Name string
	Text []byte
}

// Read loads and decodes a text file.
func Read(fsys fs.FS, name string) (*File, error) {
	data, err := readBounded(fsys, name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrInvalid) && !fs.ValidPath(name) {
		err = fmt.Errorf("the path leads out of the file system that the level is read from: %w", err)
	}
	if err == nil {
		data, err = decode(data)
	}
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return &File{Name: name, Text: data}, nil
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

func decode(data []byte) ([]byte, error) {
	if order := utf16Order(data); order != nil {
		if len(data)%2 != 0 {
			return nil, errors.New("the UTF-16 text is cut off in the middle of a character")
		}
		data = fromUTF16(data, order)
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.TrimSuffix(data, []byte("\x1a")) // the end-of-file mark of DOS tools
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errors.New("the file is not text in UTF-8 or UTF-16")
	case !utf8.Valid(data):
		data = fromWindows1252(data)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty")
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		for _, ending := range []string{"\r\r\n", "\r\n", "\r"} {
			data = bytes.ReplaceAll(data, []byte(ending), []byte("\n"))
		}
	}
	return data, nil
}

// utf16Order returns nil unless data is UTF-16. Every format starts with an ASCII
// character, so a zero byte gives the order away when there is no byte-order mark.
func utf16Order(data []byte) binary.ByteOrder {
	if len(data) < 2 {
		return nil
	}
	switch first := binary.BigEndian.Uint16(data); {
	case first == 0xfeff, data[0] == 0:
		return binary.BigEndian
	case first == 0xfffe, data[1] == 0:
		return binary.LittleEndian
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// fromWindows1252 reads what Western editions of Windows save as "ANSI".
func fromWindows1252(data []byte) []byte {
	from0x80 := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	text := make([]byte, 0, len(data))
	for _, b := range data {
		r := rune(b)
		if 0x80 <= b && b < 0xa0 {
			r = from0x80[b-0x80]
		}
		text = utf8.AppendRune(text, r)
	}
	return text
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
