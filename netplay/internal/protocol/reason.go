package protocol

import (
	"errors"
	"fmt"
)

// Reason is why a connection ends. It travels as the transport's error code.
type Reason uint8 //nolint:errname // It is a code on the wire first, and an error only to be wrapped.

// The reasons. Package netplay documents them, under the names that errors have.
//
//nolint:errname // As above.
const (
	Closed Reason = iota
	NotInvited
	Incompatible
	Full
	Silent
	Malformed
	Flooding
	Desynced
)

// Error returns the reason in a few words.
func (r Reason) Error() string {
	texts := [...]string{"connection closed", "not invited", "incompatible game", "no room", "dropped", "malformed message", "over the limit", "out of sync"}
	if int(r) >= len(texts) {
		return fmt.Sprintf("reason %d", uint8(r))
	}
	return texts[r]
}

// Because adds the particulars to a reason.
func (r Reason) Because(format string, values ...any) *Refusal {
	return &Refusal{r, fmt.Sprintf(format, values...)}
}

// Refusal is a reason with its particulars.
type Refusal struct { //nolint:errname // Its callers read better with the plain noun.
	Reason Reason
	Detail string
}

// Error returns the reason and the particulars.
func (r *Refusal) Error() string { return r.Reason.Error() + ": " + r.Detail }

// Unwrap returns the reason.
func (r *Refusal) Unwrap() error { return r.Reason }

// Displaced ends a connection whose seat or office another has taken.
var Displaced = Closed.Because("a newer connection took this place") //nolint:errname // As the reasons.

// Is lets a refusal that has crossed the network match the one that was sent.
func (r *Refusal) Is(target error) bool {
	other, ok := target.(*Refusal)
	return ok && *other == *r
}

// AsRefusal returns the refusal within an error. Any other error is a connection that closed.
func AsRefusal(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return Closed.Because("%v", err)
}
