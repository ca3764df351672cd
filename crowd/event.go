package crowd

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/navmesh"
)

// EventKind says what happened to a unit.
type EventKind uint8

// The kinds of event.
const (
	// UnitArrived is raised when a unit reaches its target or passes a waypoint: once for an order, and once
	// more each time it catches up with a unit that had left it well behind. Being shoved away and back raises none.
	UnitArrived EventKind = iota + 1
	// UnitBlocked is raised when a unit comes to rest short of its target, or goes on to its next order from there.
	UnitBlocked
	// UnitEjected is raised when a unit is put outside ground that has closed under it, as a new building's does.
	UnitEjected
	// TargetLost is raised when an order ends because its unit, building or field is gone.
	TargetLost
	// UnitEnteredLink and UnitLeftLink are raised at the two ends of a link.
	UnitEnteredLink
	UnitLeftLink
)

// String returns words such as "arrived" or "target lost".
func (k EventKind) String() string {
	if k < UnitArrived || k > UnitLeftLink {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return [...]string{"arrived", "blocked", "ejected", "target lost", "entered link", "left link"}[k-UnitArrived]
}

// Event is something that happened to a unit. The unit may have been removed since.
type Event struct {
	Unit UnitID
	Kind EventKind
	// Tag is that of the order which the unit was carrying out.
	Tag uint64 `json:",omitzero"`
	// Link is the one that it has entered or left.
	Link navmesh.LinkID `json:",omitzero"`
}

// events holds the last step's events, and after them those raised since, which belong to the next.
type events struct {
	list      []Event
	published uint32
}

func (w *World) raise(kind EventKind, index int32) {
	detail := w.units.DetailOf(index)
	w.events.list = append(w.events.list, Event{w.idOf(index), kind, detail.Extras.Tag, navmesh.LinkID(detail.Transit.Link)})
}

func (e *events) dropPublished() {
	e.list, e.published = e.list[:copy(e.list, e.list[e.published:])], 0
}

func (e *events) publish() { e.published = uint32(len(e.list)) }

// Events yields the events of the last step, among them the ejections just before it.
// Reading does not drain them, and they are part of a snapshot.
func (w *World) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for _, event := range w.events.list[:w.events.published] {
			if !yield(event) {
				return
			}
		}
	}
}
