package netplay

import (
	"bytes"
	"net"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
	"github.com/fixnav/fixnav/rollback"
)

// routeless is a socket on loopback whose next sends fail.
type routeless struct {
	*net.UDPConn
	failures atomic.Int32
}

func (s *routeless) WriteTo(data []byte, to net.Addr) (int, error) {
	n, _, err := s.WriteMsgUDP(data, nil, to.(*net.UDPAddr))
	return n, err
}

func (s *routeless) WriteMsgUDP(data, control []byte, to *net.UDPAddr) (n, controlN int, err error) {
	if s.failures.Add(-1) >= 0 {
		return 0, 0, &net.OpError{Op: "write", Err: syscall.ENETUNREACH}
	}
	return s.UDPConn.WriteMsgUDP(data, control, to)
}

func TestAFailedSendIsALostPacket(t *testing.T) {
	t.Parallel()
	var sockets [2]routeless
	for i := range sockets {
		var err error
		sockets[i].UDPConn, err = net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		require.NoError(t, err)
	}
	config, room := RelayConfig{Silence: patience}, RoomConfig{Players: 1}
	require.NoError(t, config.fillDefaults())
	relay, err := listenOn(&sockets[0], config)
	require.NoError(t, err)
	room.Header.TickRate = 120
	table := newTable(t, relay, room, func(to Invitation, _ Impairment) (transport.Conn, error) {
		return transport.DialOn(t.Context(), &sockets[1], sockets[0].LocalAddr(), to.fingerprint)
	})
	player := table.seat(1)[0]
	for i := range sockets {
		table.agree(10, player)
		sockets[i].failures.Store(10)
		table.agree(30, player)
		table.until("failed sends", func() bool { return sockets[i].failures.Load() < 0 })
	}
	table.agree(10, player)
}

func TestAPathWithAnMTUOf1280CarriesTheLargestPackets(t *testing.T) {
	simulate(t, startQUIC, RelayConfig{}, 1, func(n *network) {
		vpn := line{delay: 10 * time.Millisecond, mtu: 1280}
		player := n.joinBy(vpn, usual)
		player.quiet = true
		n.ballast(50 << 10)
		n.agree(5, player)
		late := n.joinBy(vpn, Config{Spectator: true})
		n.agree(5, player, late)
		require.NoError(n, player.Submit(make([]byte, MaxTurnSize-2)))
		n.agree(30, player, late)
		assert.Len(n, n.commandsOf(late, 0), 1)
	})
}

// forgetful keeps few snapshots, for a game whose are large.
var forgetful = Config{Delay: 2, Window: 8, History: 1, SnapshotInterval: 8}

// ballast gives every guest the same bytes, which do not compress.
func (t *table) ballast(size int) {
	random, words := fixmath.NewRand(1), make([]uint64, size/8)
	for i := range words {
		words[i] = random.Uint64()
	}
	for _, g := range t.guests {
		g.game.ballast = words
	}
}

// tickRateUntil plays, and returns the ticks in a second that a guest had meanwhile.
func (t *table) tickRateUntil(g *guest, done func() bool) float64 {
	t.Helper()
	from, began := g.Status().Tick, time.Now()
	t.until("end of the measure", done)
	return float64(g.Status().Tick-from) / time.Since(began).Seconds()
}

func after(duration time.Duration) func() bool {
	end := time.Now().Add(duration)
	return func() bool { return time.Now().After(end) }
}

func TestTurnsGoBeforeASnapshot(t *testing.T) {
	upload := func(donors line, size int) func(*network) {
		return func(n *network) {
			// Neither donor is better than the other.
			first, second := n.joinBy(donors, forgetful), n.joinBy(donors, forgetful)
			n.ballast(size)
			n.agree(300, first, second)
			late := n.joinBy(line{}, Config{Spectator: true, History: 1})
			rate := n.tickRateUntil(first, func() bool { return late.Status().Phase != Waiting })
			assert.Greater(n, rate, 29.0)
			n.agree(30, first, second, late)
		}
	}
	t.Run("on a lossy line", func(t *testing.T) {
		simulate(t, startQUIC, RelayConfig{}, 2, upload(line{delay: 60 * time.Millisecond, loss: 0.17, reorder: 0.28}, 1000<<10))
	})
	t.Run("on a narrow line with a deep buffer", func(t *testing.T) {
		onBoth(t, RelayConfig{}, 2, upload(line{delay: 20 * time.Millisecond, rate: 40_000}, 500<<10))
	})
}

func TestTheBestConnectedMemberDonates(t *testing.T) {
	simulate(t, startQUIC, RelayConfig{}, 3, func(n *network) {
		lossy, far := n.joinBy(line{delay: 10 * time.Millisecond, loss: 0.1}, usual), n.joinBy(line{delay: 100 * time.Millisecond}, usual)
		best := n.joinBy(line{delay: 20 * time.Millisecond}, usual)
		n.ballast(100 << 10)
		n.agree(150, n.guests...)
		n.agree(5, n.joinBy(line{}, Config{Spectator: true}))
		assert.Greater(n, best.link.Streamed(), int64(100<<10))
		assert.Less(n, lossy.link.Streamed()+far.link.Streamed(), int64(protocol.MaxMessage))
	})
}

func TestAPlayerCostsTheOthersNoMoreThanItsShare(t *testing.T) {
	// freeze has a player stop for one second in every two, and come back whenever it is dropped.
	freeze := func(share float64, check func(n *network, tickRate float64, drops int)) func(*testing.T) {
		return func(t *testing.T) {
			t.Helper()
			simulate(t, startFrames, RelayConfig{StallShare: share}, 2, func(n *network) {
				steady, freezer := n.seat(2)[0], n.guests[1]
				var tickRate float64
				drops, began := 0, time.Now()
				for range 3 {
					over := after(100 * time.Second)
					tickRate = n.tickRateUntil(steady, func() bool {
						if freezer.err != nil {
							require.ErrorIs(n, freezer.err, ErrDropped)
							require.ErrorContains(n, freezer.err, "% of the time")
							drops, freezer = drops+1, n.join(freezer.Ticket(), usual)
						}
						freezer.frozen = time.Since(began)/time.Second%2 == 1
						return over()
					})
				}
				check(n, tickRate, drops)
			})
		}
	}
	bounded := func(least float64) func(*network, float64, int) {
		return func(n *network, tickRate float64, drops int) {
			assert.Positive(n, drops)
			assert.Greater(n, tickRate, least-0.5)
		}
	}
	t.Run("a fifth by default", freeze(0, bounded(24)))
	t.Run("a strict host", freeze(0.05, bounded(28.5)))
	t.Run("a lenient host", freeze(0.5, func(n *network, tickRate float64, drops int) {
		assert.Zero(n, drops)
		assert.Less(n, tickRate, 24.0)
	}))
}

func TestASlowMachineIsDroppedOnlyBeyondAShareThatTheHostHasSet(t *testing.T) {
	withShare := func(share float64) func(*network) {
		return func(n *network) {
			quick, slow := n.seat(2)[0], n.guests[1]
			crawl := func(ticksPerSecond time.Duration) func() bool {
				// A slow machine cannot hurry either.
				slow.clock.tickTime = time.Second / ticksPerSecond
				over := after(time.Minute)
				return func() bool {
					slow.clock.gained = mostCredit
					return over() || slow.err != nil
				}
			}
			assert.InDelta(n, 26, n.tickRateUntil(quick, crawl(26)), 1)
			require.NoError(n, slow.err)
			if n.until("a minute", crawl(10)); share == 0 {
				assert.NoError(n, slow.err)
			} else {
				assert.ErrorIs(n, slow.err, ErrDropped)
			}
			n.agree(30, quick)
		}
	}
	for name, share := range map[string]float64{"none": 0, "a fifth": 0.2} {
		t.Run(name, func(t *testing.T) { simulate(t, startFrames, RelayConfig{StallShare: share}, 2, withShare(share)) })
	}
}

func TestASnapshotThatIsTooLargeIsALimit(t *testing.T) {
	inMemory(t, RoomConfig{Players: 2}, func(t *table) {
		players := []*guest{t.join(t.room.Invitation, Config{History: 1}), t.join(t.room.Invitation, Config{History: 1})}
		for _, g := range players {
			g.Client.game = &padded{g.game, MaxSnapshotSize + 1}
		}
		t.agree(1, players...)
		late, began := t.join(t.room.Invitation, Config{Spectator: true}), time.Now()
		t.until("the end", func() bool { return late.err != nil })
		assert.ErrorIs(t, late.err, ErrLimit)
		assert.EqualError(t, late.err, "netplay: over the limit: the match's snapshot has more than 16777216 bytes")
		assert.Less(t, time.Since(began), time.Second)
		t.agree(1, players...)
	})
}

// padded is a game whose snapshots have a given size, and which is never restored.
type padded struct {
	*ledger
	size int
}

func (p *padded) AppendSnapshot(dst []byte) []byte {
	return slices.Grow(dst, p.size)[:len(dst)+p.size]
}

func TestASnapshotThatKeepsArrivingMayTakeMinutes(t *testing.T) {
	if testing.Short() {
		t.Skip("10 MiB go through QUIC twice")
	}
	simulate(t, startQUIC, RelayConfig{}, 1, func(n *network) {
		lossy := line{delay: 40 * time.Millisecond, loss: 0.02}
		player := n.joinBy(lossy, Config{History: 1})
		heavy := &burdened{ledger: player.game, load: make([]byte, 10<<20), loaded: true}
		for i, random := 0, fixmath.NewRand(1); i < len(heavy.load); i++ {
			heavy.load[i] = byte(random.Uint64())
		}
		player.Client.game = heavy
		n.agree(5, player)
		late := n.joinBy(lossy, Config{Spectator: true, History: 1})
		late.Client.game = &burdened{ledger: late.game, load: heavy.load}
		n.until("an offer", func() bool { return player.link.Streamed() > protocol.MaxMessage })
		heavy.loaded = false
		for late.Status().Phase == Waiting {
			n.agree(30, player)
		}
		assert.Greater(n, player.Status().Tick, protocol.MaxLag(30)+1024, "the room has kept more turns than it usually does")
		n.agree(30, player, late)
	})
}

// burdened is a game whose snapshots carry a load while it is loaded. Copying one on every tick would take minutes.
type burdened struct {
	*ledger
	load   []byte
	loaded bool
}

func (b *burdened) AppendSnapshot(dst []byte) []byte {
	if dst = b.ledger.AppendSnapshot(dst); b.loaded {
		dst = append(dst, b.load...)
	}
	return dst
}

func (b *burdened) Restore(snapshot []byte) error {
	snapshot, _ = bytes.CutSuffix(snapshot, b.load)
	return b.ledger.Restore(snapshot)
}

func TestALongSilenceIsNotCutShort(t *testing.T) {
	simulate(t, startQUIC, RelayConfig{Silence: 10 * time.Minute}, 2, func(n *network) {
		var down atomic.Bool
		stayer, absent := n.joinBy(line{}, usual), n.joinBy(line{down: &down}, usual)
		n.agree(30, stayer, absent)
		down.Store(true)
		time.Sleep(7 * time.Minute)
		down.Store(false)
		n.agree(30, stayer, absent)
		_, dropped := n.changes(stayer, rollback.Player(1))
		assert.Empty(n, dropped)
	})
}
