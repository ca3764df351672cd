package state

import (
	"errors"

	"github.com/fixnav/fixnav/internal/base/refusal"
)

// The reasons for refusing a snapshot. Each refusal wraps one of them, and changes nothing.
var (
	// ErrTruncated means that the snapshot ends early.
	ErrTruncated = errors.New("snapshot is truncated")
	// ErrDamaged means that the bytes are not a snapshot, or not the one that was written.
	ErrDamaged = errors.New("snapshot is damaged")
	// ErrNewer means that a later version of the program wrote the snapshot.
	ErrNewer = errors.New("snapshot is from a newer version")
	// ErrMismatch means that the snapshot is of something else: another level, say, or another game.
	ErrMismatch = errors.New("snapshot does not match")
	// ErrInvalid means that the snapshot is intact, but holds a state that cannot be.
	ErrInvalid = errors.New("snapshot holds an invalid state")
)

var refuse = refusal.By("state")
