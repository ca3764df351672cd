package netplay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/room"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

const sweepTime = 100 * time.Millisecond

// RelayStats counts what a relay holds and has done.
type RelayStats struct {
	// Rooms and Members are those there now.
	Rooms, Members int
	// Matches counts those that have ended, and Desynced those of them in which the hash of
	// a player or the arbiter was wrong.
	Matches, Desynced int
}

// Relay passes turns among the members of its rooms, and compares their hashes. Goroutines may share it.
type Relay struct {
	config              RelayConfig
	key                 Invitation
	address, webAddress string
	closing             context.Context
	close               func() error

	// mutex is never taken while a room's is held.
	mutex    sync.Mutex
	rooms    map[uint64]*lockedRoom
	lastRoom uint64
	stats    RelayStats
}

// lockedRoom lets a room's members take turns, while other rooms carry on.
type lockedRoom struct {
	sync.Mutex
	*room.Room
	number uint64
	closed bool
}

// Listen starts a relay. In a browser it fails.
func Listen(config RelayConfig) (*Relay, error) {
	if err := config.fillDefaults(); err != nil {
		return nil, err
	}
	relay, err := listen(config)
	if err != nil {
		return nil, fmt.Errorf("netplay: %w", err)
	}
	return relay, nil
}

func startRelay(config RelayConfig, key Invitation, servers ...transport.Server) *Relay {
	r := &Relay{config: config, key: key, rooms: map[uint64]*lockedRoom{}}
	var workers sync.WaitGroup
	var stop func()
	r.closing, stop = context.WithCancel(context.Background())
	for _, server := range servers {
		workers.Go(func() { server.Serve(r.closing, r.serve) })
	}
	workers.Go(r.sweepRooms)
	r.close = sync.OnceValue(func() (err error) {
		stop()
		workers.Wait()
		for _, held := range r.allRooms() {
			r.retire(held)
		}
		for _, server := range servers {
			err = errors.Join(err, server.Close())
		}
		return err
	})
	return r
}

// Address returns where this machine reaches the relay. A host behind a router puts it in its own copy
// of an invitation, since the advertised address may work only from outside.
func (r *Relay) Address() string { return r.address }

// WebAddress returns the URL at which players reach the relay's WebSocket, or nothing if it has none.
// With that as its Address, an invitation is one for a browser.
func (r *Relay) WebAddress() string { return r.webAddress }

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
		Spectators: r.config.MaxSpectators, Silence: r.config.Silence, StallShare: r.config.StallShare, Log: log,
	}, time.Now())
	r.rooms[r.lastRoom] = &lockedRoom{Room: opened, number: r.lastRoom}
	log.Info("room opened", "game", config.Header.Game, "players", config.Players, "arbiter", config.Arbiter)
	return config.room(r.key, opened.Secrets), nil
}

// Stats returns the counts so far.
func (r *Relay) Stats() RelayStats {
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

// Close ends every match at once, and frees the sockets.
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
