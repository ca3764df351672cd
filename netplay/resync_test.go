package netplay

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay/internal/transport"
	"github.com/fixnav/fixnav/rollback"
)

// trickle is a connection whose stream carries 100 bytes a second, while its datagrams are on time.
type trickle struct{ transport.Conn }

func (c trickle) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.wait(n)
	return n, err
}

func (c trickle) Write(p []byte) (int, error) {
	c.wait(len(p))
	return c.Conn.Write(p)
}

func (c trickle) wait(bytes int) {
	if bytes == 0 {
		return
	}
	select {
	case <-time.After(time.Duration(bytes) * time.Second / 100):
	case <-c.Context().Done():
	}
}

func (t *table) joinByTrickle(config Config) *guest {
	usualDial := t.dial
	defer func() { t.dial = usualDial }()
	t.dial = func(to Invitation, impairment Impairment) (transport.Conn, error) {
		conn, err := usualDial(to, impairment)
		return trickle{conn}, err
	}
	return t.join(t.room.Invitation, config)
}

// weighDown gives every guest the same incompressible ballast, which takes a trickle about 50 s.
func (t *table) weighDown() {
	for _, g := range t.guests {
		random := fixmath.NewRand(1)
		for range 600 {
			g.game.ballast = append(g.game.ballast, random.Uint64())
		}
	}
}

func TestASnapshotMayTakeMostOfAMinute(t *testing.T) {
	slowly := func(name string, players int, test func(*table)) {
		t.Run(name, func(t *testing.T) {
			inMemory(t, RoomConfig{Players: players}, func(t *table) {
				test(t)
				t.agree(30, t.guests...)
				assert.Greater(t, t.guests[0].Status().Tick, rollback.Tick(45*30), "the snapshot was slow, and the match went on")
			})
		})
	}
	slowly("to a late joiner", 1, func(t *table) {
		t.seat(1)
		t.weighDown()
		t.agree(30, t.guests...)
		t.joinByTrickle(Config{Spectator: true})
	})
	slowly("from the only donor", 1, func(t *table) {
		t.joinByTrickle(usual)
		t.weighDown()
		t.agree(30, t.guests...)
		t.join(t.room.Invitation, Config{Spectator: true})
	})
	slowly("to an outvoted player", 3, func(t *table) {
		right, odd := t.seat(2)[0], t.joinByTrickle(Config{Delay: 2, Window: 8, Impairment: badNetwork})
		t.weighDown()
		odd.game.strayAt = []rollback.Tick{badTick}
		t.agree(2*badTick, right, odd)
		assert.Len(t, odd.desyncs, 1)
		assert.Zero(t, odd.game.stray)
	})
}

type unrestorable struct{ *ledger }

func (unrestorable) Restore([]byte) error { return errors.New("no such field") }

func TestAJoinerIsToldWhyNoSnapshotWouldDo(t *testing.T) {
	inMemory(t, RoomConfig{Players: 1}, func(t *table) {
		player := t.seat(1)[0]
		t.agree(5, player)
		late := t.join(t.room.Invitation, Config{Spectator: true})
		late.Client.game = unrestorable{late.game}
		t.until("the end", func() bool { return late.err != nil })
		assert.ErrorIs(t, late.err, ErrDesync)
		assert.ErrorContains(t, late.err, "no such field")
		assert.ErrorContains(t, late.restore(rollback.Checkpoint{}, 0, time.Now()), "more than 16777216 bytes")
		t.agree(5, player)
	})
}

func TestPlayingForwardChecksTheHashAndLeavesTheGameAlone(t *testing.T) {
	game, twin := newLedger(), newLedger()
	from := rollback.Checkpoint{Hash: twin.Hash(), Snapshot: twin.AppendSnapshot(nil)}
	input := rollback.Input{Tick: 1, Present: 3}
	twin.Step(input)
	game.digest = 7

	to, err := playForward(game, from, []rollback.Input{input})
	require.NoError(t, err)
	assert.Equal(t, rollback.Checkpoint{Tick: 1, Present: 3, Hash: twin.Hash(), Snapshot: twin.AppendSnapshot(nil)}, to)
	from.Hash++
	_, err = playForward(game, from, []rollback.Input{input})
	assert.ErrorIs(t, err, errForged)
	assert.EqualValues(t, 7, game.digest)
}

func TestAJournalIsBoundedAndHasNoGap(t *testing.T) {
	j := journal{most: 3}
	for tick := range rollback.Tick(10) {
		j.add(rollback.Frame{Input: rollback.Input{Tick: tick}, Start: tick == 0})
	}
	assert.Empty(t, j.after(5))
	assert.Len(t, j.after(6), 3)
	assert.Equal(t, []rollback.Input{{Tick: 9, Resimulated: true}}, j.after(8))
	assert.Empty(t, j.after(20))
	j.add(rollback.Frame{Input: rollback.Input{Tick: 15}, Start: true})
	assert.Empty(t, j.after(8))
}
