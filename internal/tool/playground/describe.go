package playground

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// levelInfo is what a page knows of a level beside its mesh.
type levelInfo struct {
	Title    string          `json:"title"`
	TickRate int             `json:"tickRate"`
	Bounds   [2]fixmath.Vec2 `json:"bounds"`
	Kinds    []string        `json:"kinds,omitempty"`
	Areas    []work          `json:"areas,omitempty"`
	Objects  []object        `json:"objects,omitempty"`
	// Closed lists the kinds that the mesh leaves out: those that are closed to profile 0.
	Closed   []int    `json:"closed,omitempty"`
	Profiles []string `json:"profiles"`
	Notes    []string `json:"notes,omitempty"`
}

// object is one of a level's named points, lines and zones. A zone ends with its first point.
type object struct {
	Name   string         `json:"name"`
	At     fixmath.Vec2   `json:"at"`
	Points []fixmath.Vec2 `json:"points"`
}

// work is a building, a gate, a patch of paint or, with two points, a link.
type work struct {
	Name   string         `json:"name"`
	Points []fixmath.Vec2 `json:"points"`
	Kind   navmesh.Kind   `json:"kind"`
	Keys   scene.Set      `json:"keys"`
	Gate   bool           `json:"gate,omitempty"`
	TwoWay bool           `json:"twoWay,omitempty"`
}

func describeLevel(title string, run *scene.Run) *levelInfo {
	s := run.Scene
	info := &levelInfo{Title: title, TickRate: s.TickRate, Kinds: s.Kinds, Notes: s.Notes}
	info.Bounds[0], info.Bounds[1] = run.Mesh.Bounds()
	for _, area := range s.Outline.Areas {
		info.Areas = append(info.Areas, work{Points: area.Polygon, Kind: area.Kind})
	}
	for _, named := range s.Objects {
		if named.Name != "" {
			info.Objects = append(info.Objects, describeObject(named))
		}
	}
	for profile := range max(len(s.Outline.Profiles), 1) {
		info.Profiles = append(info.Profiles, describeProfile(s, profile))
	}
	for _, rule := range rulesOf(s, 0) {
		if rule.Closed {
			info.Closed = append(info.Closed, int(rule.Kind))
		}
	}
	return info
}

func describeObject(o level.Object) object {
	points := o.Points
	if o.Shape == level.Polygon {
		points = slices.Concat(points, points[:1])
	}
	return object{o.Name, o.Center(), points}
}

// rulesOf allows for a level without profiles, whose profile 0 has no rules.
func rulesOf(s *scene.Scene, profile int) navmesh.Profile {
	if profile < len(s.Outline.Profiles) {
		return s.Outline.Profiles[profile]
	}
	return nil
}

func describeProfile(s *scene.Scene, profile int) string {
	var rules []string
	for _, rule := range rulesOf(s, profile) {
		kind := "ground"
		if int(rule.Kind) < len(s.Kinds) {
			kind = s.Kinds[rule.Kind]
		}
		switch {
		case rule.Closed:
			rules = append(rules, "no "+kind)
		case !rule.Speed.IsZero():
			rules = append(rules, fmt.Sprintf("%s ×%v", kind, rule.Speed))
		case !rule.Price.IsZero():
			rules = append(rules, fmt.Sprintf("%s costs %v", kind, rule.Price))
		}
	}
	return fmt.Sprintf("%d: %s", profile, cmp.Or(strings.Join(rules, ", "), "all ground alike"))
}

// maker returns the order that made the building or link with a tag.
func maker(run *scene.Run, tag uint64) *scene.Order { return &run.Scene.Orders[tag-1] }

func listWorks(run *scene.Run) []work {
	works := []work{}
	for _, def := range run.World.Buildings() {
		o := maker(run, def.Tag)
		works = append(works, work{Name: o.Build, Points: def.Polygon, Kind: def.Kind, Keys: scene.Set(def.Keys), Gate: o.Keys != 0 || def.Keys != 0})
	}
	for _, def := range run.World.Links() {
		works = append(works, work{Name: maker(run, def.Tag).Link, Points: []fixmath.Vec2{def.From, def.To}, Keys: scene.Set(def.Keys), TwoWay: def.TwoWay})
	}
	return works
}

// unitInfo is what a click on a unit tells.
type unitInfo struct {
	Number int `json:"number"`
	// Facts are pairs of a label and a value.
	Facts  [][2]string `json:"facts"`
	Orders []string    `json:"orders,omitempty"`
	// Goals are the points of its orders, and Blocker the number of the unit that holds it up, or -1.
	Goals   []fixmath.Vec2 `json:"goals,omitempty"`
	Blocker int            `json:"blocker"`
}

func describeUnit(run *scene.Run, id crowd.UnitID, numbers []int) *unitInfo {
	u, _ := run.World.Unit(id)
	def, _ := run.World.Def(id)
	info := &unitInfo{Number: numbers[id.Index()], Blocker: -1}
	delay, why := run.World.Delay(id), "none"
	if delay.Cause != 0 {
		why = delay.Cause.String()
	}
	if _, alive := run.World.Unit(delay.By); alive {
		info.Blocker = numbers[delay.By.Index()]
		why += fmt.Sprint(" by unit ", info.Blocker)
	}
	info.Facts = [][2]string{
		{"State", u.State.String()},
		{"Delay", why},
		{"At", describePoint(u.Position)},
		{"Speed", fmt.Sprintf("%.2f of %.4g", u.Velocity.Length().Float64(), def.Speed.Float64())},
		{"Radius", fmt.Sprintf("%.4g", u.Radius.Float64())},
		{"Team", fmt.Sprint(u.Layer)},
		{"Profile", describeProfile(run.Scene, int(def.Profile))},
	}
	for _, order := range run.World.AppendOrders(nil, id) {
		info.Orders = append(info.Orders, describeOrder(run, order, numbers))
		if point, ok := order.Target.Point(); ok {
			info.Goals = append(info.Goals, point)
		}
	}
	return info
}

func describePoint(p fixmath.Vec2) string {
	return fmt.Sprintf("%.1f, %.1f", p.X.Float64(), p.Y.Float64())
}

func describeOrder(run *scene.Run, o crowd.Order, numbers []int) string {
	target := "to " + o.Target.String()
	if point, ok := o.Target.Point(); ok {
		target = "to " + describePoint(point)
	} else if id, ok := o.Target.Unit(); ok {
		target = fmt.Sprint("after unit ", numbers[id.Index()])
	} else if id, ok := o.Target.Building(); ok {
		if def, stands := run.World.Building(id); stands {
			target = "to " + maker(run, def.Tag).Build
		}
	}
	when := func(holds bool, words string) string {
		if holds {
			return words
		}
		return ""
	}
	return strings.Join(slices.DeleteFunc([]string{
		target, when(scene.IsAttack(o), "attacking"), when(o.Repeat, "on patrol"), when(o.Together, "together"),
		when(o.Formation != 0, "in "+cmp.Or(scene.FormationName(o.Formation), "formation")),
		when(!o.Range.IsZero(), fmt.Sprintf("within %.4g", o.Range.Float64())), when(o.InSight, "in sight"), when(o.Wait, "then wait"),
	}, func(words string) bool { return words == "" }), " · ")
}
