package protocol

import (
	"bytes"
	"encoding/binary"
	"io"
	"reflect"
	"slices"

	"github.com/fixnav/fixnav/internal/base/wire"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// kinds numbers the messages. On the stream each is a uint32 length, its kind's byte and its fields.
var kinds = []reflect.Type{
	reflect.TypeFor[Open](), reflect.TypeFor[Opened](), reflect.TypeFor[Hello](), reflect.TypeFor[Welcome](),
	reflect.TypeFor[Begin](), reflect.TypeFor[Ask](), reflect.TypeFor[Offer](), reflect.TypeFor[Resume](),
	reflect.TypeFor[Reject](), reflect.TypeFor[Ready](), reflect.TypeFor[Seat](), reflect.TypeFor[Mismatch](),
	reflect.TypeFor[Goodbye](),
}

const lengthSize = 4

// Encode returns a message as it goes on the stream.
func Encode(m Message) []byte {
	c := coder{out: make([]byte, lengthSize)}
	c.out = append(c.out, byte(slices.Index(kinds, reflect.TypeOf(m).Elem())))
	m.fields(&c)
	binary.LittleEndian.PutUint32(c.out, uint32(len(c.out)-lengthSize))
	return c.out
}

// Read takes the next message from a stream. It may exceed MaxMessage only if mayBeLarge, which is
// asked when such a one begins, says so. Memory is spent as the bytes come, not as they are announced.
func Read(stream io.Reader, mayBeLarge func() bool) (Message, error) {
	var prefix [lengthSize]byte
	if _, err := io.ReadFull(stream, prefix[:]); err != nil {
		return nil, err
	}
	length := binary.LittleEndian.Uint32(prefix[:])
	if length > MaxCheckpoint || length > MaxMessage && !mayBeLarge() {
		return nil, Flooding.Because("a message of %d bytes", length)
	}
	var body bytes.Buffer
	if _, err := io.CopyN(&body, stream, int64(length)); err != nil {
		return nil, err
	}
	r := wire.NewReader(body.Bytes())
	if kind := int(r.Uint8()); kind < len(kinds) {
		m := reflect.New(kinds[kind]).Interface().(Message)
		if m.fields(&coder{in: &r}); r.Done() {
			return m, nil
		}
	}
	return nil, Malformed.Because("%d bytes are not a message", length)
}

// coder reads fields from in or, without one, appends them to out.
type coder struct {
	in  *wire.Reader
	out []byte
}

// small codes a number from 0 to most as a uvarint.
func small[T ~uint8 | ~uint32 | ~int64](c *coder, value *T, most T) {
	if c.in != nil {
		*value = T(c.in.Uvarint(uint64(most)))
	} else {
		c.out = binary.AppendUvarint(c.out, uint64(*value))
	}
}

func (c *coder) flag(value *bool) {
	switch {
	case c.in != nil:
		*value = c.in.Uvarint(1) == 1
	case *value:
		c.out = append(c.out, 1)
	default:
		c.out = append(c.out, 0)
	}
}

func (c *coder) hash(value *uint64) {
	if c.in != nil {
		*value = c.in.Uint64()
	} else {
		c.out = binary.LittleEndian.AppendUint64(c.out, *value)
	}
}

func (c *coder) secret(value *Secret) {
	if c.in != nil {
		copy(value[:], c.in.Take(len(value)))
	} else {
		c.out = append(c.out, value[:]...)
	}
}

// header codes only what decides a simulation.
func (c *coder) header(h *replay.Header) {
	c.hash(&h.Rules)
	c.hash(&h.Level)
	small(c, &h.Simulation, ^uint32(0))
	small(c, &h.TickRate, MaxTickRate)
	if c.in == nil {
		c.out = wire.AppendBytes(c.out, []byte(h.Game))
	} else if h.Game = string(c.in.Bytes()); len(h.Game) > MaxName {
		c.in.Fail()
	}
}

func (c *coder) checkpoint(point *rollback.Checkpoint) {
	small(c, &point.Tick, replay.MaxTick)
	small(c, &point.Present, ^rollback.Players(0))
	c.hash(&point.Hash)
	if c.in != nil {
		point.Snapshot = c.in.Bytes()
	} else {
		c.out = wire.AppendBytes(c.out, point.Snapshot)
	}
}
