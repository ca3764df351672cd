package scene

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// Limits on a scene.
const (
	MaxUnits  = 1_000_000
	MaxTicks  = 10_000_000
	MaxOrders = 1_000_000
)

const defaultTickRate = 30

// Load reads the scene at a path of the operating system.
func Load(path string) (*Scene, error) { return LoadFS(input.Disk{}, path) }

// LoadFS reads a scene, and the level it names, from a file system.
func LoadFS(fsys fs.FS, name string) (*Scene, error) {
	file, err := input.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	if first := file.FirstByte(); first != '{' && first != '/' {
		return nil, file.Errorf(0, `not a scene: want a JSON object with "level", "ticks" and "groups"`)
	}
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	if root.Get("floors").Exists() || root.Get("layers").Exists() {
		return nil, file.Errorf(0, "this is a level, not a scene")
	}

	root.Only("level", "level_name", "solid", "scale", "tick_rate", "ticks", "groups", "orders")
	r := reader{Scene: Scene{TickRate: defaultTickRate}, sizes: map[string]int{}}
	if rate := root.Get("tick_rate"); rate.Exists() {
		r.TickRate = rate.Int(1, crowd.MaxTickRate)
	}
	r.Ticks = root.Get("ticks").Int(1, MaxTicks)
	r.readGroups(root.Get("groups"))
	r.readOrders(root.Get("orders"))
	r.readLevel(fsys, name, root)
	if err := root.Err(); err != nil {
		return nil, err
	}
	return &r.Scene, nil
}

type reader struct {
	Scene
	shapes input.Shapes
	// names lists the groups, and sizes counts the units of each.
	names []string
	sizes map[string]int
}

func (r *reader) readLevel(fsys fs.FS, name string, root input.Value) {
	options := level.Options{Level: root.Get("level_name").Literal()}
	var scale input.Scale
	if v := root.Get("scale"); v.Exists() {
		var err error
		scale, err = input.ParseScale(v.Literal())
		v.Check(err)
		options.Scale = level.Scale(scale)
	}
	for item := range root.Get("solid").Items() {
		options.Solid = append(options.Solid, item.Text())
	}

	v := root.Get("level")
	if v.Kind() != input.KindString {
		v.Only("floors", "obstacles")
		r.Outline = (&input.Shapes{Scale: scale}).Outline(v)
		if len(options.Solid) > 0 {
			root.Get("solid").Failf("only Tiled maps and LDtk projects have layers")
		} else if options.Level != "" {
			root.Get("level_name").Failf("only LDtk projects hold several levels")
		}
		return
	}
	if root.Err() != nil {
		return
	}
	loaded, err := level.LoadFS(fsys, input.Beside(name, v.Text()), options)
	if v.Check(err); err == nil {
		r.Outline, r.Notes = loaded.Outline, append(r.Notes, loaded.Notes...)
	}
}

func (r *reader) readGroups(list input.Value) {
	list.Expect(input.KindList)
	units := 0
	for v := range list.Items() {
		v.Only("name", "radius", "speed", "at")
		group := Group{Name: readName(v.Get("name")), Radius: v.Get("radius").Num(), Speed: v.Get("speed").Num()}
		if _, taken := r.sizes[group.Name]; taken {
			v.Get("name").Failf("there are two groups called %s", input.Quote(group.Name))
		}
		v.Get("radius").Check(navmesh.CheckRadius(group.Radius))
		if group.Speed.Sign() < 0 || group.Speed.Greater(fixmath.Int(crowd.MaxSpeed)) {
			v.Get("speed").Failf("want a speed from 0 to %d, found %v", crowd.MaxSpeed, group.Speed)
		}
		group.At = r.shapes.Points(v.Get("at"))
		if units += max(len(group.At), 1); units > MaxUnits {
			v.Failf("the scene is over the limit of %d units", MaxUnits)
		}
		r.Groups, r.names, r.sizes[group.Name] = append(r.Groups, group), append(r.names, group.Name), len(group.At)
	}
}

func readName(v input.Value) string {
	name := v.Text()
	if name == "" {
		v.Failf("the name is empty")
	}
	return name
}

func (r *reader) readOrders(list input.Value) {
	type placed struct {
		Order
		at input.Value
	}
	var orders []placed
	for v := range list.Items() {
		if orders = append(orders, placed{r.readOrder(v), v}); len(orders) > MaxOrders {
			v.Failf("the scene is over the limit of %d orders", MaxOrders)
		}
	}
	slices.SortStableFunc(orders, func(a, b placed) int { return cmp.Compare(a.Tick, b.Tick) })

	standing, late := map[string]bool{}, 0
	for _, order := range orders {
		switch {
		case order.Build != "" && standing[order.Build]:
			order.at.Failf("a building called %s already stands at tick %d", input.Quote(order.Build), order.Tick)
		case order.Demolish != "" && !standing[order.Demolish]:
			order.at.Failf("no building called %s stands at tick %d", input.Quote(order.Demolish), order.Tick)
		case order.Tick >= r.Ticks:
			late++
		}
		standing[order.Build], standing[order.Demolish] = true, false
		r.Orders = append(r.Orders, order.Order)
	}
	if late > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("orders that come after the last tick, %d: %d", r.Ticks-1, late))
	}
}

// actions are the keys that say what an order does.
var actions = []string{"move", "move_each", "hold", "stop", "build", "demolish"}

func (r *reader) readOrder(v input.Value) Order {
	v.Only(append([]string{"tick", "group", "polygon"}, actions...)...)
	order := Order{Tick: v.Get("tick").Int(0, MaxTicks)}
	given := slices.DeleteFunc(slices.Clone(actions), func(key string) bool {
		return !v.Get(key).Exists() || v.Get(key).Kind() == input.KindBool && !v.Get(key).Bool()
	})
	if len(given) != 1 {
		v.Failf("an order needs exactly one of %s, but this has %d", input.List(actions), len(given))
		return order
	}

	action, argument, stray := given[0], v.Get(given[0]), "polygon"
	switch action {
	case "build":
		order.Build, order.Polygon, stray = readName(argument), r.shapes.Ring(v.Get("polygon")), "group"
	case "demolish":
		order.Demolish, stray = readName(argument), "group"
	default:
		r.readGroupOrder(&order, v.Get("group"), action, argument)
	}
	if v.Get(stray).Exists() {
		v.Get(stray).Failf("%q has no meaning with %q", stray, action)
	}
	return order
}

func (r *reader) readGroupOrder(order *Order, group input.Value, action string, argument input.Value) {
	order.Group = group.Text()
	size, known := r.sizes[order.Group]
	if !known {
		group.Check(input.Unknown("group", order.Group, r.names))
	}
	switch action {
	case "move":
		order.Move = new(r.shapes.Point(argument))
	case "move_each":
		if order.MoveEach = r.shapes.Points(argument); len(order.MoveEach) != size {
			argument.Failf("there are %d goals for the %d units of %s", len(order.MoveEach), size, input.Quote(order.Group))
		}
	case "hold":
		order.Hold = argument.Bool()
	case "stop":
		order.Stop = argument.Bool()
	}
}
