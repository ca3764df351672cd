package rollback_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// playTo has a spectator of one player reach a tick.
func (p *peer) playTo(tick rollback.Tick) {
	for p.Tick() < tick {
		p.receive(turn(0, p.Tick()+1, "x"))
		p.advance(1)
	}
}

func (p *peer) plantFault(at rollback.Tick) {
	p.game.watch = func(in rollback.Input) {
		if in.Tick == at && !in.Resimulated {
			p.game.sum++
		}
	}
}

func TestOnlyRecentConfirmedTicksAreKept(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 1, Window: 4, History: 10, SnapshotInterval: 3})
	p.playTo(50)
	p.advance(2)
	before := p.game.Hash()
	for tick := range rollback.Tick(60) {
		hash, kept := p.Hash(tick)
		dump, err := p.AppendDump(nil, tick)
		if assert.Equal(t, tick >= 40 && tick <= 50, kept, tick); !kept {
			assert.ErrorIs(t, err, rollback.ErrNotKept)
			continue
		}
		require.NoError(t, err)
		dumped := newDigest()
		require.NoError(t, dumped.Restore(dump))
		assert.Equal(t, []uint64{hash, hash, before}, []uint64{p.frames[tick].Hash, dumped.Hash(), p.game.Hash()})
	}
}

func TestADumpThatCannotBeRepeatedSaysSo(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 1, SnapshotInterval: 4})
	p.plantFault(5)
	p.playTo(7)
	dump, err := p.AppendDump(nil, 5)
	assert.ErrorIs(t, err, rollback.ErrUnrepeatable)
	assert.NotEmpty(t, dump)
	assert.Equal(t, p.frames[7].Hash, p.game.Hash())
}

func TestResync(t *testing.T) {
	for name, at := range map[string]rollback.Tick{"before the confirmed tick": 12, "at it": 20, "within the window": 22, "far ahead": 2000} {
		t.Run(name, func(t *testing.T) {
			good, bad := newPeer(t, rollback.Config{Players: 1}), newPeer(t, rollback.Config{Players: 1, Window: 4})
			bad.plantFault(10)
			bad.playTo(20)
			bad.advance(3)
			good.playTo(at)
			bad.frames = nil

			require.NoError(t, bad.Resync(good.Checkpoint()))
			assert.Equal(t, max(at, 23), bad.Tick())
			require.Len(t, bad.frames, 1)
			assert.Equal(t, max(at, 20), bad.frames[0].Tick)
			assert.True(t, bad.frames[0].Start)

			for tick := bad.Confirmed() + 1; tick <= bad.Tick(); tick++ {
				bad.receive(turn(0, tick, "x"))
			}
			good.playTo(at + 30)
			bad.playTo(at + 30)
			for _, frame := range bad.frames {
				assert.Equal(t, good.frames[frame.Tick].Hash, frame.Hash, frame.Tick)
			}
		})
	}
}

func TestABadCheckpointChangesNothing(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 1})
	p.playTo(5)
	old := p.Checkpoint()
	p.playTo(400)
	wrongHash, cut := p.Checkpoint(), p.Checkpoint()
	wrongHash.Hash++
	cut.Snapshot = cut.Snapshot[:30]
	p.playTo(402)

	assert.ErrorIs(t, p.Resync(old), rollback.ErrNotKept)
	assert.ErrorIs(t, p.Resync(wrongHash), rollback.ErrUnrepeatable)
	assert.ErrorIs(t, p.Resync(cut), state.ErrTruncated)
	assert.Equal(t, p.frames[402].Hash, p.game.Hash())
	assert.Len(t, p.frames, 403)
}

func TestResyncKeepsTheTurnsThatOthersMayLack(t *testing.T) {
	a, b, _ := newPair(t, 8)
	a.submit(0, "needed")
	a.advance(5)
	copyTurns(a, b, 0, 1)
	b.advance(5)
	require.NoError(t, a.Resync(b.Checkpoint()))

	kept, _ := a.Turn(0, 1)
	assert.Equal(t, turn(0, 1, "needed"), kept)
	assert.Equal(t, rollback.TooOld, a.receive(turn(1, 2, "skipped")))
}

func TestASecondResyncRepeatsSkippedTicksAsTheyWere(t *testing.T) {
	good, bad := newPeer(t, rollback.Config{Players: 2}), newPeer(t, rollback.Config{Players: 2, Window: 4})
	bad.advance(3) // guessing that both players stay
	var checkpoints []rollback.Checkpoint
	for tick := rollback.Tick(1); tick <= 3; tick++ {
		for _, p := range []*peer{good, bad} {
			p.receive(turn(0, tick, "x"))
			p.receive(absent(1, tick))
		}
		good.advance(1)
		checkpoints = append(checkpoints, good.Checkpoint())
	}
	require.NoError(t, bad.Resync(checkpoints[2]))
	require.NoError(t, bad.Resync(checkpoints[0]))
	assert.Equal(t, checkpoints[2], bad.Checkpoint())
}
