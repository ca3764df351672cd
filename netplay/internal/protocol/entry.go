package protocol

import (
	"encoding/binary"

	"github.com/fixnav/fixnav/internal/base/wire"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// EntryKind says what an entry is.
type EntryKind uint8

const (
	// Played is a player's turn.
	Played EntryKind = iota
	// Absent is the turn of an empty seat. Only the relay writes one.
	Absent
	// Hashed is a client's hash of the confirmed tick after that of its last.
	Hashed
	// Restarted is the hash of the tick at which a client stands after taking a checkpoint.
	Restarted
)

// Entry is one item on a tape: its length, a byte of kind and player, the tick, and the commands or the hash.
type Entry struct {
	Kind     EntryKind
	Player   rollback.Player
	Tick     rollback.Tick
	Commands rollback.Commands
	Hash     uint64
}

const (
	maxEntryHead = 1 + binary.MaxVarintLen64 + 8
	maxEntry     = maxEntryHead + MaxTurn
)

// Turn returns a Played or Absent entry as a session takes it.
func (e Entry) Turn() rollback.Turn {
	return rollback.Turn{Player: e.Player, Tick: e.Tick, Absent: e.Kind == Absent, Commands: e.Commands}
}

func (e Entry) appendTo(dst []byte) []byte {
	head := append(make([]byte, 0, maxEntryHead), byte(e.Kind)*rollback.MaxPlayers+byte(e.Player))
	head = appendTick(head, e.Tick)
	if e.Kind >= Hashed {
		head = binary.LittleEndian.AppendUint64(head, e.Hash)
	}
	dst = binary.AppendUvarint(dst, uint64(len(head)+len(e.Commands)))
	return append(append(dst, head...), e.Commands...)
}

// cutEntry reads the first entry, and gives a size of 0 if more bytes are needed.
func cutEntry(data []byte) (entry Entry, size int, err error) {
	length, width := binary.Uvarint(data)
	switch {
	case width < 0 || length > maxEntry || width == 0 && len(data) >= binary.MaxVarintLen64:
		return Entry{}, 0, Malformed.Because("an entry is longer than %d bytes", maxEntry)
	case width == 0 || len(data)-width < int(length):
		return Entry{}, 0, nil
	}
	size = width + int(length)
	r := wire.NewReader(data[width:size])
	first := r.Uint8()
	entry = Entry{Kind: EntryKind(first / rollback.MaxPlayers), Player: rollback.Player(first % rollback.MaxPlayers), Tick: readTick(&r)}
	if entry.Kind >= Hashed {
		entry.Hash = r.Uint64()
	} else if r.Len() > 0 {
		entry.Commands = r.Take(r.Len())
	}
	if !r.Done() || entry.Kind > Restarted || len(entry.Commands) > MaxTurn || !entry.Turn().Valid() {
		return Entry{}, 0, Malformed.Because("an entry of %d bytes is neither a turn nor a hash", length)
	}
	return entry, size, nil
}

func appendTick(dst []byte, tick rollback.Tick) []byte {
	return binary.AppendUvarint(dst, uint64(tick))
}

func readTick(r *wire.Reader) rollback.Tick { return rollback.Tick(r.Uvarint(uint64(replay.MaxTick))) }
