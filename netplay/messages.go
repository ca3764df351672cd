package netplay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/rollback"
)

// readMessages fails with the connection, but only after all that came on it.
func (c *Client) readMessages(now time.Time) error {
	for message, err := range c.inbox.Messages() {
		if err != nil {
			return protocol.AsRefusal(err)
		}
		if err := c.handle(message, now); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) handle(message protocol.Message, now time.Time) error {
	switch message := message.(type) {
	case *protocol.Begin:
		if c.phase == Waiting {
			return c.startSession(nil, now)
		}
	case *protocol.Ask:
		if c.phase != Waiting {
			c.offerCheckpoint()
			return nil
		}
	case *protocol.Resume:
		c.resume(message, now)
		return nil
	case *protocol.Seat:
		if c.phase == CatchingUp {
			c.phase, c.written, c.clock.gained = Playing, message.First-1, 0
			return c.session.TakeSeat(c.welcome.Seat, message.First)
		}
	case *protocol.Mismatch:
		return c.noteMismatch(*message)
	}
	return protocol.Malformed.Because("an unexpected %T while %v", message, c.phase)
}

// offerCheckpoint offers no snapshot in place of one that is too large, which is no reason for this player to be dropped.
// It compresses aside from Update, since the others would wait for that too.
func (c *Client) offerCheckpoint() {
	checkpoint := c.latestCheckpoint()
	go func() {
		if len(checkpoint.Snapshot) > MaxSnapshotSize {
			checkpoint.Snapshot = nil
		} else {
			checkpoint.Snapshot = protocol.Compress(checkpoint.Snapshot)
		}
		c.link.Post(&protocol.Offer{Checkpoint: checkpoint})
	}()
}

// latestCheckpoint is of the confirmed tick even between two snapshots. From an older one, a member
// that has diverged would play its bad tick again. The relay fills in who is present.
func (c *Client) latestCheckpoint() rollback.Checkpoint {
	tick := c.session.Confirmed()
	hash, _ := c.session.Hash(tick)
	snapshot, _ := c.session.AppendDump(nil, tick) // Whoever gets it checks it against the hash.
	return rollback.Checkpoint{Tick: tick, Hash: hash, Snapshot: snapshot}
}

// resume rejects a checkpoint that does not restore to its hash, and the relay then asks another member.
func (c *Client) resume(message *protocol.Resume, now time.Time) {
	c.restoring = true
	defer func() { c.restoring = false }()
	if c.rejection = c.restore(message.Checkpoint, message.Offset, now); c.rejection != nil {
		c.link.Post(&protocol.Reject{})
	}
}

func (c *Client) restore(checkpoint rollback.Checkpoint, offset int64, now time.Time) (err error) {
	if len(checkpoint.Snapshot) == 0 {
		return fmt.Errorf("it has more than %d bytes", MaxSnapshotSize)
	}
	if checkpoint.Snapshot, err = protocol.Expand(checkpoint.Snapshot); err != nil {
		return err
	}
	if c.session != nil {
		return c.resync(checkpoint)
	}
	c.incoming = protocol.TapeAt(offset)
	return c.startSession(&checkpoint, now)
}

func (c *Client) noteMismatch(mismatch protocol.Mismatch) error {
	c.desyncs++
	if !protocol.IsLast(&mismatch) {
		c.mismatches = append(c.mismatches, mismatch)
		c.reportMismatches()
		return nil
	}
	c.report(mismatch)
	if mismatch.Fate == protocol.Undecided {
		return protocol.Desynced.Because("hashes differ at tick %d, and no arbiter or majority decides", mismatch.Tick)
	}
	return protocol.Desynced.Because("diverged for the second time, at tick %d", mismatch.Tick)
}

func (c *Client) reportMismatches() {
	c.mismatches = slices.DeleteFunc(c.mismatches, func(mismatch protocol.Mismatch) bool {
		if c.session != nil && c.session.Confirmed() < mismatch.Tick {
			return false
		}
		c.report(mismatch)
		return true
	})
}

func (c *Client) report(mismatch protocol.Mismatch) {
	desync := Desync{
		Tick: mismatch.Tick, Outvoted: mismatch.Odd, Dump: c.dump(mismatch.Tick),
		Ours: mismatch.Fate == protocol.Resynchronised || mismatch.Fate == protocol.Removed, Tied: mismatch.Fate == protocol.Undecided,
	}
	if c.config.OnDesync != nil {
		c.config.OnDesync(desync)
	}
}

// dump keeps even a snapshot that came out otherwise when simulated again: it is the best evidence there is.
func (c *Client) dump(tick rollback.Tick) []byte {
	if c.session == nil {
		return nil
	}
	snapshot, _ := c.session.AppendDump(nil, tick)
	if snapshot != nil && c.recorder != nil {
		c.recordError = cmp.Or(c.recordError, c.recorder.Dump(tick, snapshot))
	}
	return snapshot
}
