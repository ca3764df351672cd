package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/fixnav/fixnav/internal/base/wire"
)

// Recording is a recording that has been opened. It holds the inputs and hashes in memory, and
// reads snapshots from its source when asked. Goroutines may share it if they may share the source.
type Recording struct {
	Header Header
	// Complete says that the writer was closed. If not, the recording was cut off or is still
	// being written, and holds every tick that is whole.
	Complete bool

	source io.ReaderAt
	// frames rise by tick. Only a Start can repeat a tick or skip some.
	frames []storedFrame
}

type storedFrame struct {
	tick                     Tick
	hash                     uint64
	present, joined, dropped Players
	start                    bool
	commands                 []Command
	snapshot                 extent
}

// extent is a snapshot's place in the source. Its size is 0 where there is none.
type extent struct {
	offset int64
	size   int32
	sum    uint32
}

func (f *storedFrame) frame() Frame {
	return Frame{Input: Input{Tick: f.tick, Present: f.present, Joined: f.joined, Dropped: f.dropped, Commands: f.commands}, Hash: f.hash, Start: f.start}
}

// Parse is Open for a recording in memory, which must not change afterwards.
func Parse(data []byte) (*Recording, error) { return Open(bytes.NewReader(data), int64(len(data))) }

// Open reads and checks a recording of the given size. One that was cut off is no error, if its
// header is whole. If damage follows the header, what precedes it is returned along with the error.
func Open(source io.ReaderAt, size int64) (*Recording, error) {
	if source == nil {
		return nil, errors.New("replay: the source is nil")
	}
	in := scanner{in: bufio.NewReader(io.NewSectionReader(source, 0, size)), size: size}
	r := &Recording{source: source}
	var err error
	if r.Header, err = in.header(); err != nil {
		return nil, err
	}
	for !r.Complete {
		at := in.offset
		kind, body, err := in.next()
		if err != nil || kind == cutOff {
			return r, err
		}
		if !r.add(kind, body, in.offset-checksumSize) {
			return r, refuse(ErrDamaged, "the record at byte %d, of kind %d, is malformed or out of order", at, kind)
		}
	}
	if in.offset < size {
		return r, refuse(ErrDamaged, "%d bytes follow its end", size-in.offset)
	}
	return r, nil
}

// add takes in a record whose body ends at the given offset, and reports whether it made sense.
func (r *Recording) add(kind recordKind, body []byte, end int64) bool {
	if kind == endRecord {
		r.Complete = len(body) == 0
		return r.Complete
	}
	in := wire.NewReader(body)
	frame := storedFrame{tick: Tick(in.Uvarint(uint64(MaxTick)))}
	rest := func() extent {
		snapshot := in.Take(max(in.Len(), 1))
		return extent{end - int64(len(snapshot)), int32(len(snapshot)), checksum(snapshot)}
	}
	follows := false
	switch kind {
	case startRecord:
		frame.start, frame.hash, frame.present = true, in.Uint64(), Players(in.Uint8())
		frame.snapshot = rest()
		follows = frame.tick >= r.Last()
	case tickRecord:
		frame.hash, frame.present, frame.joined, frame.dropped = in.Uint64(), Players(in.Uint8()), Players(in.Uint8()), Players(in.Uint8())
		frame.commands = readCommands(&in)
		follows = len(r.frames) > 0 && frame.tick == r.Last()+1
	case snapshotRecord:
		at, found := r.find(frame.tick)
		if snapshot := rest(); found && r.frames[at].snapshot.size == 0 {
			r.frames[at].snapshot = snapshot
		}
		return in.Done() && frame.tick >= r.First() && frame.tick <= r.Last()
	default:
	}
	if !follows || !in.Done() {
		return false
	}
	r.frames = append(r.frames, frame)
	return true
}

func readCommands(in *wire.Reader) (commands []Command) {
	for in.Len() > 0 {
		command := Command{Player(in.Uint8()), bytes.Clone(in.Bytes())}
		if command.Player >= MaxPlayers {
			in.Fail()
		}
		commands = append(commands, command)
	}
	return commands
}

// First returns the first tick, which is 0 unless the recorder joined late.
func (r *Recording) First() Tick {
	if len(r.frames) == 0 {
		return 0
	}
	return r.frames[0].tick
}

// Last returns the last whole tick, or −1 if there is none.
func (r *Recording) Last() Tick {
	if len(r.frames) == 0 {
		return -1
	}
	return r.frames[len(r.frames)-1].tick
}

// find returns the index of the first frame that is not before a tick, and whether it is of that tick.
func (r *Recording) find(tick Tick) (int, bool) {
	return slices.BinarySearchFunc(r.frames, tick, func(f storedFrame, tick Tick) int { return cmp.Compare(f.tick, tick) })
}

// Frame returns a tick's frame, without its snapshot. Its commands must not be changed.
// Of a tick that was both played and resynchronised to, it gives the one that was played.
func (r *Recording) Frame(tick Tick) (Frame, bool) {
	at, found := r.find(tick)
	if !found {
		return Frame{}, false
	}
	return r.frames[at].frame(), true
}

// Frames yields all frames from a tick on, as Frame gives them, and with every Start.
func (r *Recording) Frames(from Tick) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		at, _ := r.find(from)
		for at < len(r.frames) && yield(r.frames[at].frame()) {
			at++
		}
	}
}

// Snapshots returns the ticks for which Snapshot has one, in rising order.
func (r *Recording) Snapshots() (ticks []Tick) {
	for i := range r.frames {
		if f := &r.frames[i]; f.snapshot.size > 0 && (i == 0 || r.frames[i-1].tick != f.tick) {
			ticks = append(ticks, f.tick)
		}
	}
	return ticks
}

// Snapshot reads the snapshot or dump that goes with a tick's Frame.
func (r *Recording) Snapshot(tick Tick) ([]byte, error) {
	at, found := r.find(tick)
	if !found || r.frames[at].snapshot.size == 0 {
		return nil, refuse(ErrNotRecorded, "a snapshot of tick %d", tick)
	}
	return r.load(&r.frames[at])
}

func (r *Recording) load(f *storedFrame) ([]byte, error) {
	snapshot := make([]byte, f.snapshot.size)
	if _, err := io.ReadFull(io.NewSectionReader(r.source, f.snapshot.offset, int64(len(snapshot))), snapshot); err != nil {
		return nil, fmt.Errorf("replay: the snapshot of tick %d: %w", f.tick, err)
	}
	if checksum(snapshot) != f.snapshot.sum {
		return nil, refuse(ErrDamaged, "the snapshot of tick %d has changed since it was opened", f.tick)
	}
	return snapshot, nil
}
