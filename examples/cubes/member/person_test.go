package member

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay"
)

// patience bounds every wait. Only a hang reaches it.
const patience = 2 * time.Minute

// visitor is a running Person, and its page.
type visitor struct {
	*Person
	t       *testing.T
	leave   func()
	tickets chan netplay.Invitation
}

func visit(t *testing.T, arena *rules.Arena, invitation, ticket netplay.Invitation) visitor {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	v, left := visitor{Person: NewPerson(arena, invitation), t: t, tickets: make(chan netplay.Invitation, 8)}, make(chan struct{})
	v.Ticket, v.OnJoin = ticket, func(m *Member) { v.tickets <- m.Client.Ticket() }
	go func() {
		_ = v.Run(ctx, math.MaxInt64)
		close(left)
	}()
	v.leave = func() {
		cancel()
		<-left
	}
	t.Cleanup(v.leave)
	return v
}

func (v visitor) ask(input Input) View {
	view, err := v.Ask(v.t.Context(), input)
	require.NoError(v.t, err)
	return view
}

func (v visitor) await(done func(View) bool) {
	v.t.Helper()
	for deadline := time.Now().Add(patience); !done(v.ask(Input{})); time.Sleep(5 * time.Millisecond) {
		require.True(v.t, time.Now().Before(deadline), "%+v", v.ask(Input{}).Notice)
	}
}

func titled(title string) func(View) bool {
	return func(view View) bool { return view.Notice.Title == title }
}

func isPlaying(view View) bool {
	return view.Playing && view.Status.Tick > 0 && view.Notice == Notice{}
}

func TestAPersonIsToldWhatStandsInTheWay(t *testing.T) {
	arena, err := rules.NewArena(rules.DefaultSeed)
	require.NoError(t, err)
	relay, err := netplay.Listen(netplay.RelayConfig{Silence: patience, Web: netplay.WebConfig{Listen: "127.0.0.1:0"}})
	require.NoError(t, err)
	defer func() { assert.NoError(t, relay.Close()) }()
	room, err := relay.Open(netplay.RoomConfig{Header: arena.Header(), Players: 2})
	require.NoError(t, err)
	room.Invitation.Address = relay.WebAddress()
	arrive := func(ticket netplay.Invitation) visitor {
		v := visit(t, arena, room.Invitation, ticket)
		require.False(t, v.ask(Input{}).Begun, "nothing happens before Play")
		v.ask(Input{Play: true})
		return v
	}

	red := arrive(netplay.Invitation{})
	red.await(titled("Waiting for the other player…"))
	assert.Equal(t, "The other player has not come yet", red.ask(Input{Big: true}).Refusal)
	blue := arrive(netplay.Invitation{})
	red.await(isPlaying)
	blue.await(isPlaying)
	for at, want := range map[fixmath.Vec2]string{arena.Bases[rules.Blue]: "Too near a base", fixmath.V(500, 0): "That is not on the floor"} {
		view := red.ask(Input{Barricade: &at, Pointer: &at})
		assert.Equal(t, []string{want, want}, []string{view.Objection, view.Refusal})
	}
	assert.Empty(t, red.ask(Input{Pointer: &fixmath.Vec2{}}).Objection)
	view := red.ask(Input{Barricade: &fixmath.Vec2{}, Pointer: new(fixmath.V(4, 0))})
	assert.Empty(t, view.Refusal)
	assert.Equal(t, "Your next barricade is not ready yet", view.Objection, "even before the first has been played")

	third := arrive(netplay.Invitation{})
	third.await(func(view View) bool { return view.Status.Phase == netplay.Watching })
	assert.Equal(t, "You are only watching", third.ask(Input{Big: true}).Refusal)

	again := arrive(<-blue.tickets)
	blue.await(titled("You are playing in another window"))
	again.await(isPlaying)
	again.leave()
	red.await(titled("The blue player has left"))
	blue.ask(Input{Play: true})
	red.await(isPlaying)

	require.NoError(t, relay.Close())
	blue.await(titled("The host has gone"))
}
