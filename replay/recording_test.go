package replay_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/replay"
)

func TestARecordingGivesBackWhatWasWritten(t *testing.T) {
	frames := framesOf(newTally(0), 25)
	r := record(t, frames)
	assert.Equal(t, header, r.Header)
	assert.True(t, r.Complete)
	assert.Equal(t, []replay.Tick{0, 10, 20}, r.Snapshots())
	assert.Equal(t, frames[20].Snapshot, must(r.Snapshot(20)))
	_, err := r.Snapshot(21)
	assert.ErrorIs(t, err, replay.ErrNotRecorded)

	for i := range frames {
		frames[i].Snapshot = nil
	}
	assert.Equal(t, frames, slices.Collect(r.Frames(0)))
	assert.Equal(t, frames[24:], slices.Collect(r.Frames(24)))
	_, found := r.Frame(26)
	assert.False(t, found)
}

// eventful has a record of every kind.
func eventful(t testing.TB) (file []byte, ends []int) {
	t.Helper()
	var out bytes.Buffer
	w, frames := must(replay.NewWriter(&out, header)), framesOf(newTally(0), 12)
	w.SnapshotInterval = 5
	for _, frame := range slices.Concat(frames[:7], stretch(frames, 6, 8), stretch(frames, 11, 12)) {
		require.NoError(t, w.Record(frame))
		ends = append(ends, out.Len())
	}
	require.NoError(t, w.Dump(2, frames[2].Snapshot))
	require.NoError(t, w.Close())
	return out.Bytes(), ends
}

func TestGoldenFormat(t *testing.T) {
	file, _ := eventful(t)
	golden.Bytes(t, "replay/eventful.recording", file)
	r := must(replay.Parse(file))
	assert.Equal(t, []replay.Tick{0, 2, 5, 11}, r.Snapshots())
	assert.NoError(t, r.Verify(newTally(0)))
}

func TestACutFileReadsUpToItsLastWholeTick(t *testing.T) {
	file, ends := eventful(t)
	var bare bytes.Buffer
	must(replay.NewWriter(&bare, header))
	for size := range file {
		for _, zeros := range []int{0, 4096} {
			r, err := replay.Parse(append(file[:size:size], make([]byte, zeros)...))
			if size < bare.Len() {
				require.ErrorIs(t, err, replay.ErrDamaged, size)
				continue
			}
			if zeros > 0 && len(bytes.Trim(file[size:], "\x00")) == 0 {
				continue // the zeros make it whole again
			}
			require.NoError(t, err, size)
			require.False(t, r.Complete)
			whole, _ := slices.BinarySearch(ends, size+1)
			// A tick is whole before the snapshot that follows it is.
			require.Contains(t, []int{whole, whole + 1}, len(slices.Collect(r.Frames(0))), size)
			if whole > 0 {
				require.NoError(t, r.Verify(newTally(0)))
			}
		}
	}
}

func TestDamageIsNeverTakenForACut(t *testing.T) {
	file, ends := eventful(t)
	// The end record's last bytes are zeros, so damage just before them does look like a cut.
	for at := range len(file) - 11 {
		damaged := slices.Clone(file)
		damaged[at] ^= 0x10
		r, err := replay.Parse(damaged)
		if at >= 4 && at < 8 {
			require.ErrorIs(t, err, replay.ErrNewer)
			continue
		}
		require.ErrorIs(t, err, replay.ErrDamaged, at)
		if at >= ends[4] {
			require.GreaterOrEqual(t, r.Last(), replay.Tick(4), "what precedes the damage is kept")
		}
	}
	_, err := replay.Parse(append(file, 1))
	assert.ErrorIs(t, err, replay.ErrDamaged)
}

func TestASnapshotThatChangesAfterOpeningIsRefused(t *testing.T) {
	file, ends := eventful(t)
	r := must(replay.Parse(file))
	file[ends[0]-10]++
	assert.ErrorIs(t, r.Verify(newTally(0)), replay.ErrDamaged)
}

// reseal repairs every guard and checksum, so that the fuzzer gets past them.
func reseal(file []byte) []byte {
	table := crc32.MakeTable(crc32.Castagnoli)
	for rest := file[min(8, len(file)):]; len(rest) >= 11; {
		length := int(min(binary.LittleEndian.Uint32(rest[1:]), uint32(len(rest)-11)))
		binary.LittleEndian.PutUint32(rest[1:], uint32(length))
		binary.LittleEndian.PutUint16(rest[5:], uint16(crc32.Checksum(rest[:5], table)))
		binary.LittleEndian.PutUint32(rest[7+length:], crc32.Checksum(rest[7:][:length], table))
		rest = rest[11+length:]
	}
	return file
}

func FuzzOpen(f *testing.F) {
	file, _ := eventful(f)
	require.Equal(f, file, reseal(slices.Clone(file)))
	f.Add(file)
	f.Add(write(f, 0, []replay.Frame{{Start: true, Snapshot: []byte{1}}, {Input: replay.Input{Tick: 1}}}))
	sound := must(replay.Parse(file))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, data := range [][]byte{data, reseal(slices.Clone(data))} {
			r, err := replay.Parse(data)
			if r == nil {
				require.Error(t, err)
				continue
			}
			require.Equal(t, replay.Compare(r, sound), replay.Compare(sound, r))
			_ = r.Verify(newTally(0))
			_ = r.Seek(newTally(0), r.Last())
			for _, tick := range r.Snapshots() {
				require.NotEmpty(t, must(r.Snapshot(tick)))
			}
		}
	})
}
