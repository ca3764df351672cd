package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

var (
	settingKeys = []string{"radius", "speed", "acceleration", "turn_rate", "facing", "priority", "team", "ignores", "resists", "flying", "profile", "keys", "tag"}
	unitKeys    = []string{"group", "units"}
	moveKeys    = append([]string{"range", "queue", "interrupt", "wait", "repeat", "together", "attack", "facing", "formation", "slots", "width", "precedence", "sight", "tag"}, unitKeys...)
)

// action is a key that says what an order does, and the keys that may go with it.
type action struct {
	key  string
	with []string
}

var actions = []action{
	{"move", moveKeys}, {"move_each", moveKeys}, {"hold", unitKeys}, {"stop", unitKeys},
	{"build", []string{"polygon", "kind", "keys"}}, {"demolish", []string{"polygon"}},
	{"face", unitKeys}, {"suspend", unitKeys}, {"resume", unitKeys}, {"proceed", unitKeys}, {"garrison", unitKeys}, {"remove", unitKeys},
	{"teleport", unitKeys}, {"steer", unitKeys}, {"knock", append([]string{"ticks"}, unitKeys...)}, {"edit", unitKeys}, {"spawn", nil},
	{"set_keys", []string{"keys"}}, {"link", []string{"ends", "two_way", "price", "duration", "keys", "profiles"}}, {"field", []string{"goals"}},
}

var actionKeys, orderKeys = func() (own, all []string) {
	all = []string{"tick"}
	for _, a := range actions {
		own = append(own, a.key)
		for _, key := range append([]string{a.key}, a.with...) {
			if !slices.Contains(all, key) {
				all = append(all, key)
			}
		}
	}
	return own, all
}()

// readOrder reads all but the tick.
func (r *reader) readOrder(v input.Value) (o Order) {
	v.Only(orderKeys...)
	var given []action
	for key, member := range v.Members() {
		if i := slices.Index(actionKeys, key); i >= 0 && isSet(member) {
			given = append(given, actions[i])
		}
	}
	if len(given) != 1 {
		v.Failf("an order needs exactly one of %s, but this has %d", input.List(actionKeys), len(given))
		return o
	}
	action := given[0]
	for key, member := range v.Members() {
		if isSet(member) && !slices.Contains(action.with, key) && key != action.key && key != "tick" && key != "comment" {
			member.Failf("%q has no meaning with %q", key, action.key)
		}
	}
	if slices.Contains(action.with, "group") {
		r.readCommand(&o, action.key, v)
	} else {
		r.readWork(&o, action.key, v)
	}
	return o
}

func isSet(v input.Value) bool { return v.Exists() && (v.Kind() != input.KindBool || v.Bool()) }

// readCommand reads an order for units.
func (r *reader) readCommand(o *Order, action string, v input.Value) {
	if units := v.Get("units"); !units.Exists() {
		o.Group = readName(v.Get("group"))
	} else if o.Units = []int{}; v.Get("group").Exists() {
		units.Failf(`an order is for a "group" or for "units", not for both`)
	}
	for item := range v.Get("units").Items() {
		o.Units = append(o.Units, item.Int(0, MaxUnits))
	}
	switch argument := v.Get(action); action {
	case "move":
		if o.Move = r.readTarget(argument); *o.Move == (Target{}) {
			argument.Failf("a move needs a target")
		}
		o.Manner = r.readManner(v, o.Move.Point != nil)
	case "move_each":
		o.MoveEach, o.Manner = append([]fixmath.Vec2{}, r.shapes.Points(argument)...), r.readManner(v, true)
	case "face":
		o.Face = r.readTarget(argument)
	case "teleport":
		o.Teleport = new(r.shapes.Point(argument))
	case "steer":
		o.Steer = new(argument.Pair())
	case "knock":
		o.Knock, o.Ticks = new(argument.Pair()), value(whole[int](v.Get("ticks"), crowd.MaxKnockTicks))
	case "edit":
		argument.Only(settingKeys...)
		o.Edit = new(readSettings(argument))
	default:
		argument.Expect(input.KindBool)
		o.Hold, o.Stop, o.Suspend, o.Resume = action == "hold", action == "stop", action == "suspend", action == "resume"
		o.Proceed, o.Garrison, o.Remove = action == "proceed", action == "garrison", action == "remove"
	}
}

// readWork reads an order that makes, changes or removes something with a name.
func (r *reader) readWork(o *Order, action string, v input.Value) {
	o.Keys = value(readSet(v.Get("keys"), 31))
	switch argument := v.Get(action); action {
	case "spawn":
		o.Spawn = r.readGroup(argument)
	case "build":
		o.Build, o.Polygon, o.Kind = readName(argument), r.shapes.Ring(v.Get("polygon")), readChoice(v.Get("kind"), "kind", r.Kinds)
		v.Check(r.Obstacle(o, 0).Check())
	case "set_keys":
		o.SetKeys = readName(argument)
	case "link":
		o.Link, o.TwoWay, o.Profiles = readName(argument), flag(v.Get("two_way")), value(readSet(v.Get("profiles"), navmesh.MaxProfiles-1))
		o.Price, o.Duration = value(amount(v.Get("price"), "price", navmesh.MaxLinkPrice)), value(amount(v.Get("duration"), "duration", navmesh.MaxLinkPrice))
		if o.Ends = r.shapes.Points(v.Get("ends")); len(o.Ends) != 2 {
			v.Get("ends").Failf("a link has two ends, not %d", len(o.Ends))
		}
	case "field":
		if o.Field, o.Goals = readName(argument), r.shapes.Points(v.Get("goals")); len(o.Goals) == 0 {
			v.Get("goals").Failf("a field needs a goal")
		}
	default:
		o.Demolish = readName(argument)
	}
}

func (r *reader) readTarget(v input.Value) *Target {
	if v.Kind() != input.KindObject {
		return &Target{Point: new(r.shapes.Point(v))}
	}
	v.Only("unit", "building", "field")
	var t Target
	for key, member := range v.Members() {
		switch {
		case key == "comment":
		case t != Target{}:
			v.Failf(`a target is one "unit", "building" or "field"`)
		case key == "unit":
			t.Unit = new(member.Int(0, MaxUnits))
		case key == "building":
			t.Building = readName(member)
		default:
			t.Field = readName(member)
		}
	}
	return &t
}

func (r *reader) readManner(v input.Value, toPoint bool) Manner {
	m := Manner{
		Range: value(amount(v.Get("range"), "range", crowd.MaxRange)), Width: value(amount(v.Get("width"), "width", crowd.MaxSlotOffset)),
		Queue: flag(v.Get("queue")), Interrupt: flag(v.Get("interrupt")), Wait: flag(v.Get("wait")), Repeat: flag(v.Get("repeat")),
		Together: flag(v.Get("together")), Facing: optional(v.Get("facing"), input.Value.Num), Tag: value(optional(v.Get("tag"), readTag)),
		Formation: readChoice(v.Get("formation"), "formation", formations), Precedence: value(whole[uint16](v.Get("precedence"), math.MaxUint16)),
		Sight: whole[uint8](v.Get("sight"), navmesh.MaxProfiles-1), Attack: flag(v.Get("attack")),
	}
	if m.Tag == attackTag || m.Attack && (m.Tag != 0 || m.Interrupt) {
		v.Failf(`an attack-move has the tag %d to itself, and cannot "interrupt"`, uint64(attackTag))
	}
	if slots := v.Get("slots"); slots.Exists() {
		if m.Slots = r.shapes.Points(slots); len(m.Slots) == 0 || m.Formation != "" {
			slots.Failf(`want at least one slot, and no "formation" beside them`)
		}
	}
	if (m.Formation != "" || m.Slots != nil) && (!toPoint || !m.Range.IsZero()) {
		v.Failf("a formation needs a point and no range")
	}
	if m.Queue && m.Interrupt {
		v.Failf(`"queue" and "interrupt" exclude each other`)
	}
	return m
}

func (r *reader) readGroup(v input.Value) *Group {
	v.Only(slices.Concat([]string{"name", "at"}, settingKeys)...)
	name := readName(v.Get("name"))
	v.Get("radius").Num()
	v.Get("speed").Num()
	return &Group{name, readSettings(v), append([]fixmath.Vec2{}, r.shapes.Points(v.Get("at"))...)}
}

func readSettings(v input.Value) Settings {
	return Settings{
		Radius: amount(v.Get("radius"), "radius", navmesh.MaxRadius), Speed: amount(v.Get("speed"), "speed", crowd.MaxSpeed),
		Acceleration: amount(v.Get("acceleration"), "number", crowd.MaxAcceleration), TurnRate: amount(v.Get("turn_rate"), "turn rate", crowd.MaxTurnRate),
		Facing: optional(v.Get("facing"), input.Value.Num), Flying: optional(v.Get("flying"), input.Value.Bool),
		Priority: whole[uint8](v.Get("priority"), math.MaxUint8), Team: whole[uint8](v.Get("team"), crowd.MaxLayer),
		Ignores: readSet(v.Get("ignores"), crowd.MaxLayer), Resists: readSet(v.Get("resists"), crowd.MaxLayer),
		Profile: whole[uint8](v.Get("profile"), navmesh.MaxProfiles-1), Keys: readSet(v.Get("keys"), 31), Tag: optional(v.Get("tag"), readTag),
	}
}

func optional[T any](v input.Value, read func(input.Value) T) *T {
	if !v.Exists() {
		return nil
	}
	return new(read(v))
}

func value[T any](optional *T) (zero T) {
	if optional == nil {
		return zero
	}
	return *optional
}

func flag(v input.Value) bool { return v.Exists() && v.Bool() }

func whole[T int | uint8 | uint16](v input.Value, most int) *T {
	return optional(v, func(v input.Value) T { return T(v.Int(0, most)) })
}

func amount(v input.Value, noun string, most int) *fixmath.Num {
	n := optional(v, input.Value.Num)
	if n != nil && (n.Sign() < 0 || n.Greater(fixmath.Int(most))) {
		v.Failf("want a %s from 0 to %d, found %v", noun, most, *n)
	}
	return n
}

func readSet(v input.Value, most int) *Set {
	return optional(v, func(list input.Value) (set Set) {
		for item := range list.Items() {
			set |= 1 << item.Int(0, most)
		}
		return set
	})
}

func readTag(v input.Value) uint64 {
	tag, err := strconv.ParseUint(string(v.Raw()), 10, 64)
	if err != nil {
		v.Failf("want a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return tag
}

func readName(v input.Value) string {
	name := v.Text()
	if name == "" {
		v.Failf("the name is empty")
	}
	return name
}

// readChoice reads one of some names, of which the first stands for none and cannot be chosen.
func readChoice(v input.Value, noun string, names []string) string {
	name, choices := value(optional(v, readName)), names[min(1, len(names)):]
	if name != "" && !slices.Contains(choices, name) {
		v.Check(input.Unknown(noun, name, choices))
	}
	return name
}
