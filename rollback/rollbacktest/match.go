package rollbacktest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

const (
	defaultTickRate = 30
	// patience is how long, in simulated time, a match may go without confirming a tick.
	patience = time.Minute
)

// Match plays a session for each player, all linked to each other over a simulated network.
type Match[G rollback.Game] struct {
	// NewGame returns a game at tick 0. It is called for each player in turn.
	NewGame func() G
	Ticks   int
	Script  Script[G]
	// Config is that of every session, but for Local. Players is 2 by default, and History is
	// raised to what a mismatch needs.
	Config  rollback.Config
	Network Impairment
	// Header is that of the recordings. Its TickRate, 30 by default, sets how fast time passes.
	Header replay.Header
}

// Outcome is how a match went.
type Outcome[G rollback.Game] struct {
	Peers   []Peer[G]
	Traffic Traffic
}

// Peer is one player's side of a match.
type Peer[G rollback.Game] struct {
	Game  G
	Stats rollback.Stats
	// Recording is for replay.Parse, or to be saved for navviz. After a mismatch it has a dump of the tick.
	Recording []byte
}

// Run plays until all have confirmed every tick with the same hash. At the first on which any two
// disagree it stops, and the outcome comes with a *MismatchError.
func (m Match[G]) Run() (Outcome[G], error) {
	m.Config.Players, m.Header.TickRate = cmp.Or(m.Config.Players, defaultPlayers), cmp.Or(m.Header.TickRate, defaultTickRate)
	if err := checkPlan(m.NewGame != nil, m.Ticks, m.Config.Players); err != nil {
		return Outcome[G]{}, err
	}
	network, err := NewNetwork(m.Network)
	if err != nil {
		return Outcome[G]{}, err
	}
	run := matchRun[G]{Match: m, network: network}
	for player := range rollback.Player(m.Config.Players) {
		if err := run.seat(player); err != nil {
			return Outcome[G]{}, err
		}
	}
	err = run.play()
	outcome := Outcome[G]{Traffic: network.Traffic()}
	for _, n := range run.nodes {
		err = cmp.Or(err, n.recorder.Close())
		outcome.Peers = append(outcome.Peers, Peer[G]{n.game, n.session.Stats(), n.recording.Bytes()})
	}
	return outcome, err
}

type matchRun[G rollback.Game] struct {
	Match[G]
	network *Network
	nodes   []*node[G]
	packet  []byte
}

type node[G rollback.Game] struct {
	player  rollback.Player
	game    G
	session *rollback.Session
	// links is by player, and nil for the node's own.
	links     []*rollback.Link
	scripted  rollback.Tick
	resting   bool
	recording bytes.Buffer
	recorder  *replay.Writer
	err       error
}

func (r *matchRun[G]) seat(player rollback.Player) (err error) {
	n := &node[G]{player: player, game: r.NewGame(), links: make([]*rollback.Link, r.Config.Players)}
	if n.recorder, err = replay.NewWriter(&n.recording, r.Header); err != nil {
		return err
	}
	config := r.Config
	config.Local = rollback.PlayersOf(player)
	if config.History >= 0 {
		// When the last peer confirms a tick, none has confirmed more than a window and a delay beyond it.
		config.History = max(config.History, config.Window+config.Delay+2)
	}
	config.OnConfirm = func(frame rollback.Frame) {
		if n.err = cmp.Or(n.err, n.recorder.Record(frame)); r.Config.OnConfirm != nil {
			r.Config.OnConfirm(frame)
		}
	}
	if n.session, err = rollback.New(n.game, config); err != nil {
		return err
	}
	for other := range rollback.Player(r.Config.Players) {
		if other != player {
			n.links[other] = n.session.NewLink(rollback.PlayersOf(other))
		}
	}
	r.nodes = append(r.nodes, n)
	return nil
}

func (r *matchRun[G]) play() error {
	frameTime := max(time.Second/time.Duration(r.Header.TickRate), 1)
	next, waited := r.confirmed(), time.Duration(0)
	for {
		for ; next <= r.confirmed(); next, waited = next+1, 0 {
			if err := r.compare(next); err != nil {
				return err
			}
		}
		if next > rollback.Tick(r.Ticks) {
			return nil
		}
		if waited += frameTime; waited > patience {
			return fmt.Errorf("rollbacktest: the match got no further than tick %d in %v", next-1, patience)
		}
		r.network.Advance(frameTime)
		if err := r.frame(); err != nil {
			return err
		}
	}
}

// confirmed returns the last tick that all have confirmed.
func (r *matchRun[G]) confirmed() rollback.Tick {
	confirmed := replay.MaxTick
	for _, n := range r.nodes {
		confirmed = min(confirmed, n.session.Confirmed())
	}
	return confirmed
}

func (r *matchRun[G]) frame() error {
	for packet := range r.network.Arrivals() {
		if err := r.nodes[packet.To].links[packet.From].Receive(packet.Data); err != nil {
			return err
		}
	}
	for _, n := range r.nodes {
		if err := r.advance(n); err != nil {
			return err
		}
		for to, link := range n.links {
			if link != nil {
				r.packet = link.AppendPacket(r.packet[:0])
				r.network.Send(Packet{int(n.player), to, r.packet})
			}
		}
	}
	return nil
}

func (r *matchRun[G]) advance(n *node[G]) error {
	due, next := 1, n.session.Tick()+1
	if n.resting || next > rollback.Tick(r.Ticks) {
		due = 0
	} else if r.Script != nil && n.scripted < next {
		n.scripted = next
		r.Script(n.game, n.player, next, func(command []byte) { n.err = cmp.Or(n.err, n.session.Submit(n.player, command)) })
	}
	progress, err := n.session.Advance(due)
	n.resting = progress.SlowDown
	return cmp.Or(err, n.err)
}

// compare looks into the sessions, since their links hear of mismatches late and in any order.
func (r *matchRun[G]) compare(tick rollback.Tick) error {
	want, _ := r.nodes[0].session.Hash(tick)
	for _, n := range r.nodes[1:] {
		if got, _ := n.session.Hash(tick); got != want {
			return r.explain(tick, n.player)
		}
	}
	return nil
}

// explain has everyone dump a bad tick into their recordings, and holds one's dump against player 0's.
func (r *matchRun[G]) explain(tick rollback.Tick, odd rollback.Player) error {
	between := fmt.Sprintf("players 0 and %d", odd)
	dumps, repeated := make([][]byte, len(r.nodes)), true
	for i, n := range r.nodes {
		var err error
		if dumps[i], err = n.session.AppendDump(nil, tick); errors.Is(err, rollback.ErrUnrepeatable) {
			repeated = false
		} else if err != nil {
			return fmt.Errorf("rollbacktest: tick %d differs between %s: %w", tick, between, err)
		}
		if err := n.recorder.Dump(tick, dumps[i]); err != nil {
			return err
		}
	}
	if !repeated {
		between += " (and came out otherwise when played again for the dump; a SnapshotInterval of 1 keeps the original)"
	}
	return &MismatchError{Tick: tick, Between: between, Fields: diffSnapshots(dumps[0], dumps[odd])}
}
