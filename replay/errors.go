package replay

import (
	"errors"

	"github.com/fixnav/fixnav/internal/base/refusal"
)

// The reasons for an error of this package, other than those of a file or a game.
var (
	// ErrDamaged means that the bytes are not a recording, or not the one that was written.
	ErrDamaged = errors.New("recording is damaged")
	// ErrNewer means that a later version of this package wrote the recording.
	ErrNewer = errors.New("recording is of a newer format")
	// ErrOlder means that an earlier version of the game made the recording, so that it does not play again.
	// A DivergenceError wraps it.
	ErrOlder = errors.New("recording is of an older version")
	// ErrNotRecorded means that a recording does not have the tick or the snapshot that is needed.
	ErrNotRecorded = errors.New("not recorded")
	// ErrInvalid means that a writer was given something that it cannot record, and wrote none of it.
	ErrInvalid = errors.New("cannot be recorded")
)

var refuse = refusal.By("replay")
