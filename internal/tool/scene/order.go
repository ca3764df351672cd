package scene

import (
	"cmp"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// Order applies before the step of its tick. Its fields are the file's keys, and it has one action among them.
type Order struct {
	Tick int `json:"tick"`

	// A Group, or some Units by their numbers, are told one of the actions from Move to Edit.
	Group string `json:"group,omitzero"`
	Units []int  `json:"units,omitzero"`

	Move     *Target        `json:"move,omitempty"`
	MoveEach []fixmath.Vec2 `json:"move_each,omitzero"`
	Manner
	Face     *Target       `json:"face,omitempty"`
	Hold     bool          `json:"hold,omitzero"`
	Stop     bool          `json:"stop,omitzero"`
	Suspend  bool          `json:"suspend,omitzero"`
	Resume   bool          `json:"resume,omitzero"`
	Proceed  bool          `json:"proceed,omitzero"`
	Garrison bool          `json:"garrison,omitzero"`
	Remove   bool          `json:"remove,omitzero"`
	Teleport *fixmath.Vec2 `json:"teleport,omitempty"`
	Steer    *fixmath.Vec2 `json:"steer,omitempty"`
	Knock    *fixmath.Vec2 `json:"knock,omitempty"`
	Ticks    int           `json:"ticks,omitzero"`
	Edit     *Settings     `json:"edit,omitempty"`

	Spawn *Group `json:"spawn,omitempty"`

	// Build, Link and Field give a name to what they make, by which SetKeys, Demolish and targets find it.
	Build    string          `json:"build,omitzero"`
	Polygon  navmesh.Polygon `json:"polygon,omitzero"`
	Kind     string          `json:"kind,omitzero"`
	SetKeys  string          `json:"set_keys,omitzero"`
	Link     string          `json:"link,omitzero"`
	Ends     []fixmath.Vec2  `json:"ends,omitzero"`
	TwoWay   bool            `json:"two_way,omitzero"`
	Price    fixmath.Num     `json:"price,omitzero"`
	Duration fixmath.Num     `json:"duration,omitzero"`
	Profiles Set             `json:"profiles,omitzero"`
	Keys     Set             `json:"keys,omitzero"`
	Field    string          `json:"field,omitzero"`
	Goals    []fixmath.Vec2  `json:"goals,omitzero"`
	Demolish string          `json:"demolish,omitzero"`

	// OfLevel marks an order that places one of the level's own gates and links.
	OfLevel bool `json:"-"`
}

// Target is a point, a unit's number or the name of a building or a field. The zero value is none.
type Target struct {
	Point    *fixmath.Vec2 `json:"-"`
	Unit     *int          `json:"unit,omitempty"`
	Building string        `json:"building,omitzero"`
	Field    string        `json:"field,omitzero"`
}

// Manner is how a move is made: the rest of a crowd.Order.
type Manner struct {
	Range     fixmath.Num `json:"range,omitzero"`
	Queue     bool        `json:"queue,omitzero"`
	Interrupt bool        `json:"interrupt,omitzero"`
	Wait      bool        `json:"wait,omitzero"`
	Repeat    bool        `json:"repeat,omitzero"`
	Together  bool        `json:"together,omitzero"`
	// Attack makes it an attack-move, whose Tag is attackTag.
	Attack bool `json:"attack,omitzero"`
	// Facing is in degrees.
	Facing     *fixmath.Num   `json:"facing,omitempty"`
	Formation  string         `json:"formation,omitzero"`
	Slots      []fixmath.Vec2 `json:"slots,omitzero"`
	Width      fixmath.Num    `json:"width,omitzero"`
	Precedence uint16         `json:"precedence,omitzero"`
	Sight      *uint8         `json:"sight,omitempty"`
	Tag        uint64         `json:"tag,omitzero"`
}

var formations = []string{crowd.Line: "line", crowd.Box: "box", crowd.Wedge: "wedge", crowd.Column: "column"}

// FormationName returns what a file calls a built-in formation, or else "".
func FormationName(formation crowd.Formation) string {
	if int(formation) >= len(formations) {
		return ""
	}
	return formations[formation]
}

// Makes returns the name of the building, link or field that the order makes, if any.
func (o *Order) Makes() string { return cmp.Or(o.Build, o.Link, o.Field) }

// ChangesGround reports whether the order may change a building or a link.
func (o *Order) ChangesGround() bool { return cmp.Or(o.Build, o.Link, o.SetKeys, o.Demolish) != "" }

func (o *Order) target() *Target { return cmp.Or(o.Move, o.Face, &Target{}) }
