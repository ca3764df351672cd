package scene

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/internal/format/input"
)

// roster knows what the names and numbers in a scene mean after some of its orders.
type roster struct {
	names   []string
	members map[string]span
	units   int
	// things holds what stands under each name. makers holds, for each order, the index of the one that made what it names.
	things map[string]thing
	makers []int
	// attacks says that there is an attack-move among the orders.
	attacks bool
}

// span is the index of a group, and the numbers of its units.
type span struct{ group, first, count int }

type thing struct {
	noun  string
	maker int
}

// mistake is what is wrong with one of an order's keys, or without a key with all of it.
type mistake struct {
	key string
	err error
}

func mistakef(key, format string, args ...any) mistake {
	return mistake{key, fmt.Errorf(format, args...)}
}

// newRoster takes groups and orders that are sound.
func newRoster(groups []Group, orders []Order) *roster {
	r := &roster{members: map[string]span{}, things: map[string]thing{}}
	for i := range groups {
		r.enlist(&groups[i])
	}
	for i := range orders {
		r.admit(&orders[i])
	}
	return r
}

func (r *roster) checkGroup(group *Group) mistake {
	if _, taken := r.members[group.Name]; taken {
		return mistakef("name", "there are two groups called %s", input.Quote(group.Name))
	}
	if max(r.units+len(group.At), len(r.names)+1) > MaxUnits {
		return mistakef("", "the scene is over the limit of %d units", MaxUnits)
	}
	return mistake{}
}

func (r *roster) enlist(group *Group) {
	r.members[group.Name] = span{len(r.names), r.units, len(group.At)}
	r.names, r.units = append(r.names, group.Name), r.units+len(group.At)
}

// check finds what keeps an order from being the next.
func (r *roster) check(o *Order) mistake {
	if len(r.makers) >= MaxOrders {
		return mistakef("", "the scene is over the limit of %d orders", MaxOrders)
	}
	if o.Spawn != nil {
		return mistake{"spawn", r.checkGroup(o.Spawn).err}
	}
	if old, taken := r.things[o.Makes()]; taken {
		return mistakef("", "a %s called %s already stands at tick %d", old.noun, input.Quote(o.Makes()), o.Tick)
	}
	if name, noun := o.names(); name != "" {
		if found, stands := r.things[name]; !stands || found.noun != noun && o.Demolish == "" {
			return mistakef("", "no %s called %s stands at tick %d", noun, input.Quote(name), o.Tick)
		}
	}
	return r.checkUnits(o)
}

func (r *roster) checkUnits(o *Order) mistake {
	members, known := r.members[o.Group]
	if o.Group != "" && !known {
		return mistake{"group", input.Unknown("group", o.Group, r.names)}
	}
	highest := -1
	for _, number := range o.Units {
		highest = max(highest, number)
	}
	if unit := o.target().Unit; unit != nil {
		highest = max(highest, *unit)
	}
	if highest >= r.units {
		return mistakef("", "there is no unit %d at tick %d: they count from 0, and there are %d", highest, o.Tick, r.units)
	}
	if count := members.count + len(o.Units); o.MoveEach != nil && len(o.MoveEach) != count {
		return mistakef("move_each", "there are %d goals for the %d units of %s", len(o.MoveEach), count, input.Quote(cmp.Or(o.Group, "units")))
	}
	return mistake{}
}

// names returns the name of the standing thing that an order refers to, and what that must be.
func (o *Order) names() (name, noun string) {
	if field := o.target().Field; field != "" {
		return field, "field"
	}
	return cmp.Or(o.target().Building, o.SetKeys, o.Demolish), "building"
}

func (r *roster) admit(o *Order) {
	index := len(r.makers)
	name, _ := o.names()
	r.makers = append(r.makers, r.things[name].maker)
	r.attacks = r.attacks || o.Attack
	switch {
	case o.Spawn != nil:
		r.enlist(o.Spawn)
	case o.Build != "":
		r.things[o.Build] = thing{"building", index}
	case o.Link != "":
		r.things[o.Link] = thing{"link", index}
	case o.Field != "":
		r.things[o.Field] = thing{"field", index}
	default:
		delete(r.things, o.Demolish)
	}
}
