package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/rollback"
)

var badNetwork = Impairment{Loss: 0.17, Reorder: 0.28, Delay: 10 * time.Millisecond}

func impaired(impairment Impairment) Config {
	config := usual
	config.Impairment = impairment
	return config
}

func TestEveryCommandIsPlayedOnceAndInOrderOnABadNetwork(t *testing.T) {
	play := func(t *table, players int, ticks rollback.Tick) {
		for range players {
			t.join(t.room.Invitation, impaired(badNetwork))
		}
		t.agree(ticks, t.guests...)
		for _, g := range t.guests {
			g.quiet = true
		}
		t.agree(rollback.MaxDelay/2, t.guests...)
		t.assertSame(t.guests[0], t.guests[1:]...)
		for _, g := range t.guests {
			player, _ := g.Player()
			t.until("last command", func() bool { return len(t.commandsOf(t.guests[0], player)) >= int(g.commands) })
			commands := t.commandsOf(t.guests[0], player)
			require.Len(t, commands, int(g.commands))
			for i, command := range commands {
				require.Equal(t, uint32(i), binary.LittleEndian.Uint32(command))
			}
		}
		assert.Positive(t, t.guests[0].Status().Rollbacks+t.guests[1].Status().Rollbacks)
		assert.Equal(t, RelayStats{Matches: 1}, t.finalStats())
	}
	t.Run("two over QUIC", func(t *testing.T) { play(overQUIC(t, RoomConfig{Players: 2}), 2, 120) })
	t.Run("eight", func(t *testing.T) { inMemory(t, RoomConfig{Players: 8}, func(t *table) { play(t, 8, 300) }) })
}

func TestAKilledPlayerReturnsWithItsTicket(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 2})
	stayer, killed := table.seat(2)[0], table.guests[1]
	table.agree(20, stayer, killed)
	killed.frozen = true

	_, err := table.tryJoin(table.room.Invitation, usual)
	require.ErrorIs(t, err, ErrFull, "the room's secret must not lead to a taken seat")
	ticket, err := ParseInvitation(killed.Ticket().String())
	require.NoError(t, err)
	returned := table.join(ticket, impaired(badNetwork))
	require.ErrorIs(t, returned.Submit(nil), ErrNotPlaying)
	table.until("command of the returned player", func() bool {
		joined, _ := table.changes(stayer, 1)
		return len(joined) == 2 && returned.commands > 3
	})
	table.agree(20, stayer, returned)
	table.assertSame(stayer, killed, returned)
	assert.Positive(t, table.recordingOf(returned).First())
}

func TestASilentPlayerIsDroppedOnOneTickForAll(t *testing.T) {
	inMemory(t, RoomConfig{Players: 3}, func(t *table) {
		first, second, silent := t.join(t.room.Invitation, impaired(badNetwork)), t.seat(1)[0], t.seat(1)[0]
		t.agree(30, t.guests...)
		silent.frozen = true
		fellSilent := time.Now()
		t.agree(30, first, second)
		assert.InDelta(t, 6, time.Since(fellSilent).Seconds(), 0.7)
		_, dropped := t.changes(first, 2)
		assert.Equal(t, []rollback.Tick{silent.Status().Tick + 3}, dropped)
		_, err := silent.Update()
		assert.ErrorIs(t, err, ErrDropped)
		assert.Equal(t, Ended, silent.Status().Phase)

		// By now the relay has forgotten the turns round the drop.
		for range 3 {
			t.agree(1500, first, second)
		}
		stalls := second.Status().Stalls
		first.frozen = true
		require.NoError(t, first.Close())
		returned := t.join(silent.Ticket(), impaired(Impairment{Delay: 100 * time.Millisecond}))
		t.until("return", func() bool { return returned.commands > 10 })
		assert.Equal(t, stalls, second.Status().Stalls, "nobody waits for a returning player")
		t.assertSame(second, first, silent, returned)
	})
}

func TestALeaversLastTurnsArePlayed(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		stayer, leaver := t.seat(1)[0], t.join(t.room.Invitation, impaired(Impairment{Delay: 100 * time.Millisecond}))
		t.agree(30, stayer, leaver)
		leaver.frozen = true
		require.NoError(t, leaver.Close())
		t.agree(30, stayer)
		_, dropped := t.changes(stayer, 1)
		assert.Equal(t, []rollback.Tick{leaver.written + 1}, dropped)
		t.assertSame(stayer, leaver)
	})
}

func TestSpectatorsWatchFromTheStartOrFromASnapshot(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		early := t.join(t.room.Invitation, Config{Spectator: true})
		players := t.seat(2)
		t.agree(100, t.guests...)
		late := t.join(t.room.Invitation, Config{Spectator: true, Impairment: badNetwork})
		_, err := t.tryJoin(t.room.Invitation, Config{Spectator: true})
		assert.ErrorIs(t, err, ErrFull)
		t.agree(100, t.guests...)
		t.assertSame(early, late, players[0], players[1])
		assert.Equal(t, Watching, late.Status().Phase)
		assert.InDelta(t, int(players[0].Status().Tick), int(late.Status().Tick), 10)
		assert.ErrorIs(t, late.Submit(nil), ErrNotPlaying)

		late.frozen = true
		t.agree(300, players...)
		assert.Zero(t, players[0].Status().Stalls, "nobody waits for a spectator")
	})
}

func TestALargeSnapshotReachesALateJoiner(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 1})
	player, random := table.join(table.room.Invitation, Config{History: 1}), fixmath.NewRand(1)
	// Twice what QUIC lets be in flight, and incompressible.
	for range 2 << 20 / 8 {
		player.game.ballast = append(player.game.ballast, random.Uint64())
	}
	table.agree(1, player)
	late := table.join(table.room.Invitation, Config{Spectator: true, History: 1})
	table.agree(1, player, late)
	assert.True(t, slices.Equal(player.game.ballast, late.game.ballast))
}

func TestABadConnectionCostsOnlyItsOwner(t *testing.T) {
	inMemory(t, RoomConfig{Players: 3}, func(t *table) {
		near := impaired(Impairment{Delay: 10 * time.Millisecond})
		good, other := t.join(t.room.Invitation, near), t.join(t.room.Invitation, near)
		far := t.join(t.room.Invitation, impaired(Impairment{Delay: 245 * time.Millisecond}))
		t.agree(300, t.guests...)
		before, began := []Status{good.Status(), other.Status(), far.Status()}, time.Now()
		t.until("half a minute", func() bool { return time.Since(began) >= 30*time.Second })
		for i, g := range t.guests {
			assert.InDelta(t, 900, int(g.Status().Tick-before[i].Tick), 2, "the match runs at full speed")
			assert.Equal(t, before[i].Stalls, g.Status().Stalls)
		}
		assert.Equal(t, 2, good.Status().Delay)
		assert.Equal(t, 15-4, far.Status().Delay, "half a second, less half the window")
		assert.LessOrEqual(t, good.Status().Tick-good.Status().Confirmed, rollback.Tick(2))
	})
}

func TestAFastClockHardlySpeedsTheOthersUp(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		honest, fast := t.seat(1)[0], t.join(t.room.Invitation, Config{Window: 100})
		fast.clock.tickTime /= 3
		began := time.Now()
		t.until("half a minute", func() bool { return time.Since(began) >= 30*time.Second })
		assert.InDelta(t, 900, int(honest.Status().Tick), 60+9+1)
	})
}

func TestLockstepNeverPredicts(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		config := Config{Impairment: Impairment{Delay: 40 * time.Millisecond}}
		first, second := t.join(t.room.Invitation, config), t.join(t.room.Invitation, config)
		t.agree(100, first, second)
		began := time.Now()
		t.agree(900, first, second)
		assert.Less(t, time.Since(began), 31*time.Second)
		assert.Zero(t, first.Status().Rollbacks)
		t.assertSame(first, second)
	})
}

func TestTheLargestTurnsGetThroughAndLargerAreRefused(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		sender, reader := t.join(t.room.Invitation, impaired(badNetwork)), t.join(t.room.Invitation, impaired(badNetwork))
		sender.quiet = true
		t.agree(1, sender, reader)
		assert.ErrorIs(t, sender.Submit(make([]byte, MaxTurnSize)), ErrLimit)
		var sent [][]byte
		t.until("three large commands", func() bool {
			command := bytes.Repeat([]byte{byte(len(sent))}, MaxTurnSize-2)
			if err := sender.Submit(command); err == nil {
				sent = append(sent, command)
			}
			return len(sent) == 3
		})
		assert.GreaterOrEqual(t, sender.Status().Tick, rollback.Tick(2*MaxTurnSize/MeanTurnSize-4))
		t.agree(60, sender, reader)
		assert.Equal(t, sent, t.commandsOf(reader, 0))
	})
}

func TestACallbackMayCloseTheClient(t *testing.T) {
	for name, arrange := range map[string]func(g *guest, leave func()){
		"at the start": func(g *guest, leave func()) { g.config.OnConfirm = func(rollback.Frame) { leave() } },
		"on a tie":     func(g *guest, leave func()) { g.config.OnDesync = func(Desync) { leave() } },
	} {
		t.Run(name, func(t *testing.T) {
			inMemory(t, RoomConfig{Players: 2}, func(t *table) {
				leaver := t.seat(2)[0]
				leaver.game.strayAt = []rollback.Tick{badTick}
				arrange(leaver, func() { assert.NoError(t, leaver.Close()) })
				t.until("the end", func() bool { return leaver.err != nil })
				assert.ErrorIs(t, leaver.err, ErrClosed)
				assert.Equal(t, Ended, leaver.Status().Phase)
				assert.True(t, t.recordingOf(leaver).Complete)
			})
		})
	}
}

func TestARepeatedTurnStaysWithinTheMeanSize(t *testing.T) {
	inMemory(t, RoomConfig{Players: 1}, func(t *table) {
		g := t.join(t.room.Invitation, Config{Delay: 2, Window: 8, Prediction: rollback.PredictRepeat})
		g.quiet = true
		t.agree(5, g)
		assert.ErrorIs(t, g.Submit(make([]byte, MeanTurnSize)), ErrLimit)
		require.NoError(t, g.Submit(make([]byte, MeanTurnSize-2)))
		assert.ErrorIs(t, g.Submit(nil), ErrLimit)
		t.agree(300, g)
		assert.Greater(t, len(t.commandsOf(g, 0)), 290)
	})
}

type fullDisk struct{ room int }

var errFullDisk = errors.New("disk full")

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFullDisk
	}
	return len(p), nil
}

func TestAFailedRecordingDoesNotEndTheMatch(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 1})
	client, err := Join(t.Context(), table.room.Invitation, newLedger(), Config{Header: table.header, Recording: &fullDisk{300}})
	require.NoError(t, err)
	table.until("agreement", func() bool {
		_, err := client.Update()
		require.NoError(t, err)
		return client.Status().Agreed > 30
	})
	assert.ErrorIs(t, client.Close(), errFullDisk)
	_, err = client.Update()
	assert.ErrorIs(t, err, ErrClosed)
}

func TestBadSettingsAreNamed(t *testing.T) {
	valid := Config{}
	valid.Header.TickRate = 30
	for want, change := range map[string]func(*Config){
		"tick rate is 0":   func(c *Config) { c.Header.TickRate = 0 },
		"window is 128":    func(c *Config) { c.Window = 128 },
		"delay is -1":      func(c *Config) { c.Delay = -1 },
		"loss is 17":       func(c *Config) { c.Impairment.Loss = 17 },
		`"" is not HOST:P`: func(*Config) {},
	} {
		config := valid
		change(&config)
		_, err := Join(t.Context(), Invitation{}, newLedger(), config)
		assert.ErrorIs(t, err, ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
}
