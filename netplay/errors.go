package netplay

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// The reasons for which a relay refuses or ends a connection. An error wraps one, and adds the particulars.
var (
	// ErrClosed means that either end hung up, or that the relay can no longer be reached.
	ErrClosed error = protocol.Closed
	// ErrDisplaced comes with ErrClosed, and means that another connection has joined with this client's ticket.
	// A game that returns to its seat by itself must not do so then, or the two would take turns for good.
	ErrDisplaced error = protocol.Displaced
	// ErrNotInvited means that the secret is wrong or its room closed, or that the relay is not the invitation's.
	ErrNotInvited error = protocol.NotInvited
	// ErrIncompatible means that the game, rules, level, simulation version or tick rate is not the room's.
	ErrIncompatible error = protocol.Incompatible
	// ErrFull means that the room has no seat left, or the relay no room.
	ErrFull error = protocol.Full
	// ErrDropped means that the client fell silent, held the match up, fell too far behind, or stopped in a hidden page.
	ErrDropped error = protocol.Silent
	// ErrMalformed means that one end sent what the protocol does not allow.
	ErrMalformed error = protocol.Malformed
	// ErrLimit means that something was too large or came too often.
	ErrLimit error = protocol.Flooding
	// ErrDesync means that the client diverged for the second time, or that the vote was tied.
	ErrDesync error = protocol.Desynced
)

var (
	// ErrInvalid means that a setting or an invitation cannot be.
	ErrInvalid = errors.New("invalid")
	// ErrNotPlaying means that a command came from a client whose phase is not Playing.
	ErrNotPlaying = errors.New("not playing")
)

func invalid(format string, values ...any) error {
	return fmt.Errorf("netplay: %w: %s", ErrInvalid, fmt.Sprintf(format, values...))
}

func checkRange[T ~int | ~int64 | ~uint32 | ~float64](what string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return invalid("%s is %v, and must be from %v to %v", what, value, least, most)
}

// ended words the end of a connection.
func ended(err error) error { return fmt.Errorf("netplay: %w", protocol.AsRefusal(err)) }
