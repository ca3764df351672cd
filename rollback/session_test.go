package rollback_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/rollback"
)

func TestRewindsOnlyWhenAPredictionWasWrong(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first, Window: 8})
	p.advance(4)
	assert.Equal(t, []string{"1", "2", "3", "4"}, p.took())

	p.silence(1, 1, 2)
	assert.Zero(t, p.advance(0))
	assert.Empty(t, p.took())
	assert.EqualValues(t, 2, p.Confirmed())

	p.receive(turn(1, 3, "fire"))
	assert.Equal(t, rollback.Progress{Stepped: 1, Resimulated: 2}, p.advance(1))
	assert.Equal(t, []string{"3 again 1:fire", "4 again", "5"}, p.took())
	assert.Equal(t, rollback.Stats{Rollbacks: 1, Resimulated: 2, Deepest: 2}, p.Stats())

	require.Len(t, p.frames, 4)
	assert.True(t, p.frames[0].Start)
	assert.Equal(t, "3 1:fire", describe(p.frames[3].Input))
}

func TestCommandsGoByPlayerAndSequence(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 3, Local: second})
	large := strings.Repeat("x", 100_000)
	p.receive(turn(2, 1, "e", "", large))
	p.submit(1, "c")
	p.submit(1, "d")
	p.receive(turn(0, 1, "b", "a"))
	p.advance(1)
	assert.Equal(t, []string{"1 0:b 0:a 1:c 1:d 2:e 2: 2:" + large}, p.took())
	assert.Equal(t, rollback.PlayersOf(0, 1, 2), p.frames[1].Joined)
}

func TestRepeatPrediction(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first, Window: 8, Prediction: rollback.PredictRepeat})
	p.receive(turn(1, 1, "left"))
	p.submit(0, "up")
	p.advance(3)
	assert.Equal(t, []string{"1 0:up 1:left", "2 0:up 1:left", "3 0:up 1:left"}, p.took())

	p.receive(turn(1, 2, "left"))
	assert.Zero(t, p.advance(0).Resimulated)
	p.receive(turn(1, 3))
	p.advance(1)
	assert.Equal(t, []string{"3 again 0:up", "4 0:up"}, p.took())
}

func TestLockstepNeverPredicts(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 3, Local: first})
	assert.Equal(t, rollback.Progress{Waiting: rollback.PlayersOf(1, 2)}, p.advance(1))
	assert.EqualValues(t, 1, p.Received(0), "its own turn must go out, or all would wait for ever")

	p.silence(2, 1, 5)
	p.receive(turn(1, 1, "go"))
	assert.Equal(t, rollback.Progress{Stepped: 1, Waiting: second}, p.advance(3))
	assert.Equal(t, []string{"1 1:go"}, p.took())
	assert.Equal(t, p.Tick(), p.Confirmed())
}

func TestACorrectionIsAppliedWhileStalled(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first, Window: 3})
	assert.Equal(t, rollback.Progress{Stepped: 3, Waiting: second}, p.advance(5))
	p.took()

	p.receive(turn(1, 2, "late"))
	assert.Equal(t, rollback.Progress{Resimulated: 2, Waiting: second}, p.advance(1))
	assert.Equal(t, []string{"2 again 1:late", "3 again"}, p.took())
	assert.EqualValues(t, 2, p.Stats().Stalls)
}

func TestCatchUpIsLimited(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 1, Local: first, MaxCatchUp: 3})
	assert.Equal(t, rollback.Progress{Stepped: 3}, p.advance(math.MaxInt))
	assert.Zero(t, p.advance(-1))
}

func TestASparseSnapshotRewindsFurther(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first, Window: 8, SnapshotInterval: 4})
	p.silence(1, 1, 6)
	p.advance(8)
	p.took()
	p.receive(turn(1, 7, "x"))
	p.advance(0)
	assert.Equal(t, []string{"5 again", "6 again", "7 again 1:x", "8 again"}, p.took())
	assert.Len(t, p.frames, 8, "no tick is confirmed twice")
}

func TestDelayChangesWithoutLosingCommands(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first | second, Delay: 2})
	require.NoError(t, p.SetDelay(1, 0))
	play := func(command string) {
		p.submit(0, command)
		p.advance(1)
	}
	p.submit(1, "now")
	play("a")
	require.NoError(t, p.SetDelay(0, 4))
	play("b")
	require.NoError(t, p.SetDelay(0, 1))
	for _, command := range []string{"c", "d", "e", "f", "g"} {
		play(command)
	}
	p.advance(1)
	assert.Equal(t, []string{"1 1:now", "2", "3 0:a", "4", "5", "6 0:b", "7 0:c 0:d 0:e 0:f", "8 0:g"}, p.took())
}

func TestEveryTurnHasAReceipt(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first})
	for p.Tick() < 1000 {
		p.receive(turn(1, p.Tick()+1))
		p.advance(1)
	}
	for _, c := range []struct {
		turn    rollback.Turn
		receipt string
		err     error
	}{
		{turn(1, 1003, "a"), "accepted", nil},
		{turn(1, 1003, "a"), "duplicate", nil},
		{turn(1, 1003, "b"), "refused", rollback.ErrConflict},
		{turn(1, 990), "duplicate", nil},
		{absent(1, 990), "refused", rollback.ErrConflict},
		{turn(1, 3, "a"), "too old", nil},
		{turn(1, math.MinInt64), "too old", nil},
		{turn(1, 1000+rollback.Horizon), "accepted", nil},
		{turn(1, 1001+rollback.Horizon), "too early", nil},
		{turn(1, math.MaxInt64), "too early", nil},
		{turn(0, 1000), "duplicate", nil},
		{turn(0, 1001), "refused", rollback.ErrConflict},
		{turn(2, 1001), "refused", rollback.ErrInvalid},
		{rollback.Turn{Player: 1, Tick: 1001, Commands: []byte{5, 1}}, "refused", rollback.ErrInvalid},
		{rollback.Turn{Player: 1, Tick: 1001, Commands: []byte{0}, Absent: true}, "refused", rollback.ErrInvalid},
	} {
		receipt, err := p.Receive(c.turn)
		assert.Equal(t, c.receipt, receipt.String(), c.turn)
		assert.ErrorIs(t, err, c.err, c.turn)
	}
	assert.EqualValues(t, 1000, p.Received(1), "a gap is not acknowledged")
	p.silence(1, 1001, 1002)
	assert.EqualValues(t, 1003, p.Received(1))

	kept, ok := p.Turn(1, 1003)
	assert.True(t, ok)
	assert.Equal(t, turn(1, 1003, "a"), kept)
	_, ok = p.Turn(0, 1000-rollback.MaxDelay-rollback.MaxWindow)
	assert.True(t, ok)
	for _, tick := range []rollback.Tick{-1, 3, 1001, math.MaxInt64} {
		_, ok = p.Turn(0, tick)
		assert.False(t, ok, tick)
	}
}

func TestAbsentTurnsDropAndJoin(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first, Window: 8})
	p.advance(3)
	p.took()
	p.silence(1, 1, 1)
	p.receive(absent(1, 2))
	p.advance(1)
	assert.Equal(t, []string{"2 again -[1]", "3 again", "4"}, p.took())

	p.receive(absent(1, 3))
	assert.Zero(t, p.advance(0).Resimulated, "an empty seat is predicted to stay so")
	p.receive(turn(1, 4, "back"))
	p.advance(0)
	assert.Equal(t, []string{"4 again +[1] 1:back"}, p.took())
}

func TestDrop(t *testing.T) {
	p := newPeer(t, rollback.Config{Players: 2, Local: first, Window: 4})
	p.silence(1, 1, 1)
	p.receive(turn(1, 4, "too late"))
	assert.Equal(t, second, p.advance(8).Waiting)
	p.took()

	assert.ErrorIs(t, p.Drop(1, 1), rollback.ErrConflict)
	assert.ErrorIs(t, p.Drop(0, 3), rollback.ErrInvalid)
	require.NoError(t, p.Drop(1, 3))
	require.NoError(t, p.Drop(1, 3))
	assert.ErrorIs(t, p.Drop(1, 4), rollback.ErrConflict)
	assert.ErrorIs(t, p.TakeSeat(1, 900), rollback.ErrConflict)
	assert.Equal(t, rollback.Superseded, p.receive(turn(1, 3, "x")))
	assert.Equal(t, second, p.advance(1).Waiting, "the turns before the drop are still needed")
	assert.Equal(t, []string{"3 again -[1]", "4 again", "5 again"}, p.took())

	p.silence(1, 2, 2)
	assert.Equal(t, rollback.Progress{Stepped: 8}, p.advance(8))
	assert.Equal(t, p.Tick(), p.Confirmed())
}

func TestAReturningPlayerCatchesUpAndTakesTheSeat(t *testing.T) {
	host := newPeer(t, rollback.Config{Players: 2, Local: first, SnapshotInterval: 4})
	for tick := range rollback.Tick(10) {
		host.submit(0, "solo")
		host.receive(absent(1, tick+1))
		host.advance(1)
	}
	checkpoint := host.Checkpoint()
	assert.EqualValues(t, 8, checkpoint.Tick)

	guest := newPeer(t, rollback.Config{Players: 2, Start: &checkpoint})
	copyTurns(host, guest, 0, 9)
	copyTurns(host, guest, 1, 9)
	assert.Equal(t, 2, guest.advance(8).Stepped)
	assert.ErrorIs(t, guest.Submit(1, nil), rollback.ErrInvalid)
	assert.ErrorIs(t, guest.TakeSeat(1, 10), rollback.ErrConflict)
	require.NoError(t, guest.TakeSeat(1, 11))
	assert.ErrorIs(t, guest.TakeSeat(1, 12), rollback.ErrConflict)

	guest.submit(1, "hello")
	guest.advance(1)
	copyTurns(guest, host, 1, 11)
	host.advance(1)
	copyTurns(host, guest, 0, 11)
	guest.advance(1)
	assert.Equal(t, []string{"9 0:solo", "10 0:solo", "11 +[1] 1:hello"}, guest.took())
	assert.Equal(t, host.game.Hash(), guest.game.Hash())
}

func copyTurns(from, to *peer, player rollback.Player, first rollback.Tick) {
	for tick := first; tick <= from.Received(player); tick++ {
		turn, _ := from.Turn(player, tick)
		to.receive(turn)
	}
}

func TestBadSettings(t *testing.T) {
	for want, config := range map[string]rollback.Config{
		"the number of players is 0":   {},
		"the number of players is 9":   {Players: 9},
		"players [2] in a match of 2":  {Players: 2, Local: rollback.PlayersOf(2)},
		"the delay is -1":              {Players: 2, Delay: -1},
		"the window is 128":            {Players: 2, Window: 128},
		"the prediction is 2":          {Players: 2, Prediction: 2},
		"the snapshot interval is -2":  {Players: 2, SnapshotInterval: -2},
		"the history is 99999":         {Players: 2, History: 99999},
		"the checkpoint's tick is -1":  {Players: 2, Start: &rollback.Checkpoint{Tick: -1}},
		"players [0 7] in a match of ": {Players: 2, Start: &rollback.Checkpoint{Present: 0x81}},
	} {
		_, err := rollback.New(newDigest(), config)
		assert.ErrorIs(t, err, rollback.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
	_, err := rollback.New(nil, rollback.Config{Players: 2})
	assert.ErrorIs(t, err, rollback.ErrInvalid)

	p := newPeer(t, rollback.Config{Players: 2, Local: first})
	for _, err := range []error{p.Submit(1, nil), p.Submit(200, nil), p.SetDelay(1, 0), p.SetDelay(0, 128), p.TakeSeat(2, 1), p.TakeSeat(1, 0), p.Drop(9, 1), p.Drop(1, math.MaxInt64)} {
		assert.ErrorIs(t, err, rollback.ErrInvalid)
	}
	assert.Zero(t, p.Received(200))
}

type fragile struct {
	*digest
	err error
}

func (f *fragile) Restore(snapshot []byte) error {
	if f.err != nil {
		return f.err
	}
	return f.digest.Restore(snapshot)
}

func TestAFailedRestoreConfirmsNothing(t *testing.T) {
	game := &fragile{newDigest(), errors.New("no memory")}
	s, err := rollback.New(game, rollback.Config{Players: 2, Local: first, Window: 4})
	require.NoError(t, err)
	p := &peer{Session: s, t: t}
	p.advance(2)
	p.receive(turn(1, 1, "x"))
	_, err = s.Advance(1)
	assert.ErrorIs(t, err, game.err)
	assert.Zero(t, s.Confirmed())

	game.err = nil
	assert.Equal(t, rollback.Progress{Stepped: 1, Resimulated: 2}, p.advance(1))
}
