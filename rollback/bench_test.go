package rollback_test

import (
	"cmp"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// duel is two recorded sessions that mispredict each other on every tick.
type duel struct {
	sessions [2]*rollback.Session
	links    [2]*rollback.Link
	packets  [2][]byte
	err      error
}

func newDuel(t testing.TB) *duel {
	t.Helper()
	d := new(duel)
	for p := range rollback.Player(2) {
		recorder, err := replay.NewWriter(io.Discard, replay.Header{})
		require.NoError(t, err)
		d.sessions[p], err = rollback.New(newDigest(), rollback.Config{
			Players: 2, Local: rollback.PlayersOf(p), Window: 8, SnapshotSize: 256,
			OnConfirm: func(frame rollback.Frame) { d.err = cmp.Or(d.err, recorder.Record(frame)) },
		})
		require.NoError(t, err)
		d.links[p] = d.sessions[p].NewLink(rollback.PlayersOf(1 - p))
	}
	return d
}

var command = []byte("twenty bytes of order")

func (d *duel) frame() {
	for p, s := range d.sessions {
		d.err = cmp.Or(d.err, s.Submit(rollback.Player(p), command))
		_, err := s.Advance(1)
		d.err = cmp.Or(d.err, err)
		d.packets[p] = d.links[p].AppendPacket(d.packets[p][:0])
	}
	d.err = cmp.Or(d.err, d.links[0].Receive(d.packets[1]), d.links[1].Receive(d.packets[0]))
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	d := newDuel(t)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 2000 {
			d.frame()
		}
	}))
	require.NoError(t, d.err)
	assert.Greater(t, d.sessions[0].Stats().Rollbacks, int64(3900))
}

// BenchmarkDuel is a frame of both peers of a trivial game: commands, packets, rollbacks and recording.
func BenchmarkDuel(b *testing.B) {
	d := newDuel(b)
	b.ReportAllocs()
	for b.Loop() {
		d.frame()
	}
	require.NoError(b, d.err)
}
