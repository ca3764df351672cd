package room

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

const tickTime = time.Second / 30

var (
	header   = replay.Header{TickRate: 30}
	snapshot = []byte("state")
)

// match is a room on a clock of its own.
type match struct {
	*Room
	now     time.Time
	puppets []*puppet
}

// puppet is a member that says what a test tells it to.
type puppet struct {
	match    *match
	member   *Member
	in, out  protocol.Tape
	last     protocol.Packet
	messages []protocol.Message
	why      *protocol.Refusal

	turn, nextHash rollback.Tick
	// stray is added to its hashes.
	stray uint64
	// commands are in each of its turns.
	commands rollback.Commands

	// clogged takes no datagram. packets and bytes count what it did take, of the room's tape.
	reliable, clogged bool
	packets           int
	bytes, streamed   int64
	slowness          time.Duration
}

func newMatch(players, seated int) *match {
	m := &match{now: time.Unix(1e9, 0)}
	m.Room = New(Config{Header: header, Players: players, Spectators: 2, Silence: 5 * time.Second, StallShare: 0.2, Log: slog.New(slog.DiscardHandler)}, m.now)
	for range seated {
		m.enter(m.Secrets.Guests, false)
	}
	return m
}

func (m *match) enter(secret protocol.Secret, spectator bool) *puppet {
	p := &puppet{match: m}
	if p.member, p.why = m.Enter(p, &protocol.Hello{Secret: secret, Header: header, Spectator: spectator}, m.now); p.why == nil {
		m.puppets = append(m.puppets, p)
	}
	return p
}

// play lets ticks pass, in each of which the given puppets behave.
func (m *match) play(ticks int, puppets ...*puppet) {
	for range ticks {
		m.now = m.now.Add(tickTime)
		m.Sweep(m.now)
		for _, p := range puppets {
			p.behave()
		}
	}
}

func (p *puppet) Post(message protocol.Message) { p.messages = append(p.messages, message) }
func (p *puppet) Dismiss(why *protocol.Refusal) { p.why = why }
func (p *puppet) ticket() protocol.Secret       { return p.messages[0].(*protocol.Welcome).Ticket }
func (p *puppet) tell(message protocol.Message) { p.match.Handle(p.member, message, p.match.now) }
func (p *puppet) lastMessage() protocol.Message { return p.messages[len(p.messages)-1] }

func (p *puppet) Reliable() bool          { return p.reliable }
func (p *puppet) Streamed() int64         { return p.streamed }
func (p *puppet) Slowness() time.Duration { return p.slowness }

func (p *puppet) Send(datagram []byte) bool {
	if p.clogged {
		return false
	}
	p.last, _ = protocol.ParsePacket(datagram)
	p.in.Merge(p.last)
	p.packets, p.bytes = p.packets+1, p.bytes+int64(len(p.last.Data))
	return true
}

func (p *puppet) say(entries ...protocol.Entry) {
	for _, entry := range entries {
		p.out.Write(entry)
	}
	p.out.Forget(min(p.member.inbox.End(), p.out.End()))
	protocol.Packet{Ack: p.in.End(), Offset: p.out.Start()}.Burst(&p.out, func(datagram []byte) bool {
		p.match.Receive(p.member, datagram, p.match.now)
		return true
	})
}

func (p *puppet) nextTurn() protocol.Entry {
	p.turn++
	return protocol.Entry{Player: p.member.seat, Tick: p.turn, Commands: p.commands}
}

func (p *puppet) behave() {
	for ; p.nextHash <= p.last.Complete; p.nextHash++ {
		p.out.Write(protocol.Entry{Kind: protocol.Hashed, Tick: p.nextHash, Hash: uint64(p.nextHash) + p.stray})
	}
	if p.turn < p.last.Complete+10 {
		p.out.Write(p.nextTurn())
	}
	p.say()
}

func TestEachOffenceDismissesOnlyTheOffender(t *testing.T) {
	large := rollback.Commands{}.Append(make([]byte, protocol.MaxTurn-2))
	turns := func(count int, commands rollback.Commands) func(*puppet) {
		return func(p *puppet) {
			for range count {
				entry := p.nextTurn()
				entry.Commands = commands
				p.out.Write(entry)
			}
			for p.why == nil && p.member.inbox.End() < p.out.End() {
				p.match.now = p.match.now.Add(tickTime)
				p.say()
			}
		}
	}
	say := func(entry protocol.Entry) func(*puppet) { return func(p *puppet) { p.say(entry) } }
	tell := func(message protocol.Message) func(*puppet) { return func(p *puppet) { p.tell(message) } }
	for want, offend := range map[string]func(*puppet){
		"a turn for seat 0":        say(protocol.Entry{Player: 0, Tick: 11}),
		"a turn for seat 2":        say(protocol.Entry{Kind: protocol.Absent, Player: 2, Tick: 11}),
		"tick 10 after that of 10": say(protocol.Entry{Player: 2, Tick: 10}),
		"tick 12 after that of 10": say(protocol.Entry{Player: 2, Tick: 12}),
		"neither a turn nor":       say(protocol.Entry{Player: 2, Tick: 11, Commands: rollback.Commands{9}}),
		"a hash of tick 11":        say(protocol.Entry{Kind: protocol.Hashed, Tick: 11}),
		"the hash of tick 3 in":    say(protocol.Entry{Kind: protocol.Hashed, Tick: 3}),
		"a restart without":        say(protocol.Entry{Kind: protocol.Restarted, Tick: 3}),
		"nobody asked for":         tell(&protocol.Offer{}),
		"a rejection without":      tell(&protocol.Reject{}),
		"no seat to return to":     tell(&protocol.Ready{}),
		"unexpected":               tell(&protocol.Mismatch{}),
		"far ahead of its time": func(p *puppet) {
			p.say(protocol.Entry{Kind: protocol.Hashed, Tick: 10, Hash: 10})
			turns(2*protocol.Reach, nil)(p)
		},
		"bytes of commands a tick": turns(2, large),
		"never sent":               func(p *puppet) { p.in = protocol.TapeAt(1 << 20); p.say() },
		"packets a tick": func(p *puppet) {
			for range 31 * PacketsPerTick {
				p.say()
			}
		},
		"no hash of tick": func(p *puppet) {
			for range 2 * protocol.Reach {
				p.say(p.nextTurn())
				p.match.play(1, p.match.puppets[:2]...)
			}
		},
		"held the match up": func(p *puppet) {
			for range 10 {
				for range 60 {
					p.say()
					p.match.play(1, p.match.puppets[:2]...)
				}
				p.behave()
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			m := newMatch(3, 3)
			m.play(10, m.puppets...)
			offend(m.puppets[2])
			require.NotNil(t, m.puppets[2].why)
			assert.Contains(t, m.puppets[2].why.Detail, want)
			before := m.Ticks()
			m.play(600, m.puppets[:2]...)
			for _, honest := range m.puppets[:2] {
				assert.Nil(t, honest.why)
				assert.Greater(t, honest.last.Unchecked, before+590)
			}
		})
	}
}

func TestAPauseOfTheRelayDropsNobody(t *testing.T) {
	m := newMatch(2, 2)
	m.play(10, m.puppets...)
	m.now = m.now.Add(time.Minute)
	m.play(10, m.puppets...)
	assert.Len(t, m.members, 2)
}

func TestVotes(t *testing.T) {
	const ok, odd, tied = protocol.Unaffected, protocol.Resynchronised, protocol.Undecided
	for _, test := range []struct {
		strays []uint64
		want   []protocol.Fate
	}{
		{[]uint64{0, 1, 0}, []protocol.Fate{ok, odd, ok}},
		{[]uint64{1, 2, 0, 0}, []protocol.Fate{odd, odd, ok, ok}},
		{[]uint64{1, 1, 0, 0, 0}, []protocol.Fate{odd, odd, ok, ok, ok}},
		{[]uint64{0, 1, 0, 1}, []protocol.Fate{tied, tied, tied, tied}},
		{[]uint64{0, 1, 2}, []protocol.Fate{tied, tied, tied}},
	} {
		m := newMatch(len(test.strays), len(test.strays))
		for i, p := range m.puppets {
			p.stray = test.strays[i]
		}
		m.play(1, m.puppets...)
		for i, p := range m.puppets {
			require.IsType(t, &protocol.Mismatch{}, p.messages[2], "%v", test.strays)
			assert.Equal(t, test.want[i], p.messages[2].(*protocol.Mismatch).Fate, "%v, player %d", test.strays, i)
		}
	}
}

func TestACheckpointNeedsTheTrueHash(t *testing.T) {
	m := newMatch(3, 3)
	players := m.puppets
	m.play(20, players...)
	late := m.enter(m.Secrets.Guests, true)
	require.IsType(t, &protocol.Ask{}, players[0].lastMessage())
	players[0].tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: 15, Hash: 666}})
	m.play(10, players...)
	require.IsType(t, &protocol.Ask{}, players[1].lastMessage(), "the next is asked")
	m.play(160, players...)
	require.IsType(t, &protocol.Ask{}, players[2].lastMessage(), "one that does not answer is passed over")
	require.Len(t, late.messages, 1)
	players[2].tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: 150, Hash: 150, Present: 0xff}})
	assert.Equal(t, rollback.Checkpoint{Snapshot: snapshot, Tick: 150, Hash: 150, Present: 7}, late.lastMessage().(*protocol.Resume).Checkpoint)
}

func TestAnOfferMayOvertakeItsTurnsButNotForGood(t *testing.T) {
	m := newMatch(2, 2)
	players := m.puppets
	m.play(20, players...)
	late := m.enter(m.Secrets.Guests, true)
	players[0].tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: 1 << 20}})
	m.play(160, players...)
	require.True(t, players[1].member.OwesOffer(), "the next is asked")
	early := m.Ticks() + 3
	players[1].tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: early, Hash: uint64(early)}})
	m.play(10, players...)
	assert.Nil(t, players[1].why)
	assert.IsType(t, &protocol.Resume{}, late.lastMessage())
}

func TestAnOutvotedPlayerGetsNoCheckpointFromBeforeItsBadTick(t *testing.T) {
	m := newMatch(3, 3)
	donor, odd := m.puppets[0], m.puppets[2]
	m.play(20, m.puppets...)
	odd.stray = 1
	m.play(10, m.puppets...)
	badTick := odd.lastMessage().(*protocol.Mismatch).Tick
	donor.tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: badTick - 1, Hash: uint64(badTick - 1)}})
	require.IsType(t, &protocol.Mismatch{}, odd.lastMessage())
	require.True(t, donor.member.OwesOffer())
	donor.tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: badTick, Hash: uint64(badTick)}})
	assert.IsType(t, &protocol.Resume{}, odd.lastMessage())
}

func TestSpectatorsWhoKeepDivergingSoonCostThePlayersLittle(t *testing.T) {
	m := newMatch(2, 2)
	players := m.puppets[:2:2]
	for range 60 {
		m.play(30, players...)
		spectator := m.enter(m.Secrets.Guests, true)
		for _, p := range players {
			if p.member.OwesOffer() {
				p.tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: m.Ticks() - 5, Hash: uint64(m.Ticks() - 5)}})
			}
		}
		if spectator.member.standing == restoring {
			spectator.say(protocol.Entry{Kind: protocol.Restarted, Tick: m.Ticks() - 5, Hash: 666})
		}
		m.Leave(spectator.member, protocol.Closed.Because("left"), m.now)
	}
	counts := map[string]int{}
	for _, message := range slices.Concat(players[0].messages, players[1].messages) {
		counts[fmt.Sprintf("%T", message)]++
	}
	assert.Equal(t, 2*mostAlarms, counts["*protocol.Mismatch"])
	assert.LessOrEqual(t, counts["*protocol.Ask"], askBurst+int(60*asksPerSecond))
	assert.False(t, m.Desynced())
}

func TestALobbyFreesSeatsAndExpires(t *testing.T) {
	m := newMatch(3, 2)
	leaver := m.puppets[0]
	m.Leave(leaver.member, protocol.Closed.Because("left"), m.now)
	successor := m.enter(m.Secrets.Guests, false)
	assert.Equal(t, leaver.member.seat, successor.member.seat)
	assert.ErrorIs(t, m.enter(leaver.ticket(), false).why, protocol.NotInvited)
	assert.ErrorIs(t, m.enter(m.Secrets.Arbiter, false).why, protocol.NotInvited)

	m.play(600)
	for _, p := range m.puppets[1:] {
		require.Nil(t, p.why, "a lobby may be silent")
		m.Leave(p.member, protocol.Closed.Because("left"), m.now)
	}
	assert.False(t, m.Over(m.now.Add(LobbyTime)))
	assert.True(t, m.Over(m.now.Add(LobbyTime+time.Second)))
}

func TestALongMatchKeepsABoundedPast(t *testing.T) {
	m := newMatch(2, 2)
	const backlog = 90*30 + spareBacklog
	m.play(3*backlog, m.puppets...)
	assert.Len(t, m.log.marks, backlog)
	assert.Len(t, m.verdict.recent, backlog)
	assert.LessOrEqual(t, m.log.tape.End()-m.log.tape.Start(), int64(2*4*backlog))
}

// FuzzRoom lets one of four players send anything, as entries or as raw bytes, and come back with its ticket.
func FuzzRoom(f *testing.F) {
	f.Add([]byte{0, 0, 0, 1, 2, 0, 5, 0, 0, 3, 9, 0, 3, 1, 9})
	f.Add([]byte{0, 0, 0, 6, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 1, 3, 0, 3, 0, 200, 0, 0, 0, 4, 1, 2})
	f.Fuzz(func(t *testing.T, script []byte) {
		m := newMatch(4, 4)
		honest, rogue := m.puppets[1:], m.puppets[0]
		for ; len(script) >= 3; script = script[3:] {
			kind, tick := script[1], max(m.Ticks()+rollback.Tick(int8(script[2])), 0)
			switch script[0] % 8 {
			case 0:
				m.play(1+int(kind%4), append(honest[:3:3], rogue)...)
			case 1:
				rogue.say(protocol.Entry{Kind: protocol.EntryKind(kind % 4), Player: rollback.Player(kind / 32), Tick: tick, Hash: uint64(tick)})
			case 2:
				m.Receive(rogue.member, script[1:min(int(kind)+1, len(script))], m.now)
			case 3:
				offer := &protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: tick, Hash: uint64(tick)}}
				rogue.tell([]protocol.Message{&protocol.Ready{Grace: script[2] / 2}, &protocol.Reject{}, offer}[kind%3])
			case 4:
				m.enter(m.Secrets.Guests, true)
			case 5:
				rogue.stray++
			case 6:
				if again := m.enter(rogue.ticket(), false); again.why == nil {
					rogue = again
				}
			case 7:
				for _, p := range honest {
					if p.member.OwesOffer() {
						p.tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: m.Ticks(), Hash: uint64(m.Ticks())}})
					}
				}
			}
		}
		before := m.Ticks()
		m.play(400, honest...)
		for _, p := range honest {
			require.Nil(t, p.why)
			require.Greater(t, p.last.Unchecked, before+100)
		}
	})
}
