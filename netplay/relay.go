package netplay

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/room"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

// RelayConfig sets up a relay. Its zero value works.
type RelayConfig struct {
	// Listen is a host and a UDP port. The default is a free port on loopback, which no other machine reaches.
	Listen string
	// Advertise is the host, or the host and port, that invitations carry. The default is where the
	// relay listens, so it is needed behind a router, and to listen on all interfaces.
	Advertise string
	// Identity is at least 32 secret random bytes, from which the certificate and the Key are made.
	// Keep it to keep them across restarts. Without it, both are new.
	Identity []byte
	// MaxRooms is 256 by default, and MaxSpectators 16 in each room. A negative MaxSpectators admits none.
	MaxRooms, MaxSpectators int
	// Silence is how long a member may say nothing, or a player hold the others up, before it is dropped.
	// The default is 5 s.
	Silence time.Duration
	// Log hears of rooms, members and desyncs, and never of a secret. The default is none.
	Log *slog.Logger
}

const (
	identitySize = 32
	sweepTime    = 100 * time.Millisecond
	// leastIdleTime lets QUIC's keep-alives, one a second, be lost a few times.
	leastIdleTime = 10 * time.Second
)

// Stats counts what a relay holds and has done.
type Stats struct {
	// Rooms and Members are those there now.
	Rooms, Members int
	// Matches counts those that have ended, and Desynced those of them in which the hash of
	// a player or the arbiter was wrong.
	Matches, Desynced int
}

// Relay passes turns among the members of its rooms, and compares their hashes. Goroutines may share it.
type Relay struct {
	config  RelayConfig
	key     Invitation
	address string
	closing context.Context
	close   func() error

	// mutex is never taken while a room's is held.
	mutex    sync.Mutex
	rooms    map[uint64]*lockedRoom
	lastRoom uint64
	stats    Stats
}

// lockedRoom lets a room's members take turns, while other rooms carry on.
type lockedRoom struct {
	sync.Mutex
	*room.Room
	number uint64
	closed bool
}

// Listen starts a relay.
func Listen(config RelayConfig) (*Relay, error) {
	if err := config.fillDefaults(); err != nil {
		return nil, err
	}
	derive := func(purpose string) [sha256.Size]byte {
		return sha256.Sum256(append([]byte(purpose), config.Identity...))
	}
	listener, err := transport.Listen(config.Listen, derive("certificate:"), max(2*config.Silence, leastIdleTime))
	if err != nil {
		return nil, fmt.Errorf("netplay: %w", err)
	}
	secret := derive("key:")
	key := Invitation{advertised(config.Advertise, listener.Address()), listener.Fingerprint, protocol.Secret(secret[:])}
	r := startRelay(config, key, listener)
	r.address = reachable(listener.Address())
	return r, nil
}

func (c *RelayConfig) fillDefaults() error {
	c.Listen = cmp.Or(c.Listen, "127.0.0.1:0")
	c.MaxRooms, c.MaxSpectators = cmp.Or(c.MaxRooms, 256), max(cmp.Or(c.MaxSpectators, 16), 0)
	c.Silence = cmp.Or(c.Silence, 5*time.Second)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Identity == nil {
		c.Identity = make([]byte, identitySize)
		_, _ = rand.Read(c.Identity) // It never fails.
	}
	host, _, err := net.SplitHostPort(c.Listen)
	switch {
	case err != nil:
		return invalid("the address to listen on, %q, is not HOST:PORT", c.Listen)
	case c.Advertise == "" && (host == "" || net.ParseIP(host).IsUnspecified()):
		return invalid("%q is every interface, so invitations need an address to advertise", c.Listen)
	case len(c.Identity) < identitySize:
		return invalid("the identity has %d bytes, and needs %d", len(c.Identity), identitySize)
	case c.Advertise != "":
		if _, err := ParseInvitation(Invitation{Address: advertised(c.Advertise, ":1")}.String()); err != nil {
			return invalid("the address to advertise, %q, is neither HOST nor HOST:PORT", c.Advertise)
		}
	}
	return cmp.Or(checkRange("the most rooms", c.MaxRooms, 1, 1<<20), checkRange("the silence", c.Silence, sweepTime, time.Hour))
}

func advertised(advertise, listening string) string {
	if _, _, err := net.SplitHostPort(advertise); err == nil || advertise == "" {
		return cmp.Or(advertise, listening)
	}
	_, port, _ := net.SplitHostPort(listening)
	return net.JoinHostPort(advertise, port)
}

func reachable(listening string) string {
	if host, port, _ := net.SplitHostPort(listening); net.ParseIP(host).IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return listening
}

func startRelay(config RelayConfig, key Invitation, listener transport.Server) *Relay {
	r := &Relay{config: config, key: key, rooms: map[uint64]*lockedRoom{}}
	var workers sync.WaitGroup
	var stop func()
	r.closing, stop = context.WithCancel(context.Background())
	workers.Go(func() { listener.Serve(r.closing, r.serve) })
	workers.Go(r.sweepRooms)
	r.close = sync.OnceValue(func() error {
		stop()
		workers.Wait()
		for _, held := range r.allRooms() {
			r.retire(held)
		}
		return listener.Close()
	})
	return r
}

// Address returns where this machine reaches the relay. A host behind a router puts it in its own copy
// of an invitation, since the advertised address may work only from outside.
func (r *Relay) Address() string { return r.address }

// Key returns the invitation with which Open makes rooms from another process. It enters none.
func (r *Relay) Key() Invitation { return r.key }

// Open makes a room. It closes when all have left its match, or after ten minutes with nobody in it.
func (r *Relay) Open(config RoomConfig) (Room, error) {
	if err := config.check(); err != nil {
		return Room{}, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.closing.Err() != nil {
		return Room{}, ended(protocol.Closed.Because("the relay has shut down"))
	}
	if len(r.rooms) >= r.config.MaxRooms {
		return Room{}, ended(protocol.Full.Because("the relay has its %d rooms", r.config.MaxRooms))
	}
	r.lastRoom++
	log := r.config.Log.With("room", r.lastRoom)
	opened := room.New(room.Config{
		Number: r.lastRoom, Header: config.Header, Players: config.Players, Arbiter: config.Arbiter,
		Spectators: r.config.MaxSpectators, Silence: r.config.Silence, Log: log,
	}, time.Now())
	r.rooms[r.lastRoom] = &lockedRoom{Room: opened, number: r.lastRoom}
	log.Info("room opened", "game", config.Header.Game, "players", config.Players, "arbiter", config.Arbiter)
	return config.room(r.key, opened.Secrets), nil
}

// Stats returns the counts so far.
func (r *Relay) Stats() Stats {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	stats := r.stats
	stats.Rooms = len(r.rooms)
	return stats
}

// Shutdown waits until every member has left or the context ends, and then closes the relay.
// A player who hosts calls it after leaving, so that the others can finish.
func (r *Relay) Shutdown(ctx context.Context) error {
	for r.Stats().Members > 0 && ctx.Err() == nil {
		time.Sleep(sweepTime / 10)
	}
	return r.Close()
}

// Close ends every match at once, and frees the socket.
func (r *Relay) Close() error { return r.close() }

func (r *Relay) allRooms() []*lockedRoom {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Collect(maps.Values(r.rooms))
}

func (r *Relay) sweepRooms() {
	ticker := time.NewTicker(sweepTime)
	defer ticker.Stop()
	for {
		select {
		case <-r.closing.Done():
			return
		case <-ticker.C:
		}
		for _, held := range r.allRooms() {
			held.with(func(now time.Time) {
				held.Sweep(now)
				held.closed = held.Over(now)
			})
			if held.closed {
				r.retire(held)
			}
		}
	}
}

func (r *Relay) retire(held *lockedRoom) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	held.Lock()
	defer held.Unlock()
	delete(r.rooms, held.number)
	if !held.Began() {
		r.config.Log.Info("room closed unused", "room", held.number)
		return
	}
	if r.stats.Matches++; held.Desynced() {
		r.stats.Desynced++
	}
	share := fmt.Sprintf("%.1f%%", 100*float64(r.stats.Desynced)/float64(r.stats.Matches))
	r.config.Log.Info("match ended", "room", held.number, "ticks", int64(held.Ticks()), "desynced", held.Desynced(), "matches", r.stats.Matches, "desynced_share", share)
}

func (l *lockedRoom) with(use func(now time.Time)) {
	l.Lock()
	defer l.Unlock()
	use(time.Now())
}
