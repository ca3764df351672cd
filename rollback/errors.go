package rollback

import (
	"errors"

	"github.com/fixnav/fixnav/internal/base/refusal"
)

// Every error of a session wraps one of these or an error of the game's Restore.
var (
	// ErrInvalid means that a setting, a player, a turn or a packet cannot be.
	ErrInvalid = errors.New("invalid")
	// ErrConflict means that something contradicts what the session already holds to be final.
	ErrConflict = errors.New("conflict")
	// ErrNotKept means that a tick is not confirmed yet, or has left the history.
	ErrNotKept = errors.New("tick not kept")
	// ErrUnrepeatable means that a state, once restored or simulated again, had another hash than
	// the first time: the snapshot leaves something out, or the step is not deterministic.
	ErrUnrepeatable = errors.New("state not repeatable")
)

var refuse = refusal.By("rollback")

func checkRange[N ~int | ~int64](what string, value, least, most N) error {
	if value < least || value > most {
		return refuse(ErrInvalid, "%s is %d, want %d to %d", what, value, least, most)
	}
	return nil
}
