package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

// demoArmy is what each side has. The large units are placed first, in the middle.
var demoArmy = []struct {
	count         int
	radius, speed fixmath.Num
}{
	{6, fixmath.Ratio(9, 10), fixmath.Int(6)},
	{24, fixmath.Ratio(3, 4), fixmath.Int(7)},
	{50, fixmath.Ratio(3, 5), fixmath.Int(8)},
}

// demoFront is the width of an army: six abreast, which a door takes without a halt.
var demoFront = fixmath.Ratio(45, 4)

var demoLevel = rooms.Options{
	Seed: 8, Rooms: 7, MinCells: 3, MaxCells: 4, CellSize: fixmath.Int(16), DoorWidth: fixmath.Int(12), WallThickness: fixmath.Ratio(3, 2),
	Loops: fixmath.Ratio(1, 2), Pillars: fixmath.Ratio(1, 2), Symmetry: rooms.HalfTurn,
}

type demoOptions struct {
	level rooms.Options
	sim   simOptions
}

func demoCommand() *cobra.Command {
	o := demoOptions{level: demoLevel}
	o.sim.camera.file, o.sim.camera.animate = "demo.svg", true
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Send two armies through each other on a generated level",
		Long: `Generate a level, send two armies of mixed sizes to each other's base, and write the run
as an SVG that plays in a browser. The hash it prints is the same on every machine.`,
		Args: wantArgs(0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	o.sim.register(cmd)
	cmd.Flags().Var(seedFlag(&o.level.Seed), "seed", fmt.Sprintf("a number that picks the level (default %d)", o.level.Seed))
	return cmd
}

func (o *demoOptions) run(cmd *cobra.Command) error {
	camera := &o.sim.camera
	if err := o.sim.check(cmd); err != nil {
		return err
	}
	plan, err := generate(o.level)
	if err != nil {
		return err
	}
	s, err := plan.battle()
	if err != nil {
		return err
	}
	run, err := o.sim.scene.start(s)
	if err != nil {
		return err
	}
	for group := range s.Groups {
		player := group / len(demoArmy)
		camera.groupLooks = append(camera.groupLooks, draw.Look{Label: fmt.Sprint("army ", player+1), Ink: draw.Ink(player)})
	}
	if err := o.sim.simulate(cmd, run, "Two armies change places"); err != nil {
		return err
	}
	if camera.file != standardOutput && camera.file != "" {
		cmd.PrintErrf("Wrote %s: open it in a browser.\n", camera.file)
	}
	return nil
}

// battle places an army in each base and orders it to the other.
func (p *floorPlan) battle() (*scene.Scene, error) {
	query := p.mesh.NewQuery()
	march, err := p.walk(query, p.base(0), p.base(1))
	if err != nil {
		return nil, err
	}
	// The slowest units get the time to walk the way twice, and a minute more to meet and to settle.
	s := &scene.Scene{Outline: p.Outline, TickRate: 30}
	s.Ticks = s.TickRate * (2*int(march.Length.Div(demoArmy[0].speed).Ceil()) + 60)

	camp := placer{query: query, centre: p.base(0)}
	var groups []scene.Group
	for _, kind := range demoArmy {
		group := scene.Group{Settings: scene.Settings{Radius: &kind.radius, Speed: &kind.speed}}
		if group.At, err = camp.place(kind.count, kind.radius); err != nil {
			return nil, err
		}
		groups = append(groups, group)
	}
	for player := range p.Bases {
		for i, group := range groups {
			group.Name, group.Team, group.Keys = fmt.Sprint(player, "/", i), new(uint8(player)), new(scene.Set(1<<player))
			s.Groups = append(s.Groups, group)
			s.Orders = append(s.Orders, scene.Order{
				Group: group.Name, Move: &scene.Target{Point: new(p.base(1 - player))},
				Manner: scene.Manner{Formation: "box", Width: demoFront},
			})
			groups[i].At = mirrored(group.At, p.Options.Symmetry)
		}
	}
	// A screen is wider than it is tall.
	if low, high := p.mesh.Bounds(); high.Y.Sub(low.Y).Greater(high.X.Sub(low.X)) {
		s = s.Moved(fixmath.Degrees(fixmath.Int(90)), fixmath.Vec2{})
	}
	return s, nil
}

func mirrored(points []fixmath.Vec2, symmetry rooms.Symmetry) (images []fixmath.Vec2) {
	for _, point := range points {
		images = append(images, symmetry.Image(point))
	}
	return images
}

// placer finds free places round a centre, nearest first.
type placer struct {
	query  *navmesh.Query
	centre fixmath.Vec2
	taken  []place
}

type place struct {
	centre fixmath.Vec2
	radius fixmath.Num
}

func (p *placer) place(count int, radius fixmath.Num) (places []fixmath.Vec2, err error) {
	// Candidates wind outwards like a sunflower's seeds, a golden angle apart.
	const goldenAngle, candidates = 0x61c88647, 50_000
	spacing, agent := fixmath.Ratio(1, 8), navmesh.Agent{Radius: radius}
	for n := range uint32(candidates) {
		point := p.centre.Add(fixmath.Angle(n * goldenAngle).Vec().Mul(fixmath.Int(n).Sqrt().Mul(spacing)))
		if !p.isFree(point, radius.Add(spacing)) {
			continue
		}
		if hit, err := p.query.Sweep(agent, p.centre, point); err != nil {
			return nil, err
		} else if hit.Blocked {
			continue
		}
		p.taken = append(p.taken, place{point, radius})
		if places = append(places, point); len(places) == count {
			return places, nil
		}
	}
	return nil, errors.New("the base is too small for the army; try another --seed")
}

func (p *placer) isFree(point fixmath.Vec2, radius fixmath.Num) bool {
	for _, other := range p.taken {
		if reach := radius.Add(other.radius); point.DistanceSq(other.centre).Less(reach.Mul(reach)) {
			return false
		}
	}
	return true
}
