package netplay

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

// slack, in ticks, is how far a client may trail the turns it has before it hurries. With none,
// every late packet would be followed by a spurt.
const slack = 2

// exchange is a client's side of the datagrams.
type exchange struct {
	// incoming is the part of the room's tape that the session has not taken, and outgoing the part
	// of the client's that the relay has not acknowledged.
	incoming, outgoing protocol.Tape
	// sent is when packets last went, sentEnd how much of outgoing has gone, and sentTurn its last turn.
	sent     time.Time
	sentEnd  int64
	sentTurn rollback.Tick

	// written is the player's last turn on the tape, and reserved the bytes of commands that wait for later ones.
	written   rollback.Tick
	reserved  int
	allowance protocol.Allowance

	// present is the players whose latest turn was not an absence.
	present rollback.Players
	// heard says that a packet has come. The rest are the relay's latest words.
	heard            bool
	complete, agreed rollback.Tick
	lead             float64
}

// reserve holds a repeated turn to the mean size, since it is paid for on every tick.
func (e *exchange) reserve(command []byte, prediction rollback.Prediction) error {
	var length [binary.MaxVarintLen64]byte
	size := binary.PutUvarint(length[:], uint64(len(command))) + len(command)
	left := e.allowance.Left() - e.reserved
	if prediction == rollback.PredictRepeat {
		left = MeanTurnSize - e.reserved
	}
	if size > left {
		return fmt.Errorf("netplay: %w: a command of %d bytes, with %d left for this tick", ErrLimit, len(command), left)
	}
	e.reserved += size
	return nil
}

func (c *Client) readPackets() error {
	for datagram := range c.inbox.Datagrams() {
		packet, err := protocol.ParsePacket(datagram)
		if err != nil {
			return err
		}
		if packet.Ack > c.sentEnd {
			return protocol.Malformed.Because("an acknowledgement of what was never sent")
		}
		c.outgoing.Forget(packet.Ack)
		c.incoming.Merge(packet)
		if packet.Complete >= c.complete {
			c.heard, c.complete, c.lead = true, packet.Complete, float64(packet.Lead)/protocol.LeadScale
		}
		c.agreed = max(c.agreed, packet.Unchecked-1)
	}
	return c.feedSession()
}

// feedSession stops at a turn beyond the session's horizon. The relay keeps seats within
// protocol.Reach of each other, so the turns that the session needs meanwhile are not behind that one.
func (c *Client) feedSession() error {
	for {
		entry, next, err := c.incoming.Peek()
		if err != nil || next == c.incoming.Start() {
			return err
		}
		receipt, err := c.session.Receive(entry.Turn())
		switch {
		case err != nil || entry.Kind > protocol.Absent:
			return protocol.Malformed.Because("the relay's turn of player %d for tick %d cannot be", entry.Player, entry.Tick)
		case receipt == rollback.TooEarly:
			return nil
		case entry.Kind == protocol.Played:
			c.present |= rollback.PlayersOf(entry.Player)
		default:
			c.present &^= rollback.PlayersOf(entry.Player)
		}
		c.incoming.Forget(next)
	}
}

// behind returns the ticks by which all other players are ahead. An empty seat does not count,
// since its turns may be written well in advance.
func (c *Client) behind() int {
	reached, others := c.complete, c.present
	if c.phase == Playing {
		if others &^= rollback.PlayersOf(c.welcome.Seat); others != 0 {
			reached = math.MaxInt64
		}
		for player := range others.All() {
			reached = min(reached, c.session.Received(player))
		}
	}
	return int(min(max(reached-c.session.Tick()-rollback.Tick(c.delay.ticks+slack), 0), mostDue))
}

func (c *Client) askForSeat() {
	if c.phase == CatchingUp && !c.ready && c.heard && c.behind() == 0 {
		c.ready = true
		// The answer may be lost once.
		c.link.Post(&protocol.Ready{Grace: uint8(min(2*c.roundTripTicks()+slack, rollback.MaxDelay))})
	}
}

// sendPackets sends each new turn, though at most twice a tick, and keeps repeating while there is none.
func (c *Client) sendPackets(now time.Time) {
	c.writeTurns()
	urgent := c.written > c.sentTurn
	if waited := now.Sub(c.sent); waited < c.clock.tickTime*3/2 && (!urgent || waited < c.clock.tickTime/2) {
		return
	}
	packet := protocol.Packet{Ack: c.incoming.End(), Offset: c.outgoing.Start()}
	if c.link.Reliable() {
		packet.Offset = c.sentEnd
	}
	c.sent, c.sentEnd, c.sentTurn = now, max(c.sentEnd, packet.Burst(&c.outgoing, c.link.Send)), c.written
}

func (c *Client) writeTurns() {
	for c.phase == Playing && c.written < c.session.Received(c.welcome.Seat) {
		c.written++
		turn, _ := c.session.Turn(c.welcome.Seat, c.written)
		c.allowance.Spend(len(turn.Commands))
		c.reserved = max(c.reserved-len(turn.Commands), 0)
		c.outgoing.Write(protocol.Entry{Kind: protocol.Played, Player: turn.Player, Tick: turn.Tick, Commands: turn.Commands})
	}
}

// flush repeats the tape until the relay has all of it. A turn that a goodbye overtook would be
// an absence to the others, though it was played and confirmed here.
func (c *Client) flush(deadline time.Time) {
	const pollTime = 2 * time.Millisecond
	c.writeTurns()
	for c.outgoing.Start() < c.outgoing.End() && c.link.Context().Err() == nil && time.Now().Before(deadline) {
		c.sendPackets(time.Now())
		time.Sleep(pollTime)
		for datagram := range c.inbox.Datagrams() {
			if packet, err := protocol.ParsePacket(datagram); err == nil {
				c.outgoing.Forget(min(packet.Ack, c.sentEnd))
			}
		}
	}
}
