package replay

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/fixnav/fixnav/internal/base/wire"
)

// DefaultSnapshotInterval is ten seconds at 30 ticks a second.
const DefaultSnapshotInterval = 300

// Writer appends to a recording. It makes one Write for each call, and keeps nothing back, so a
// crash loses only what the destination had buffered. After a failed Write, every call fails.
type Writer struct {
	// SnapshotInterval is the number of ticks between the snapshots that are kept for seeking and
	// comparing. With 0 it is DefaultSnapshotInterval.
	SnapshotInterval int

	out    io.Writer
	buffer []byte
	err    error
	// refused is why the frames since the last recorded one were not.
	refused error

	started                   bool
	first, last, lastSnapshot Tick
}

// NewWriter starts a recording by writing its header.
func NewWriter(out io.Writer, header Header) (*Writer, error) {
	if out == nil {
		return nil, errors.New("replay: the destination is nil")
	}
	w := &Writer{out: out}
	w.buffer = binary.LittleEndian.AppendUint32([]byte(magic), formatVersion)
	w.buffer = sealRecord(header.appendTo(openRecord(w.buffer, headerRecord)), preambleSize)
	if err := w.flush(); err != nil {
		return nil, err
	}
	return w, nil
}

// WantsSnapshot reports whether Record would keep the snapshot of a frame of this tick. It is the
// first on offer at or after each multiple of the interval, so that peers keep the same ticks.
func (w *Writer) WantsSnapshot(tick Tick) bool {
	interval := Tick(cmp.Or(max(w.SnapshotInterval, 0), DefaultSnapshotInterval))
	return !w.started || tick/interval > w.lastSnapshot/interval
}

// Record appends a frame. The first must be a Start, and each other must be the tick after
// the last, or a Start that is not before the last.
func (w *Writer) Record(frame Frame) error {
	err := w.record(frame)
	if err == nil || w.refused == nil {
		w.refused = err
	}
	return err
}

func (w *Writer) record(frame Frame) error {
	if err := cmp.Or(w.err, w.check(frame)); err != nil {
		return err
	}
	keep := frame.Start || len(frame.Snapshot) > 0 && w.WantsSnapshot(frame.Tick)
	if frame.Start {
		w.buffer = binary.LittleEndian.AppendUint64(appendTick(openRecord(w.buffer, startRecord), frame.Tick), frame.Hash)
		w.buffer = sealRecord(append(append(w.buffer, byte(frame.Present)), frame.Snapshot...), 0)
	} else {
		w.buffer = sealRecord(appendStep(openRecord(w.buffer, tickRecord), frame), 0)
		if keep {
			w.appendSnapshot(frame.Tick, frame.Snapshot)
		}
	}
	if err := w.flush(); err != nil {
		return err
	}
	if !w.started {
		w.started, w.first = true, frame.Tick
	}
	if w.last = frame.Tick; keep {
		w.lastSnapshot = frame.Tick
	}
	return nil
}

func (w *Writer) check(frame Frame) error {
	switch {
	case frame.Tick < 0 || frame.Tick > MaxTick:
		return refuse(ErrInvalid, "tick %d is out of range", frame.Tick)
	case !w.started && !frame.Start:
		return refuse(ErrInvalid, "tick %d comes first, but is not a Start", frame.Tick)
	case frame.Tick < w.last, !frame.Start && frame.Tick != w.last+1:
		return refuse(ErrInvalid, "tick %d does not follow tick %d", frame.Tick, w.last)
	case frame.Start && len(frame.Snapshot) == 0:
		return refuse(ErrInvalid, "the Start at tick %d has no snapshot", frame.Tick)
	}
	for _, command := range frame.Commands {
		if command.Player >= MaxPlayers {
			return refuse(ErrInvalid, "tick %d has a command of player %d", frame.Tick, command.Player)
		}
	}
	return nil
}

// Dump appends the snapshot of a tick that was recorded earlier, such as the first bad one.
// If the game was resynchronised to that very tick, it is the state from before.
func (w *Writer) Dump(tick Tick, snapshot []byte) error {
	switch {
	case w.err != nil:
		return w.err
	case !w.started || tick < w.first || tick > w.last:
		return refuse(ErrInvalid, "a dump of tick %d, which was not recorded", tick)
	case len(snapshot) == 0:
		return refuse(ErrInvalid, "the dump of tick %d is empty", tick)
	}
	w.appendSnapshot(tick, snapshot)
	return w.flush()
}

// Close marks the recording as complete, unless a Write has failed or the last frames were refused:
// then it returns that error. It does not close or flush the destination.
func (w *Writer) Close() error {
	if err := cmp.Or(w.err, w.refused); err != nil {
		return err
	}
	w.buffer = sealRecord(openRecord(w.buffer, endRecord), 0)
	err := w.flush()
	w.err = cmp.Or(err, refuse(ErrInvalid, "the recording is closed"))
	return err
}

func (w *Writer) appendSnapshot(tick Tick, snapshot []byte) {
	w.buffer = sealRecord(append(appendTick(openRecord(w.buffer, snapshotRecord), tick), snapshot...), len(w.buffer))
}

func (w *Writer) flush() error {
	data := w.buffer
	w.buffer = w.buffer[:0]
	if len(data) > maxBodySize {
		return refuse(ErrInvalid, "%d bytes at once, and the limit is %d", len(data), maxBodySize)
	}
	if _, err := w.out.Write(data); err != nil {
		w.err = fmt.Errorf("replay: %w", err)
	}
	return w.err
}

func appendTick(dst []byte, tick Tick) []byte { return binary.AppendUvarint(dst, uint64(tick)) }

func appendStep(dst []byte, frame Frame) []byte {
	dst = binary.LittleEndian.AppendUint64(appendTick(dst, frame.Tick), frame.Hash)
	dst = append(dst, byte(frame.Present), byte(frame.Joined), byte(frame.Dropped))
	for _, command := range frame.Commands {
		dst = wire.AppendBytes(append(dst, byte(command.Player)), command.Data)
	}
	return dst
}
