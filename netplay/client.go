package netplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

// Client runs a game as one member of a room. It touches the game only within Update, and only one
// goroutine may use it at a time.
type Client struct {
	game    rollback.Game
	config  Config
	link    *transport.Link
	inbox   *transport.Inbox
	welcome protocol.Welcome
	ticket  Invitation

	phase   Phase
	failure error
	// session is nil while Waiting.
	session *rollback.Session
	clock   clock
	delay   inputDelay
	journal journal
	exchange

	// ready says that the relay has been asked for the seat, and restoring that a checkpoint is being taken.
	ready, restoring bool
	// rejection is why the latest checkpoint could not be taken, if it could not.
	rejection error
	// mismatches wait for their tick to be confirmed here.
	mismatches []protocol.Mismatch
	desyncs    int
	// updated is set by each Update, for watchPage.
	updated atomic.Bool

	recorder    *replay.Writer
	recordError error
}

// Join enters a room with a game at tick 0, and returns without waiting for the other players.
// The context bounds only this call.
func Join(ctx context.Context, invitation Invitation, game rollback.Game, config Config) (*Client, error) {
	if game == nil {
		return nil, invalid("the game is nil")
	}
	if err := config.check(); err != nil {
		return nil, err
	}
	conn, err := dial(ctx, invitation, config.Impairment)
	if err != nil {
		return nil, err
	}
	return joinOver(ctx, conn, invitation, game, config)
}

func joinOver(ctx context.Context, conn transport.Conn, invitation Invitation, game rollback.Game, config Config) (*Client, error) {
	hello := &protocol.Hello{Secret: invitation.secret, Header: config.Header, Spectator: config.Spectator}
	welcome, err := greet[*protocol.Welcome](ctx, conn, hello)
	if err != nil {
		return nil, err
	}
	c := &Client{
		game: game, config: config, link: transport.NewLink(conn), inbox: transport.NewInbox(conn), welcome: *welcome, ticket: invitation,
		clock: clock{tickTime: time.Second / time.Duration(config.Header.TickRate)},
		delay: inputDelay{ticks: config.Delay, least: config.Delay, window: config.Window}, exchange: exchange{agreed: -1},
		journal: journal{most: int(protocol.MaxLag(config.Header.TickRate) + protocol.TicksIn(protocol.LongestTransfer, config.Header.TickRate))},
	}
	if welcome.Role == protocol.Player {
		c.ticket = invitation.with(welcome.Ticket)
	}
	if config.Recording != nil {
		if c.recorder, err = replay.NewWriter(config.Recording, config.Header); err != nil {
			return nil, errors.Join(err, c.Close())
		}
	}
	c.watchPage()
	return c, nil
}

// Player returns the client's seat, and whether it has one.
func (c *Client) Player() (rollback.Player, bool) {
	return c.welcome.Seat, c.welcome.Role == protocol.Player
}

// Ticket returns the invitation with which Join comes back to this client's place, from any process.
// Whoever has it can take the seat, so it is not for the other players.
func (c *Client) Ticket() Invitation { return c.ticket }

// Submit copies a command into the player's next turn. An error, which wraps ErrNotPlaying or ErrLimit,
// refuses only that command.
func (c *Client) Submit(command []byte) error {
	if c.phase != Playing {
		return fmt.Errorf("netplay: %w: the client is %v", ErrNotPlaying, c.phase)
	}
	// What is reserved must not be confused with a turn that was played and is not on the tape yet.
	c.writeTurns()
	if err := c.reserve(command, c.config.Prediction); err != nil {
		return err
	}
	return c.session.Submit(c.welcome.Seat, command)
}

// Update takes what has arrived, corrects the game, plays the ticks that are due, and sends. It never
// waits. Call it on every frame, and at least once a tick; a client that does not is soon dropped.
// It keeps pace with the others itself, so the progress never says SlowDown. After an error it has ended, and returns the same again.
func (c *Client) Update() (rollback.Progress, error) {
	if c.failure != nil {
		return rollback.Progress{}, c.failure
	}
	c.updated.Store(true)
	progress, err := c.update(time.Now())
	if err = cmp.Or(c.failure, err); err != nil {
		c.end(err)
	}
	return progress, c.failure
}

func (c *Client) update(now time.Time) (progress rollback.Progress, err error) {
	if err := c.readMessages(now); err != nil || c.session == nil || c.failure != nil {
		return progress, err
	}
	if err := c.readPackets(); err != nil {
		return progress, err
	}
	if progress, err = c.advance(now); err != nil {
		return progress, err
	}
	c.reportMismatches()
	c.askForSeat()
	c.sendPackets(now)
	return progress, nil
}

func (c *Client) advance(now time.Time) (rollback.Progress, error) {
	due, behind := c.clock.due(now, c.lead), c.behind()
	if c.phase == Playing {
		behind = min(behind, c.clock.credit())
		c.delay.follow(c.roundTripTicks(), now)
		if err := c.session.SetDelay(c.welcome.Seat, c.delay.ticks); err != nil {
			return rollback.Progress{}, err
		}
	}
	progress, err := c.session.Advance(max(due, behind))
	c.clock.played(progress.Stepped)
	return progress, err
}

// roundTripTicks allows for jitter.
func (c *Client) roundTripTicks() float64 {
	mean, deviation := c.link.RoundTrip()
	return (mean + deviation).Seconds() / c.clock.tickTime.Seconds()
}

func (c *Client) startSession(start *rollback.Checkpoint, now time.Time) (err error) {
	config := rollback.Config{
		Players: int(c.welcome.Players), Delay: c.config.Delay, Prediction: c.config.Prediction, SnapshotInterval: c.config.SnapshotInterval,
		History: cmp.Or(c.config.History, defaultHistory), MaxCatchUp: mostDue, Start: start, OnConfirm: c.confirm,
	}
	phase := Watching
	if player, seated := c.Player(); seated {
		if config.Window, phase = c.config.Window, CatchingUp; start == nil {
			config.Local, phase = rollback.PlayersOf(player), Playing
		}
	}
	if c.session, err = rollback.New(c.game, config); err == nil {
		c.phase, c.clock.last, c.delay.steady = phase, now, now
	}
	return err
}

func (c *Client) confirm(frame rollback.Frame) {
	entry := protocol.Entry{Kind: protocol.Hashed, Tick: frame.Tick, Hash: frame.Hash}
	if frame.Start && c.restoring {
		entry.Kind = protocol.Restarted
	}
	// The relay takes no hash before the turns that it rests on.
	c.writeTurns()
	c.outgoing.Write(entry)
	c.journal.add(frame)
	if c.recorder != nil {
		c.recordError = cmp.Or(c.recordError, c.recorder.Record(frame))
	}
	if c.config.OnConfirm != nil {
		c.config.OnConfirm(frame)
	}
}

// end keeps the first reason, which may be that of a Close from within a callback.
func (c *Client) end(err error) {
	if c.phase = Ended; c.failure != nil {
		return
	}
	why := protocol.AsRefusal(err)
	if c.failure = err; errors.Is(err, why.Reason) {
		c.failure = ended(why)
	}
	if c.rejection != nil {
		c.failure = fmt.Errorf("%w; the last snapshot was rejected: %v", c.failure, c.rejection) //nolint:errorlint // An error has one reason.
	}
	c.inbox.Close()
	if why.Reason != protocol.Malformed {
		c.link.Post(&protocol.Goodbye{})
	}
	c.link.Dismiss(why)
}

// goodbyeTime lets a goodbye be lost a few times. Without one, the others stall until the relay drops the player.
const goodbyeTime = time.Second

// Close leaves the room and completes the recording, whose first failed write it returns.
// It waits up to a second for the relay to get the player's last turns, and as long for it to hear of the leaving.
// A command that no Update has put into a turn is lost.
func (c *Client) Close() error {
	if c.phase == Playing {
		c.flush(time.Now().Add(goodbyeTime))
	}
	c.end(protocol.Closed.Because("left the match"))
	c.link.AwaitHangUp(goodbyeTime)
	c.link.Close(protocol.AsRefusal(c.failure))
	if c.recorder != nil {
		c.recordError, c.recorder = cmp.Or(c.recordError, c.recorder.Close()), nil
	}
	return c.recordError
}
