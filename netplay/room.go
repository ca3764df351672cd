package netplay

import (
	"cmp"
	"context"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// RoomConfig describes a match.
type RoomConfig struct {
	// Header is what every member must match in game, rules, level, simulation version and tick rate.
	Header replay.Header
	// Players is the number of seats. The match begins when all are taken.
	Players int
	// Arbiter makes the match wait for an arbiter too: a client without a seat, usually headless,
	// that replays the inputs and whose hash outweighs one player's.
	Arbiter bool
}

// Room is the ways into a room.
type Room struct {
	// Invitation is for players, who are seated in the order they come, and for spectators.
	Invitation Invitation
	// Arbiter is for the arbiter alone, if the room has one. Whoever holds it can overrule a player.
	Arbiter Invitation
}

func (c RoomConfig) check() error {
	return cmp.Or(checkRange("the number of players", c.Players, 1, rollback.MaxPlayers), checkHeader(c.Header))
}

func checkHeader(header replay.Header) error {
	return cmp.Or(
		checkRange("the header's tick rate", header.TickRate, 1, MaxTickRate),
		checkRange("the length of the game's name", len(header.Game), 0, protocol.MaxName),
	)
}

func (c RoomConfig) room(relay Invitation, secrets protocol.Opened) Room {
	room := Room{Invitation: relay.with(secrets.Guests)}
	if c.Arbiter {
		room.Arbiter = relay.with(secrets.Arbiter)
	}
	return room
}

// Open makes a room on a relay in another process, given that relay's Key.
func Open(ctx context.Context, key Invitation, config RoomConfig) (Room, error) {
	if err := config.check(); err != nil {
		return Room{}, err
	}
	request := &protocol.Open{Secret: key.secret, Header: config.Header, Players: uint8(config.Players), Arbiter: config.Arbiter}
	conn, err := dial(ctx, key, Impairment{})
	if err != nil {
		return Room{}, err
	}
	opened, err := greet[*protocol.Opened](ctx, conn, request)
	if err != nil {
		return Room{}, err
	}
	conn.Close(protocol.Closed.Because("the room is open"))
	return config.room(key, *opened), nil
}
