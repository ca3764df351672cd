package netplay

import (
	"time"

	"github.com/fixnav/fixnav/rollback"
)

// Phase is how far a client has come.
type Phase uint8

const (
	// Waiting is before the match has all its players, or before a late joiner has its snapshot.
	Waiting Phase = iota
	// CatchingUp is a returning player, who watches until it has reached the present.
	CatchingUp
	// Playing is the only phase that takes commands.
	Playing
	// Watching is a spectator or an arbiter.
	Watching
	// Ended is after Update has failed, or Close was called.
	Ended
)

// String returns the phase in lower case.
func (p Phase) String() string {
	names := [...]string{"waiting", "catching up", "playing", "watching", "ended"}
	if int(p) >= len(names) {
		return "unknown"
	}
	return names[p]
}

// Status is what a game needs to draw a frame, and an overlay.
type Status struct {
	Phase Phase
	// Tick is where the game is. Confirmed is the last tick that is final, and Agreed the last
	// whose hash the relay has found right. Each is −1 until there is one. If this client is cut off,
	// the others may not get its turns after Agreed, so take the result of a match from no later tick.
	Tick, Confirmed, Agreed rollback.Tick
	// Blend, from 0 to 1, is how much of the next tick's time had passed at the last Update.
	// Draw that far from the tick before to this one.
	Blend float64
	// RoundTrip is to the relay, and Delay the input delay in ticks that follows from it.
	RoundTrip time.Duration
	Delay     int
	// Desyncs counts the mismatches that the relay has announced, whoever's they were.
	Desyncs int
	rollback.Stats
}

// Desync is the first tick on which somebody's hash was not the others'.
type Desync struct {
	Tick rollback.Tick
	// Outvoted is the players who were wrong. It is empty if a spectator or the arbiter was, or on a tie.
	Outvoted rollback.Players
	// Ours says that this client was wrong. It is resynchronised the first time, and removed the second.
	Ours bool
	// Tied says that no hash had the most votes, which ends the match.
	Tied bool
	// Dump is this client's snapshot of the tick, for state.Diff, or nil if it has none.
	Dump []byte
}

// Status returns how things stand.
func (c *Client) Status() Status {
	status := Status{Phase: c.phase, Tick: -1, Confirmed: -1, Agreed: c.agreed, Blend: c.clock.blend(), Delay: c.delay.ticks, Desyncs: c.desyncs}
	status.RoundTrip, _ = c.link.RoundTrip()
	if c.session != nil {
		status.Tick, status.Confirmed, status.Stats = c.session.Tick(), c.session.Confirmed(), c.session.Stats()
	}
	return status
}
