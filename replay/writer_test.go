package replay_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/replay"
)

func TestTheWriterRefusesWhatCouldNotBeRead(t *testing.T) {
	var file bytes.Buffer
	w, frames := must(replay.NewWriter(&file, header)), framesOf(newTally(0), 9)
	assert.ErrorIs(t, w.Record(frames[1]), replay.ErrInvalid)
	assert.ErrorIs(t, w.Dump(0, frames[0].Snapshot), replay.ErrInvalid)
	require.NoError(t, w.Record(startAt(frames[4])))

	size := file.Len()
	for _, err := range []error{
		w.Record(frames[4]), w.Record(frames[6]), w.Record(startAt(frames[3])),
		w.Record(replay.Frame{Input: replay.Input{Tick: 7}, Start: true}),
		w.Record(replay.Frame{Input: replay.Input{Tick: replay.MaxTick + 1}, Start: true, Snapshot: []byte{1}}),
		w.Record(replay.Frame{Input: replay.Input{Tick: 5, Commands: []replay.Command{{Player: 8}}}}),
		w.Dump(3, frames[3].Snapshot), w.Dump(5, frames[5].Snapshot), w.Dump(4, nil),
	} {
		assert.ErrorIs(t, err, replay.ErrInvalid)
	}
	assert.Equal(t, size, file.Len())

	require.NoError(t, w.Record(frames[5]))
	require.NoError(t, w.Close())
	assert.ErrorIs(t, w.Record(frames[6]), replay.ErrInvalid)
	assert.NoError(t, must(replay.Parse(file.Bytes())).Verify(newTally(0)))
}

func TestARecordingThatLacksItsLastFramesIsNotComplete(t *testing.T) {
	var file bytes.Buffer
	w := must(replay.NewWriter(&file, header))
	for _, frame := range framesOf(newTally(0), 5)[1:] {
		_ = w.Record(frame)
	}
	assert.ErrorContains(t, w.Close(), "tick 1 comes first, but is not a Start")
	assert.False(t, must(replay.Parse(file.Bytes())).Complete)
}

func TestPeersKeepSnapshotsOfTheSameTicks(t *testing.T) {
	frames := framesOf(newTally(0), 35)
	for i := range frames {
		if i%4 != 0 && i != 7 {
			frames[i].Snapshot = nil
		}
	}
	assert.Equal(t, []replay.Tick{0, 12, 20, 32}, record(t, frames).Snapshots())
	assert.Equal(t, []replay.Tick{7, 12, 20, 32}, record(t, stretch(frames, 7, 35)).Snapshots())
}

// flaky fails one write.
type flaky struct{ writes, failAt int }

func (f *flaky) Write(data []byte) (int, error) {
	if f.writes++; f.writes == f.failAt {
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

func TestNothingFollowsAFailedWrite(t *testing.T) {
	_, err := replay.NewWriter(&flaky{failAt: 1}, header)
	assert.ErrorIs(t, err, io.ErrShortWrite)

	out, frames := &flaky{failAt: 3}, framesOf(newTally(0), 1)
	w := must(replay.NewWriter(out, header))
	require.NoError(t, w.Record(frames[0]))
	for _, err := range []error{w.Record(frames[1]), w.Record(frames[1]), w.Dump(0, frames[0].Snapshot), w.Close()} {
		assert.ErrorIs(t, err, io.ErrShortWrite)
	}
	assert.Equal(t, 3, out.writes)
}

func TestRecordingAllocatesNothing(t *testing.T) {
	w, frames := must(replay.NewWriter(io.Discard, header)), framesOf(newTally(0), 3)
	require.NoError(t, w.Record(frames[0]))
	frame := frames[3]
	frame.Tick = 0
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			frame.Tick++
			check(w.Record(frame))
		}
	}))
}

func TestNilIsAnError(t *testing.T) {
	_, err := replay.NewWriter(nil, replay.Header{})
	require.ErrorContains(t, err, "destination is nil")
	_, err = replay.Open(nil, 100)
	require.ErrorContains(t, err, "source is nil")

	var file bytes.Buffer
	writer, err := replay.NewWriter(&file, replay.Header{})
	require.NoError(t, err)
	require.NoError(t, writer.Record(replay.Frame{Start: true, Snapshot: []byte{1}}))
	recording, err := replay.Parse(file.Bytes())
	require.NoError(t, err)
	require.ErrorContains(t, recording.Verify(nil), "game is nil")
	require.ErrorContains(t, recording.Seek(nil, 0), "game is nil")
}
