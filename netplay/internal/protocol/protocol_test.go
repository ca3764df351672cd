package protocol

import (
	"bytes"
	"encoding/binary"
	"io"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

var (
	header     = replay.Header{Rules: 1 << 63, Level: 2, Simulation: 1 << 31, TickRate: 30, Game: "cubes"}
	checkpoint = rollback.Checkpoint{Tick: 1 << 40, Present: 0x81, Hash: 0x0102030405060708, Snapshot: []byte("state")}
	messages   = []Message{
		&Open{Secret{1}, header, 8, true}, &Opened{Secret{2}, Secret{23: 3}}, &Hello{Secret{4}, header, true}, &Welcome{Arbiter, 7, 8, Secret{5}},
		&Begin{}, &Ask{}, &Offer{checkpoint}, &Resume{checkpoint, 1 << 33}, &Reject{}, &Ready{127}, &Seat{300}, &Mismatch{300, 5, Undecided}, &Goodbye{},
	}
	entries = []Entry{
		{Kind: Played, Player: 7, Tick: 300, Commands: rollback.Commands{}.Append([]byte("go")).Append(nil)},
		{Kind: Absent, Player: 1, Tick: 1}, {Kind: Hashed, Tick: 2, Hash: 1 << 60}, {Kind: Restarted, Tick: 1 << 50, Hash: 9},
	}
)

func always() bool { return true }

func samplePacket() Packet {
	var tape Tape
	for _, entry := range entries {
		tape.Write(entry)
	}
	return Packet{Ack: 1 << 33, Complete: 500, Unchecked: 490, Lead: -24, Data: tape.From(0)}
}

// A change here needs a new Name.
func TestGoldenWireFormat(t *testing.T) {
	wire := append([]byte(Name), samplePacket().Encode()...)
	for _, m := range messages {
		wire = append(wire, Encode(m)...)
	}
	golden.Bytes(t, "netplay/wire.bin", wire)
}

func TestEveryKindOfMessageReadsBackAndNoPrefixDoes(t *testing.T) {
	require.Len(t, messages, len(kinds))
	for i, m := range messages {
		require.Equal(t, kinds[i], reflect.TypeOf(m).Elem())
		data := Encode(m)
		got, err := Read(bytes.NewReader(data), always)
		require.NoError(t, err)
		assert.Equal(t, m, got)
		for size := range len(data) - lengthSize {
			cut := append(binary.LittleEndian.AppendUint32(nil, uint32(size)), data[lengthSize:][:size]...)
			_, err := Read(bytes.NewReader(cut), always)
			assert.ErrorIs(t, err, Malformed, "%T cut to %d bytes", m, size)
		}
	}
}

func TestSizesAreLimited(t *testing.T) {
	announce := func(size uint32) io.Reader { return bytes.NewReader(binary.LittleEndian.AppendUint32(nil, size)) }
	_, err := Read(announce(MaxMessage+1), func() bool { return false })
	assert.ErrorIs(t, err, Flooding)
	_, err = Read(announce(MaxCheckpoint+1), always)
	assert.ErrorIs(t, err, Flooding)
	_, err = Expand(Compress(make([]byte, MaxSnapshot+1)))
	assert.ErrorIs(t, err, Flooding)
	_, _, err = cutEntry(binary.AppendUvarint(nil, maxEntry+1))
	assert.ErrorIs(t, err, Malformed)
	largest := Packet{Ack: maxOffset, Complete: replay.MaxTick, Unchecked: replay.MaxTick, Offset: maxOffset, Data: make([]byte, MaxData)}
	assert.LessOrEqual(t, len(largest.Encode()), MaxPacket)
}

func TestATapeArrivesWholeHoweverPacketsAreLostAndShuffled(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		var sender, receiver Tape
		var want, got []Entry
		var inFlight [][]byte
		for tick, size := range rapid.SliceOfN(rapid.IntRange(0, MaxTurn-2), 1, 4).Draw(t, "sizes") {
			want = append(want, Entry{Tick: rollback.Tick(tick), Commands: rollback.Commands{}.Append(bytes.Repeat([]byte{byte(size)}, size))})
			sender.Write(want[tick])
		}
		for round := 0; len(got) < len(want); round++ {
			Packet{Offset: sender.Start()}.Burst(&sender, func(datagram []byte) bool {
				inFlight = append(inFlight, datagram)
				return true
			})
			arriving := inFlight[max(len(inFlight)-MaxBurst, 0):]
			if round%3 != 0 {
				arriving = rapid.SliceOfN(rapid.SampledFrom(inFlight), 0, 2*MaxBurst).Draw(t, "arriving")
			}
			for _, datagram := range arriving {
				packet, err := ParsePacket(datagram)
				require.NoError(t, err)
				receiver.Merge(packet)
			}
			sender.Forget(receiver.End())
			for entry, next, _ := receiver.Peek(); next > receiver.Start(); entry, next, _ = receiver.Peek() {
				entry.Commands = bytes.Clone(entry.Commands)
				got = append(got, entry)
				receiver.Forget(next)
			}
		}
		require.Equal(t, want, got)
	})
}

func FuzzMessage(f *testing.F) {
	for _, m := range messages {
		f.Add(Encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Read(bytes.NewReader(data), always); err == nil {
			again, err := Read(bytes.NewReader(Encode(m)), always)
			require.NoError(t, err)
			require.Equal(t, m, again)
		}
	})
}

func FuzzPacket(f *testing.F) {
	f.Add(samplePacket().Encode())
	f.Fuzz(func(t *testing.T, datagram []byte) {
		packet, err := ParsePacket(datagram)
		if err != nil {
			return
		}
		again, err := ParsePacket(packet.Encode())
		require.NoError(t, err)
		require.Equal(t, packet, again)
		tape := TapeAt(packet.Offset)
		tape.Merge(packet)
		for entry, next, _ := tape.Peek(); next > tape.Start(); entry, next, _ = tape.Peek() {
			again, _, err := cutEntry(entry.appendTo(nil))
			require.NoError(t, err)
			require.Equal(t, entry, again)
			require.True(t, entry.Turn().Valid())
			tape.Forget(next)
		}
	})
}
