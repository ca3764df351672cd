package netplay

import (
	"bytes"
	"context"
	"encoding/binary"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
	"github.com/fixnav/fixnav/replay"
)

func TestWithoutTheSecretNobodyJoins(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 2})
	other, err := table.relay.Open(RoomConfig{Header: table.header, Players: 2})
	require.NoError(t, err)
	guessed, moved, impostor := table.room.Invitation, other.Invitation, table.room.Invitation
	guessed.secret[20]++
	binary.LittleEndian.PutUint64(moved.secret[:], guessed.secret.Room())
	impostor.fingerprint[0]++
	for name, invitation := range map[string]Invitation{"guessed": guessed, "another room's": moved, "the key": table.relay.Key(), "impostor": impostor} {
		for _, spectator := range []bool{false, true} {
			_, err := table.tryJoin(invitation, Config{Spectator: spectator})
			assert.ErrorIs(t, err, ErrNotInvited, name)
		}
	}
	_, err = Open(t.Context(), table.room.Invitation, RoomConfig{Header: table.header, Players: 2})
	assert.ErrorIs(t, err, ErrNotInvited)
	assert.Equal(t, RelayStats{Rooms: 2}, table.relay.Stats())
	table.agree(5, table.seat(2)...)
}

func TestTheHandshakeSaysWhatDiffers(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 2})
	for want, change := range map[string]func(*replay.Header){
		"rules 0000000000000009 != 0000000000000001": func(h *replay.Header) { h.Rules = 9 },
		"level 0000000000000009 != 0000000000000002": func(h *replay.Header) { h.Level = 9 },
		"simulation version 9 != 3":                  func(h *replay.Header) { h.Simulation = 9 },
		"tick rate 9 != 120":                         func(h *replay.Header) { h.TickRate = 9 },
	} {
		header := table.header
		change(&header)
		_, err := table.tryJoin(table.room.Invitation, Config{Header: header})
		assert.ErrorIs(t, err, ErrIncompatible)
		assert.EqualError(t, err, "netplay: incompatible game: "+want+" (yours, then the room's)")
	}
}

func TestAnUnrulyClientHurtsOnlyItself(t *testing.T) {
	for name, test := range map[string]struct {
		offend func(transport.Conn)
		want   error
	}{
		"flood": {func(conn transport.Conn) {
			for range 100 {
				_ = conn.SendDatagram(protocol.Packet{}.Encode())
			}
		}, ErrLimit},
		"garbage datagram": {func(conn transport.Conn) { _ = conn.SendDatagram([]byte{0xff}) }, ErrMalformed},
		"garbage message":  {func(conn transport.Conn) { _, _ = conn.Write([]byte{1, 0, 0, 0, 0xff}) }, ErrMalformed},
		"huge message":     {func(conn transport.Conn) { _, _ = conn.Write([]byte{0, 0, 1, 0}) }, ErrLimit},
	} {
		t.Run(name, func(t *testing.T) {
			// The rate that counts as a flood follows the tick rate, and even a busy machine reaches this one.
			table := overQUIC(t, RoomConfig{Players: 3, Header: replay.Header{TickRate: 20}})
			players := table.seat(2)
			conn, err := table.dial(table.room.Invitation, Impairment{})
			require.NoError(t, err)
			defer conn.Close(protocol.Closed.Because("done"))
			_, err = greet[*protocol.Welcome](t.Context(), conn, &protocol.Hello{Secret: table.room.Invitation.secret, Header: table.header})
			require.NoError(t, err)
			go func() {
				for conn.Context().Err() == nil {
					test.offend(conn)
				}
			}()
			table.agree(10, players...)
			table.assertSame(players[0], players[1])
			for err == nil {
				_, err = conn.ReceiveDatagram()
			}
			assert.ErrorIs(t, err, test.want)
		})
	}
}

func TestStrangersFromOneAddressAreLimited(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 2})
	players := table.seat(2)
	table.until("admission", func() bool { return table.relay.Stats().Members == 2 })
	var strangers []transport.Conn
	for range transport.MaxStrangersPerAddress {
		conn, err := table.dial(table.room.Invitation, Impairment{})
		require.NoError(t, err)
		strangers = append(strangers, conn)
	}
	_, err := table.dial(table.room.Invitation, Impairment{})
	assert.ErrorIs(t, err, ErrFull)
	table.agree(5, players...)
	for _, conn := range strangers {
		conn.Close(protocol.Closed.Because("done"))
	}
	table.until("room for a stranger", func() bool {
		_, err := table.tryJoin(table.room.Invitation, Config{Spectator: true})
		return err == nil
	})
}

func TestRoomsAreOpenedFromAfarUpToTheLimit(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	relay, err := Listen(RelayConfig{MaxRooms: 1, Silence: patience, Log: slog.New(slog.NewTextHandler(&log, nil))})
	require.NoError(t, err)
	table := &table{T: t, relay: relay, header: replay.Header{TickRate: 120}, dial: func(to Invitation, i Impairment) (transport.Conn, error) { return dial(t.Context(), to, i) }}
	config := RoomConfig{Header: table.header, Players: 2}
	for _, strayAt := range [][]replay.Tick{nil, {3}} {
		table.room, err = Open(t.Context(), relay.Key(), config)
		require.NoError(t, err)
		_, err = Open(t.Context(), relay.Key(), config)
		assert.ErrorIs(t, err, ErrFull)
		first := table.seat(2)[0]
		first.game.strayAt = strayAt
		table.until("play", func() bool { return first.err != nil || first.Status().Agreed > 5 })
		table.finalStats()
		_, err = table.tryJoin(table.room.Invitation, usual)
		assert.ErrorIs(t, err, ErrNotInvited)
	}
	require.NoError(t, relay.Shutdown(t.Context()))
	assert.Contains(t, log.String(), "desynced=true matches=2 desynced_share=50.0%")
}

func TestClosingARelayTellsItsMembers(t *testing.T) {
	table := overQUIC(t, RoomConfig{Players: 2})
	player := table.seat(1)[0]
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.NoError(t, table.relay.Shutdown(ctx))
	table.until("the end", func() bool { return player.err != nil })
	assert.EqualError(t, player.err, "netplay: connection closed: the relay has shut down")
	_, err := table.relay.Open(RoomConfig{Header: table.header, Players: 2})
	assert.ErrorIs(t, err, ErrClosed)
	_, err = Join(ctx, table.room.Invitation, newLedger(), Config{Header: table.header})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestARelayKeepsToLoopbackAndToItsIdentity(t *testing.T) {
	keyOf := func(config RelayConfig) Invitation {
		relay, err := Listen(config)
		require.NoError(t, err)
		require.NoError(t, relay.Close())
		return relay.Key()
	}
	assert.Regexp(t, `^127\.0\.0\.1:\d+$`, keyOf(RelayConfig{}).Address)
	assert.Regexp(t, `^relay\.example:\d+$`, keyOf(RelayConfig{Advertise: "relay.example"}).Address)
	assert.Equal(t, []string{"[::1]:7", "[::1]:7"}, []string{advertised("::1", ":7"), advertised("[::1]", ":7")})
	kept := RelayConfig{Advertise: "relay.example:7", Identity: make([]byte, 32)}
	fresh := RelayConfig{Advertise: kept.Advertise}
	first, again := keyOf(kept), keyOf(kept)
	assert.Equal(t, first, again)
	first, again = keyOf(fresh), keyOf(fresh)
	assert.NotEqual(t, first.fingerprint, again.fingerprint)
	assert.NotEqual(t, first.secret, again.secret)
	assert.Equal(t, []string{"127.0.0.1:7", "[::1]:7"}, []string{reachable("[::]:7"), reachable("[::1]:7")})

	for _, config := range []RelayConfig{{Listen: ":0"}, {Listen: "0.0.0.0:0"}, {Listen: "4000"}, {Advertise: "a/b"}, {Advertise: "a:99999"}, {Advertise: "a:0"}, {Identity: []byte("short")}, {MaxRooms: -1}, {Silence: time.Nanosecond}} {
		assert.ErrorIs(t, config.fillDefaults(), ErrInvalid, "%+v", config)
	}
}
