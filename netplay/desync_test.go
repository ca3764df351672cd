package netplay

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

const badTick = 25

// assertTraced checks that two recordings alone lead to the tick and the field.
func (t *table) assertTraced(right, wrong *guest) {
	t.Helper()
	comparison := replay.Compare(t.recordingOf(right), t.recordingOf(wrong))
	require.Equal(t, replay.Comparison{Verdict: replay.StatesDiffer, Tick: badTick, Agreed: badTick, Exact: true}, comparison)
	ours, err := t.recordingOf(right).Snapshot(badTick)
	require.NoError(t, err)
	theirs, err := t.recordingOf(wrong).Snapshot(badTick)
	require.NoError(t, err)
	fields, err := state.Diff(ours, theirs)
	require.NoError(t, err)
	assert.Equal(t, []state.Difference{{Path: "stray", A: "0", B: "1"}}, fields)
}

func (t *table) untilAllHeard(desyncs int) {
	t.until("news of the desync", func() bool {
		heard := 0
		for _, g := range t.guests {
			heard += min(len(g.desyncs), desyncs)
		}
		return heard == desyncs*len(t.guests)
	})
}

func TestThreeOutvoteOne(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 4})
	players := table.seat(4)
	odd := players[0]
	odd.game.strayAt = []rollback.Tick{badTick}
	table.untilAllHeard(1)
	table.agree(20, players...)
	for _, g := range players {
		assert.Equal(t, Desync{Tick: badTick, Outvoted: rollback.PlayersOf(0), Ours: g == odd, Dump: g.desyncs[0].Dump}, g.desyncs[0])
		if g != odd {
			table.assertTraced(g, odd)
		}
	}

	odd.game.strayAt = []rollback.Tick{odd.Status().Tick + 1}
	table.untilAllHeard(2)
	assert.ErrorIs(t, odd.err, ErrDesync)
	assert.NotNil(t, odd.desyncs[1].Dump)
	table.until("drop", func() bool { _, dropped := table.changes(players[1], 0); return len(dropped) == 1 })
	table.agree(20, players[1:]...)
	table.assertSame(players[1], players[2:]...)
	_, err := table.tryJoin(odd.Ticket(), usual)
	assert.ErrorIs(t, err, ErrDesync)
	assert.Equal(t, RelayStats{Matches: 1, Desynced: 1}, table.finalStats())
}

func TestTheArbiterDecidesBetweenTwo(t *testing.T) {
	for wrong := range rollback.Player(2) {
		t.Run(rollback.PlayersOf(wrong).String(), func(t *testing.T) {
			table := overQUIC(t, RoomConfig{Players: 2, Arbiter: true})
			players := table.seat(2)
			players[wrong].game.strayAt = []rollback.Tick{badTick}
			arbiter := table.join(table.room.Arbiter, usual)
			table.untilAllHeard(1)
			table.agree(20, table.guests...)
			assert.Equal(t, rollback.PlayersOf(wrong), arbiter.desyncs[0].Outvoted)
			assert.Zero(t, arbiter.Status().Rollbacks)
			table.assertTraced(arbiter, players[wrong])
			table.assertSame(arbiter, players[1-wrong])
		})
	}
}

func TestTwoPlayersOutvoteTheArbiter(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2, Arbiter: true}, func(t *table) {
		players, arbiter := t.seat(2), t.join(t.room.Arbiter, usual)
		arbiter.game.strayAt = []rollback.Tick{badTick}
		t.untilAllHeard(1)
		t.agree(20, t.guests...)
		assert.True(t, arbiter.desyncs[0].Ours)
		t.assertSame(players[0], players[1])
	})
}

func TestATieEndsTheMatchAndSpectatorsHaveNoSay(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		t.join(t.room.Invitation, Config{Spectator: true})
		players := t.seat(2)
		players[1].game.strayAt = []rollback.Tick{badTick}
		t.untilAllHeard(1)
		for _, g := range t.guests {
			assert.ErrorIs(t, g.err, ErrDesync)
			assert.True(t, g.desyncs[0].Tied)
		}
		t.assertTraced(players[0], players[1])
		assert.Equal(t, RelayStats{Matches: 1, Desynced: 1}, t.finalStats())
	})
}

func TestAWrongSpectatorIsResynchronisedAndSpoilsNoMatch(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		spectator := t.join(t.room.Invitation, Config{Spectator: true, Impairment: badNetwork})
		players := t.seat(2)
		spectator.game.strayAt = []rollback.Tick{badTick}
		t.untilAllHeard(1)
		t.agree(20, t.guests...)
		t.assertTraced(players[0], spectator)
		assert.Equal(t, RelayStats{Matches: 1}, t.finalStats())
	})
}

// forger hashes the true state, and saves another.
type forger struct{ *ledger }

func (forger) AppendSnapshot(dst []byte) []byte { return newLedger().AppendSnapshot(dst) }

func TestAForgedCheckpointIsRejectedForAnother(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		liar, honest := t.join(t.room.Invitation, Config{Delay: 2}), t.seat(1)[0]
		liar.Client.game = forger{liar.game}
		t.agree(30, liar, honest)
		late := t.join(t.room.Invitation, Config{Spectator: true})
		t.agree(30, t.guests...)
		t.assertSame(honest, late)
	})
}
