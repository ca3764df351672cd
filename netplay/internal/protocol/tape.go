package protocol

// Tape is a sequence of bytes that grows at its end and is forgotten from its start.
// Offsets count from the first byte that it ever had. The zero value is empty, at offset 0.
type Tape struct {
	start int64
	// data[skipped:] is what is kept.
	data    []byte
	skipped int
}

// TapeAt returns an empty tape that continues another from an offset.
func TapeAt(offset int64) Tape { return Tape{start: offset} }

// Start returns the offset of the first byte that is kept.
func (t *Tape) Start() int64 { return t.start }

// End returns the offset after the last byte.
func (t *Tape) End() int64 { return t.start + int64(len(t.data)-t.skipped) }

// From returns the bytes from an offset between Start and End. They last until the tape changes.
func (t *Tape) From(offset int64) []byte { return t.data[t.skipped+int(offset-t.start):] }

// Write appends an entry.
func (t *Tape) Write(entry Entry) { t.data = entry.appendTo(t.data) }

// Forget drops the bytes before an offset, which must not be beyond End.
func (t *Tape) Forget(offset int64) {
	if offset <= t.start {
		return
	}
	t.skipped += int(offset - t.start)
	t.start = offset
	if t.skipped >= len(t.data)/2 {
		t.data, t.skipped = t.data[:copy(t.data, t.data[t.skipped:])], 0
	}
}

// Merge appends whatever part of a packet continues the tape. A packet beyond a gap is ignored,
// since it will be repeated.
func (t *Tape) Merge(packet Packet) {
	if known := t.End() - packet.Offset; known >= 0 && known < int64(len(packet.Data)) {
		t.data = append(t.data, packet.Data[known:]...)
	}
}

// Peek returns the first entry and the offset after it, which is Start if the entry is not whole yet.
// Its commands last until the tape changes.
func (t *Tape) Peek() (Entry, int64, error) {
	entry, size, err := cutEntry(t.From(t.start))
	return entry, t.start + int64(size), err
}
