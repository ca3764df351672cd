package room

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

func TestAMemberGetsOnePacketATickHoweverManyCommandsThereAre(t *testing.T) {
	m := newMatch(8, 8)
	for _, p := range m.puppets {
		p.commands = rollback.Commands{}.Append([]byte("go"))
	}
	m.play(10, m.puppets...)
	before := m.puppets[0].packets
	m.play(100, m.puppets...)
	assert.Equal(t, 100, m.puppets[0].packets-before)
}

func TestAReliablePeerGetsEachTurnOnceEvenAfterItWasClogged(t *testing.T) {
	m := newMatch(2, 2)
	p := m.puppets[0]
	p.reliable = true
	for _, p.clogged = range []bool{false, true, false} {
		m.play(30, m.puppets...)
	}
	assert.GreaterOrEqual(t, p.in.End(), m.log.after(m.Ticks()))
	assert.Equal(t, p.in.End(), p.bytes)
}

func TestAStalledMatchStillWakesEveryMember(t *testing.T) {
	m := newMatch(2, 2)
	m.play(10, m.puppets...)
	before := m.puppets[0].packets
	m.play(30)
	assert.Equal(t, 15, m.puppets[0].packets-before)
}

func TestASlowReaderCannotMakeARoomKeepMore(t *testing.T) {
	for want, test := range map[string]struct {
		bytesPerSecond int64
		lasts          time.Duration
	}{"made no progress": {0, protocol.TransferPause}, "took more than": {1, protocol.LongestTransfer}} {
		m := newMatch(1, 1)
		player := m.puppets[0]
		m.play(10, player)
		slow, began := m.enter(m.Secrets.Guests, true), m.now
		player.tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: 5, Hash: 5}})
		for slow.why == nil {
			require.Zero(t, m.log.forgotten, "the turns after the checkpoint are kept")
			slow.streamed += test.bytesPerSecond
			m.play(30, player)
		}
		assert.Contains(t, slow.why.Detail, want)
		assert.InDelta(t, (test.lasts + m.config.Silence).Seconds(), m.now.Sub(began).Seconds(), 2)
		m.play(2, player)
		assert.LessOrEqual(t, len(m.log.marks), int(m.maxLag+spareBacklog))
	}
}

func TestNoOtherDonorIsAskedWhileAnUploadMakesProgress(t *testing.T) {
	m := newMatch(2, 2)
	players := m.puppets
	players[0].slowness = time.Second
	m.play(10, players...)
	m.enter(m.Secrets.Guests, true)
	require.True(t, players[1].member.OwesOffer())
	for _, asked := range []bool{false, true} {
		for range 50 {
			players[1].streamed++
			m.play(30, players...)
		}
		assert.Equal(t, asked, players[0].member.OwesOffer(), "but not for good")
	}
}

func TestOneDonorCannotPassAStateOffAsTooLarge(t *testing.T) {
	m := newMatch(2, 2)
	players := m.puppets
	m.play(10, players...)
	late := m.enter(m.Secrets.Guests, true)
	players[0].tell(&protocol.Offer{})
	players[1].tell(&protocol.Offer{Checkpoint: rollback.Checkpoint{Snapshot: snapshot, Tick: 5, Hash: 5}})
	assert.IsType(t, &protocol.Resume{}, late.lastMessage())
}

func TestNobodyIsBlamedWhenAllAreLate(t *testing.T) {
	m := newMatch(2, 2)
	for range 100 {
		m.play(30, m.puppets...)
		m.play(90)
	}
	assert.Len(t, m.members, 2)
}
