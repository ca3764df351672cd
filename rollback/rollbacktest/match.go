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
	// patience is how long, in simulated time, a match may go without confirming or comparing a tick.
	patience = time.Minute
)

// Match plays a session for each player, all linked to each other over a simulated network.
type Match[G rollback.Game] struct {
	// NewGame returns a game at tick 0. It is called for each player in turn.
	NewGame func() G
	Ticks   int
	Script  Script[G]
	// Config is that of every session, but for Local. Players is 2 by default.
	Config  rollback.Config
	Network Conditions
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

// Run plays until all have confirmed every tick and compared its hashes. If two disagree, it stops
// there, and the outcome comes with a *MismatchError.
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
	settled, waited := r.settled(), time.Duration(0)
	for settled < rollback.Tick(r.Ticks) {
		r.network.Advance(frameTime)
		if err := r.frame(); err != nil {
			return err
		}
		if now := r.settled(); now > settled {
			settled, waited = now, 0
		} else if waited += frameTime; waited > patience {
			return fmt.Errorf("rollbacktest: the match got no further than tick %d in %v", max(settled, 0), patience)
		}
	}
	return nil
}

// settled returns the last tick that all have confirmed and compared.
func (r *matchRun[G]) settled() rollback.Tick {
	settled := replay.MaxTick
	for _, n := range r.nodes {
		settled = min(settled, n.session.Confirmed())
		for _, link := range n.links {
			if link != nil {
				settled = min(settled, link.Agreed())
			}
		}
	}
	return settled
}

func (r *matchRun[G]) frame() error {
	for packet := range r.network.Arrivals() {
		link := r.nodes[packet.To].links[packet.From]
		if err := link.Receive(packet.Data); err != nil {
			return err
		}
		if desync, found := link.Desync(); found {
			return r.explain(r.nodes[min(packet.From, packet.To)], r.nodes[max(packet.From, packet.To)], desync.Tick)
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

// explain has both sides dump a bad tick into their recordings, and compares the dumps.
func (r *matchRun[G]) explain(a, b *node[G], tick rollback.Tick) error {
	mismatch := &MismatchError{Tick: tick, Between: fmt.Sprintf("players %d and %d", a.player, b.player)}
	var dumps [2][]byte
	for i, n := range []*node[G]{a, b} {
		var err error
		if dumps[i], err = n.session.AppendDump(nil, tick); errors.Is(err, rollback.ErrUnrepeatable) {
			mismatch.Between += fmt.Sprintf(" (player %d could not repeat it; a SnapshotInterval of 1 keeps the original)", n.player)
		} else if err != nil {
			return fmt.Errorf("rollbacktest: tick %d differs between %s: %w", tick, mismatch.Between, err)
		}
		if err := n.recorder.Dump(tick, dumps[i]); err != nil {
			return err
		}
	}
	mismatch.Fields = diffSnapshots(dumps[0], dumps[1])
	return mismatch
}
