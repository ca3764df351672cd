package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"github.com/fixnav/fixnav/internal/format/input"
)

// maxMapCells bounds the cells of all the layers that have to be decoded.
const maxMapCells = 4 * input.MaxCells

// gid is a global tile id, with the tile's flips in its top bits. Zero is an empty cell.
type gid uint32

const (
	flipX gid = 1 << (31 - iota)
	flipY
	flipDiagonal
	turnHexagon // means nothing on an orthogonal map, but may be left over
)

func (id gid) tile() int { return int(id &^ (flipX | flipY | flipDiagonal | turnHexagon)) }

func parseGID(text string) (gid, error) {
	id, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("want a tile's number, found %s", input.Quote(text))
	}
	return gid(id), nil
}

// chunk is a rectangle of a tile layer, row by row. A finite layer is a single one.
type chunk struct {
	x, y, width int
	tiles       []gid
}

// chunksOf decodes a layer's tiles, once.
func (r *reader) chunksOf(l *layer) []chunk {
	if l.tag != "layer" || l.chunks != nil || r.err != nil {
		return l.chunks
	}
	data := l.child("data")
	if data == nil {
		r.failf(l.element, "the layer %s has no data", input.Quote(l.path))
		return nil
	}
	parts := data.all("chunk")
	for _, part := range parts {
		c := r.decodeChunk(data, part, part.text)
		c.x, c.y = r.whole(part, "x", -maxPixels, maxPixels), r.whole(part, "y", -maxPixels, maxPixels)
		l.chunks = append(l.chunks, c)
	}
	if len(parts) == 0 && (!r.infinite || len(bytes.TrimSpace(data.text)) > 0) {
		l.chunks = []chunk{r.decodeChunk(data, l.element, data.text)}
	}
	return l.chunks
}

// decodeChunk decodes text as data says, into the size that the attributes of sized give.
func (r *reader) decodeChunk(data, sized *element, text []byte) chunk {
	width, height := r.whole(sized, "width", 1, input.MaxSide), r.whole(sized, "height", 1, input.MaxSide)
	count := width * height
	if count > input.MaxCells {
		r.failf(sized, "%d by %d cells is over the limit of %d", width, height, input.MaxCells)
	} else if r.cells += count; r.cells > maxMapCells {
		r.failf(sized, "the layers together are over the limit of %d cells", maxMapCells)
	}
	if r.err != nil {
		return chunk{width: 1}
	}

	var tiles []gid
	var err error
	switch encoding := data.get("encoding"); encoding {
	case "", "csv":
		tiles, err = decodeCSV(text, count)
	case "base64":
		tiles, err = decodeBase64(text, data.get("compression"), count)
	default:
		err = input.Unknown("encoding", encoding, []string{"csv", "base64"})
	}
	switch {
	case err != nil:
		r.failf(sized, "tile data: %w", err)
	case len(tiles) > count:
		r.failf(sized, "the tile data holds more than the %d tiles of %d by %d cells", count, width, height)
	case len(tiles) < count:
		r.failf(sized, "the tile data holds %d tiles, not the %d of %d by %d cells", len(tiles), count, width, height)
	}
	return chunk{width: width, tiles: tiles}
}

// decodeCSV, like decodeBase64, stops one tile after the count it expects.
func decodeCSV(text []byte, count int) (tiles []gid, err error) {
	for field := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r <= ' ' }) {
		id, err := parseGID(string(field))
		if err != nil {
			return nil, fmt.Errorf("tile %d: %w", len(tiles)+1, err)
		}
		if tiles = append(tiles, id); len(tiles) > count {
			break
		}
	}
	return tiles, nil
}

func decodeBase64(text []byte, compression string, count int) ([]gid, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, err
	}
	stream, err := decompress(bytes.NewReader(packed), compression)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()

	const tileBytes = 4
	raw, err := io.ReadAll(io.LimitReader(stream, tileBytes*int64(count+1)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", compression, err)
	}
	if len(raw)%tileBytes != 0 {
		return nil, fmt.Errorf("%d bytes are not a whole number of tiles", len(raw))
	}
	tiles := make([]gid, len(raw)/tileBytes)
	for i := range tiles {
		tiles[i] = gid(binary.LittleEndian.Uint32(raw[tileBytes*i:]))
	}
	return tiles, nil
}

func decompress(packed io.Reader, compression string) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(packed), nil
	case "gzip":
		return gzip.NewReader(packed)
	case "zlib":
		return zlib.NewReader(packed)
	case "zstd":
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
			zstd.WithDecoderMaxMemory(4*input.MaxCells))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, input.Unknown("compression", compression, []string{"gzip", "zlib", "zstd"})
}

// cellSpan is a rectangle of cells, without its right column and bottom row.
type cellSpan struct{ left, top, right, bottom int }

// mergeCells covers the cells that are set with few rectangles, and clears them.
func mergeCells(set []bool, width int) iter.Seq[cellSpan] {
	return func(yield func(cellSpan) bool) {
		for start := range set {
			if !set[start] {
				continue
			}
			span := cellSpan{left: start % width, top: start / width, right: start % width, bottom: start / width}
			for span.right < width && set[span.top*width+span.right] {
				span.right++
			}
			for ; span.bottom*width < len(set); span.bottom++ {
				row := set[span.bottom*width:][span.left:span.right]
				if slices.Contains(row, false) {
					break
				}
				clear(row)
			}
			if !yield(span) {
				return
			}
		}
	}
}
