package scene

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"testing/fstest"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/format/input"
)

// Limits on a scene.
const (
	MaxUnits  = 1_000_000
	MaxTicks  = 10_000_000
	MaxOrders = 1_000_000
)

// DefaultTickRate is that of a scene which gives none.
const DefaultTickRate = 30

// Load reads the scene at a path of the operating system.
func Load(path string) (*Scene, error) { return LoadFS(input.Disk{}, path) }

// Is reports whether a file is meant as a scene, and not as a level.
func Is(fsys fs.FS, name string) bool {
	file, err := input.Read(fsys, name)
	if err != nil {
		return false
	}
	root, err := file.JSON()
	return err == nil && (root.Has("level") || root.Has("groups") || root.Has("ticks"))
}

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

	root.Only("level", "level_name", "solid", "scale", "kinds", "profiles", "tick_rate", "ticks", "groups", "orders")
	r := reader{Scene: Scene{TickRate: DefaultTickRate}}
	if rate := root.Get("tick_rate"); rate.Exists() {
		r.TickRate = rate.Int(1, crowd.MaxTickRate)
	}
	r.Ticks = root.Get("ticks").Int(1, MaxTicks)
	roster := r.readGroups(root.Get("groups"))
	r.readLevel(fsys, name, root)
	r.readOrders(roster, root.Get("orders"))
	if err := root.Err(); err != nil {
		return nil, err
	}
	return &r.Scene, nil
}

// ReadOrders reads a JSON list of orders for the scene, whose ticks may be left out.
func (s *Scene) ReadOrders(text []byte) (orders []Order, err error) {
	const name = "orders"
	file, err := input.Read(fstest.MapFS{name: {Data: text}}, name)
	if err != nil {
		return nil, err
	}
	list, err := file.JSON()
	if err != nil {
		return nil, err
	}
	r := reader{Scene: *s}
	for v := range list.Items() {
		orders = append(orders, r.readOrder(v))
	}
	return orders, list.Err()
}

type reader struct {
	Scene
	shapes input.Shapes
}

func (m mistake) report(v input.Value) {
	if m.key != "" {
		v = v.Get(m.key)
	}
	v.Check(m.err)
}

func (r *reader) readGroups(list input.Value) *roster {
	list.Expect(input.KindList)
	roster := newRoster(nil, nil)
	for v := range list.Items() {
		group := r.readGroup(v)
		roster.checkGroup(group).report(v)
		roster.enlist(group)
		r.Groups = append(r.Groups, *group)
	}
	return roster
}

func (r *reader) readOrders(roster *roster, list input.Value) {
	type placed struct {
		*Order
		at input.Value
	}
	var orders []placed
	for i := range r.Orders {
		roster.admit(&r.Orders[i])
	}
	for v := range list.Items() {
		order := r.readOrder(v)
		order.Tick = v.Get("tick").Int(0, MaxTicks)
		if orders = append(orders, placed{&order, v}); len(orders) > MaxOrders {
			v.Failf("the scene is over the limit of %d orders", MaxOrders)
		}
	}
	slices.SortStableFunc(orders, func(a, b placed) int { return cmp.Compare(a.Tick, b.Tick) })

	late := 0
	r.Orders = slices.Grow(r.Orders, len(orders))
	for _, order := range orders {
		if wrong := roster.check(order.Order); wrong.err != nil {
			wrong.report(order.at)
			return
		}
		roster.admit(order.Order)
		if r.Orders = append(r.Orders, *order.Order); order.Tick >= r.Ticks {
			late++
		}
	}
	if late > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("orders that come after the last tick, %d: %d", r.Ticks-1, late))
	}
}
