package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

// longestLoop is how many seconds an animation may take before it is played faster than life.
const longestLoop = 24

// camera makes the picture of a run: its trails, an animation of it, or one moment of it.
type camera struct {
	pictureFlags
	animate bool
	speed   fixmath.Num
	// at is the tick after whose step the run ends and is drawn by states, or -1.
	at int
	// groupLooks, if there are any, replace the names and inks of the scene's groups.
	groupLooks []draw.Look

	film  draw.Film
	units []draw.Unit
	// groups holds the index of each unit's group.
	groups []int
}

func (c *camera) register(cmd *cobra.Command) {
	c.at = -1
	c.pictureFlags.register(cmd, []string{layerWalls, layerTrails, layerUnits},
		layerVelocities, layerPaths, layerRoutes, layerSlots, layerField, layerClearance, layerTriangles, layerPortals)
	flags := cmd.Flags()
	flags.BoolVar(&c.animate, "animate", c.animate, "make the picture play by itself in a browser")
	flags.Var(wholeFlag("TICK", &c.at, 0, scene.MaxTicks), "at", "stop after this tick's step, and draw units by state with velocities, paths, routes and slots")
	flags.Var(numberFlag("TIMES", &c.speed, func(speed fixmath.Num) error {
		if speed.Less(fixmath.Ratio(1, 100)) || speed.Greater(fixmath.Int(10_000)) {
			return errors.New("want from 0.01 to 10000")
		}
		return nil
	}), "speed", fmt.Sprintf("play the animation this many times as fast as life (default: enough to fit %d s)", longestLoop))
}

func (c *camera) check(cmd *cobra.Command) error {
	if c.at >= 0 {
		if c.animate && cmd.Flags().Changed("animate") {
			return errors.New("--at draws one moment, so it cannot go with --animate; --ticks shortens an animation")
		}
		c.animate, c.usual = false, []string{layerWalls, layerUnits, layerVelocities, layerPaths, layerRoutes, layerSlots}
	}
	if !c.speed.IsZero() && !c.animate {
		return errors.New("--speed is for an animation: add --animate")
	}
	if c.animate && (c.shows(layerVelocities) || c.plans() != 0) {
		return errors.New("an animation has no velocities or paths, and no routes, slots or field; --at TICK draws them")
	}
	return c.pictureFlags.check(cmd)
}

// plans returns the parts of the world that the chosen layers show of where units mean to go.
func (c *camera) plans() (parts crowd.Part) {
	for layer, part := range map[string]crowd.Part{
		layerPaths: crowd.PartAims, layerRoutes: crowd.PartRoutes, layerSlots: crowd.PartSlots, layerField: crowd.PartField,
	} {
		if c.shows(layer) {
			parts |= part
		}
	}
	return parts
}

// aim readies the camera for a run that is about to start, and returns its watcher.
func (c *camera) aim(run *scene.Run) (watcher, error) {
	if c.at >= run.Scene.Ticks {
		return nil, fmt.Errorf("--at %d is after the last tick, %d; --ticks makes the run longer", c.at, run.Scene.Ticks-1)
	}
	if c.at >= 0 {
		run.Scene.Ticks = c.at + 1
	}
	for index, group := range run.Scene.AllGroups() {
		for _, position := range group.At {
			c.units, c.groups = append(c.units, draw.Unit{Position: position, Radius: *group.Radius}), append(c.groups, index)
		}
	}
	filming := c.file != "" && (c.animate || c.shows(layerTrails))
	record := func(run *scene.Run) error {
		if filming {
			c.film.Record(run.Tick(), c.capture(run))
		}
		return nil
	}
	return record, record(run)
}

// capture returns the units as they are now, and the absent where they were last or will be first. It reuses its result.
func (c *camera) capture(run *scene.Run) []draw.Unit {
	for i, id := range run.Units {
		disc := &c.units[i]
		if disc.Velocity, disc.Absent = (fixmath.Vec2{}), true; c.at < 0 {
			disc.Look = c.groups[i]
		}
		if unit, alive := run.World.Unit(id); alive && unit.State != crowd.Garrisoned {
			disc.Position, disc.Velocity, disc.Radius, disc.Absent = unit.Position, unit.Velocity, unit.Radius, false
			if c.at >= 0 {
				def, _ := run.World.Def(id)
				disc.Look = stateLook(unit, def.Speed)
			}
		}
	}
	return c.units
}

// develop returns the picture of a run that has ended.
func (c *camera) develop(run *scene.Run, title string) []byte {
	s, units := run.Scene, c.capture(run)
	looks := c.looks(s, units)
	var sketch draw.Sketch
	run.World.Draw(&sketch, crowd.View{
		Parts: crowd.PartMesh | crowd.PartWalls | crowd.PartBuildings | crowd.PartLinks | c.plans(), Min: c.frame.Min, Max: c.frame.Max,
	})
	picture := c.begin(c.backdrop(run, &sketch))
	if c.shows(layerTrails) {
		picture.Trails(&c.film, units, looks, c.animate)
	}
	picture.Plans(&sketch)

	when := fmt.Sprintf("%s at %d a second", counted(s.Ticks, "tick"), s.TickRate)
	if c.at >= 0 {
		when = fmt.Sprintf("after tick %d", c.at)
	}
	if c.animate {
		when = c.drawAnimation(picture, s, units, looks)
	} else {
		c.drawStill(picture, s, units, looks)
	}
	return render(picture, title, hash(run.World.Hash()), counted(len(units), "unit"), when)
}

func (c *camera) drawStill(picture *draw.Picture, s *scene.Scene, units []draw.Unit, looks []draw.Look) {
	markGoals := func() {
		for _, goal := range sharedGoals(s) {
			picture.Goal(goal, draw.White, "goal")
		}
	}
	// A goal shows above the crowd that has reached it, but must not hide a unit's number.
	numbered := c.at >= 0
	if numbered {
		markGoals()
	}
	if c.shows(layerUnits) {
		picture.Units(units, looks, numbered)
	}
	if !numbered {
		markGoals()
	}
	if c.shows(layerVelocities) {
		picture.Velocities(units)
	}
}

// drawAnimation plays the run up to a second after its last motion, and returns words for the caption.
func (c *camera) drawAnimation(picture *draw.Picture, s *scene.Scene, units []draw.Unit, looks []draw.Look) string {
	works := listWorks(s)
	ticks := c.film.LastMotion()
	for _, w := range works {
		if ticks = max(ticks, w.from); w.until < s.Ticks {
			ticks = max(ticks, w.until)
		}
	}
	ticks = min(ticks+s.TickRate, s.Ticks)
	seconds, speed := fixmath.Ratio(ticks, s.TickRate), c.speed
	if speed.IsZero() {
		speed = fixmath.Int(max(seconds.Div(fixmath.Int(longestLoop)).Ceil(), 1))
	}
	picture.StartClock(ticks, seconds.MulDiv(fixmath.Int(1000), speed).Round())

	for _, w := range works {
		picture.During(w.from, w.until, func() { w.draw(picture, s) })
	}
	if c.shows(layerUnits) {
		picture.Animate(&c.film, units, looks)
	}
	return fmt.Sprintf("%s at %d a second · played at %v× speed", counted(ticks, "tick"), s.TickRate, speed)
}

func (c *camera) looks(s *scene.Scene, units []draw.Unit) (looks []draw.Look) {
	if c.at >= 0 {
		looks = append(slices.Clone(stateLooks), heldUpLook)
		counts := make([]int, len(looks))
		for _, unit := range units {
			if !unit.Absent {
				counts[unit.Look]++
			}
		}
		for i, count := range counts {
			looks[i].Label = fmt.Sprint(count, " ", looks[i].Label)
		}
		return looks
	}
	if c.groupLooks != nil {
		return c.groupLooks
	}
	for i, group := range s.AllGroups() {
		looks = append(looks, draw.Look{Label: group.Name, Ink: draw.Ink(i)})
	}
	return looks
}

// backdrop has the ground as it is now, unless what stands on it is to be animated.
func (c *camera) backdrop(run *scene.Run, now *draw.Sketch) backdrop {
	b := backdrop{outline: run.Scene.Outline, kinds: run.Scene.Kinds, walls: run.Mesh.Walls(), triangles: run.Mesh.Triangles()}
	if !c.animate {
		b.walls, b.triangles, b.links = slices.Values(now.Walls), slices.Values(now.Triangles), now.Links
		b.tint = func(picture *draw.Picture) { picture.Works(now.Buildings, b.kinds) }
	}
	for _, unit := range c.units {
		b.radius = b.radius.Max(unit.Radius)
	}
	return b
}
