// Package room is the relay's logic for one match: who sits where, everybody's turns in one order,
// and the vote on hashes. It knows nothing of the game, does no I/O, and is told the time.
// Only one goroutine may use a room at a time.
package room

import (
	"log/slog"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// Peer is the way to a member. None of its methods may block, or call the room.
type Peer interface {
	// Send reports whether it took the datagram, which may then still be lost unless the peer is Reliable.
	Send(datagram []byte) bool
	Reliable() bool
	// Post delivers messages in order.
	Post(protocol.Message)
	// Dismiss ends the connection.
	Dismiss(*protocol.Refusal)
	// Streamed counts the bytes of messages that have gone either way, even of one that is not whole yet.
	Streamed() int64
	// Slowness is in proportion to the time that a large message would take.
	Slowness() time.Duration
}

// Config describes a room.
type Config struct {
	Number     uint64
	Header     replay.Header
	Players    int
	Arbiter    bool
	Spectators int
	// Silence is how long a member may say nothing, or a player hold the others up.
	Silence time.Duration
	// StallShare is the share of the match's time that one player may cost, in the long run. For zero see FreezeShare.
	StallShare float64
	Log        *slog.Logger
}

// Room is one match, from its first guest to its last.
type Room struct {
	// Secrets admit a guest, who takes a free seat or watches, and the arbiter.
	Secrets protocol.Opened

	config   Config
	tickTime time.Duration
	maxLag   rollback.Tick
	members  []*Member
	seats    []seat
	// entries are those of spectators, and asks are for checkpoints.
	entries, asks *rate.Limiter

	// began is zero until every seat is taken.
	began, swept, charged, occupied time.Time
	// void says that a vote was tied, so that there is no true state any more.
	void, desynced bool
	// alarms counts the mismatches that were only spectators'.
	alarms int

	log     turnLog
	verdict verdicts
	errand  errand
}

// seat outlasts the connections of its player.
type seat struct {
	holder *Member
	ticket protocol.Secret
	// debt is the time that its player has cost the others, less its share. See chargeLaggards.
	// awaited is what its next turn has added to that.
	debt, awaited time.Duration
	record
}

// New returns an empty room.
func New(config Config, now time.Time) *Room {
	maxLag := protocol.MaxLag(config.Header.TickRate)
	r := &Room{
		Secrets: protocol.Opened{Guests: protocol.NewSecret(config.Number), Arbiter: protocol.NewSecret(config.Number)},
		config:  config, tickTime: time.Second / time.Duration(config.Header.TickRate), seats: make([]seat, config.Players),
		entries: rate.NewLimiter(entriesPerSecond, entryBurst+config.Spectators), asks: rate.NewLimiter(asksPerSecond, askBurst),
		swept: now, occupied: now, maxLag: maxLag,
		log: newTurnLog(config.Players, maxLag+spareBacklog), verdict: verdicts{backlog: maxLag + spareBacklog},
	}
	for i := range r.seats {
		r.seats[i].ticket = protocol.NewSecret(config.Number)
	}
	return r
}

// Began reports whether the match has begun.
func (r *Room) Began() bool { return !r.began.IsZero() }

// Desynced reports whether any hash of a player or the arbiter has differed.
func (r *Room) Desynced() bool { return r.desynced }

// Ticks returns the number of ticks that all have played.
func (r *Room) Ticks() rollback.Tick { return r.log.complete }

// Over reports whether the room has no further use: all have left its match, or nobody came.
func (r *Room) Over(now time.Time) bool {
	return len(r.members) == 0 && (r.Began() || now.Sub(r.occupied) > LobbyTime)
}

func (r *Room) count(role protocol.Role) (n int) {
	for _, m := range r.members {
		if m.role == role {
			n++
		}
	}
	return n
}

func (r *Room) isFull() bool {
	return r.count(protocol.Player) == len(r.seats) && (!r.config.Arbiter || r.count(protocol.Arbiter) > 0)
}

func (r *Room) begin(now time.Time) {
	r.began, r.charged = now, now
	for _, m := range r.members {
		m.standing, m.playing, m.started, m.heard = inStep, m.role == protocol.Player, true, now
		m.peer.Post(&protocol.Begin{})
	}
	r.config.Log.Info("match began", "players", len(r.seats))
}

// Leave removes a member whose connection has ended, or is to end, for a reason.
func (r *Room) Leave(m *Member, why *protocol.Refusal, now time.Time) {
	r.dismiss(m, why)
	r.settle(now)
}

// dismiss never changes a slice of members that a caller is ranging over.
func (r *Room) dismiss(m *Member, why *protocol.Refusal) {
	if m.gone {
		return
	}
	m.gone, m.playing = true, false
	r.members = slices.DeleteFunc(slices.Clone(r.members), func(other *Member) bool { return other == m })
	if m.role == protocol.Player {
		r.seats[m.seat].holder = nil
	}
	r.config.Log.Info("left", "member", m, "why", why)
	m.peer.Dismiss(why)
}

// settle draws the consequences of whatever has changed, and tells the members.
func (r *Room) settle(now time.Time) {
	if !r.Began() {
		return
	}
	r.chargeLaggards(now)
	r.judge(now)
	r.fetchCheckpoint(now)
	r.fillEmptySeats()
	for _, m := range r.members {
		r.reseat(m)
	}
	for _, m := range r.members {
		if r.isDue(m, now) {
			r.send(m, now)
		}
	}
}
