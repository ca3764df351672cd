package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
)

// gid is a global tile id, with the tile's flips in its top bits. Zero is an empty cell.
type gid uint32

const (
	flipX gid = 1 << (31 - iota)
	flipY
	flipDiagonal
	turnHexagon // means nothing on a map of squares, but may be left over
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
	} else if r.cells += count; r.cells > tilemap.MaxMapCells {
		r.failf(sized, "the layers together are over the limit of %d cells", tilemap.MaxMapCells)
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
		tiles, err = r.decodeBase64(text, data.get("compression"), count)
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

func (r *reader) decodeBase64(text []byte, compression string, count int) ([]gid, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, err
	}
	const tileBytes = 4
	raw, err := r.decompress(packed, compression, tileBytes*(count+1))
	if err != nil {
		return nil, err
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

// decompress unpacks no more than a limit of bytes.
func (r *reader) decompress(packed []byte, compression string, limit int) (raw []byte, err error) {
	var stream io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "zstd":
		return r.unpackZstd(packed, limit)
	default:
		err = input.Unknown("compression", compression, []string{"gzip", "zlib", "zstd"})
	}
	if err != nil {
		return nil, err
	}
	if raw, err = io.ReadAll(io.LimitReader(stream, int64(limit))); err != nil {
		return nil, fmt.Errorf("%s: %w", compression, err)
	}
	return raw, nil
}

// unpackZstd makes the output its own window. A stream would get the window that it
// declares, which may be a million times its size.
func (r *reader) unpackZstd(packed []byte, limit int) (raw []byte, err error) {
	if r.zstd == nil {
		r.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxWindow(1<<30))
		if err != nil {
			return nil, err
		}
	}
	raw, err = r.zstd.DecodeAll(packed, make([]byte, 0, limit))
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return make([]byte, limit), nil // more than was expected, which the caller reports
	} else if err != nil {
		return nil, fmt.Errorf("zstd: %w", err)
	}
	return raw, nil
}
