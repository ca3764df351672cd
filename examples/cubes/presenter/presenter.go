// Package presenter turns a game that jumps about in time into pictures that do not.
// It only reads the game, so it is free to use floats, clocks and maps.
package presenter

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/rules"
)

const (
	// A correction becomes an offset that halves in halfLife. One beyond snapBeyond would look like flight.
	halfLife   = 50 * time.Millisecond
	snapBeyond = 3.0
	fadeTime   = 250 * time.Millisecond
	blastTime  = 600 * time.Millisecond
	// blastMemory, in ticks, is far longer than any rollback that could repeat or shift a blast.
	blastMemory = 5 * rules.TickRate
)

// Presenter follows one game. The zero value is ready.
type Presenter struct {
	// tick is the latest stepped, and blend how far towards it the last picture was.
	tick   int64
	blend  float64
	actors map[rules.Name]*actor
	blasts map[rules.Name]*blast
}

// actor is a cube on screen, which may outlast the cube.
type actor struct {
	cube             rules.Cube
	from, to, offset Point
	opacity          float64
	// mispredicted fades out. seen is scratch.
	mispredicted, seen bool
}

type blast struct {
	rules.Blast
	tick int64
	age  time.Duration
}

// Stepped must be told of every step, first or repeated. A rollback ends by stepping the latest tick
// again, and the difference from the first time is the correction.
func (p *Presenter) Stepped(game *rules.Game) {
	if p.actors == nil {
		p.actors, p.blasts = map[rules.Name]*actor{}, map[rules.Name]*blast{}
	}
	p.noteBlasts(game)
	if game.Tick < p.tick {
		return
	}
	corrected := game.Tick != p.tick+1
	for cube := range game.Cubes() {
		p.place(cube, game.Tick, corrected)
	}
	for name, a := range p.actors {
		if !a.seen && !corrected && !a.mispredicted {
			delete(p.actors, name)
		} else if !a.seen && !a.mispredicted {
			a.from = a.from.towards(a.to, p.blend)
			a.to = a.from
		}
		a.mispredicted, a.seen = !a.seen, false
	}
	p.tick = game.Tick
}

func (p *Presenter) place(cube rules.Cube, tick int64, corrected bool) {
	from, to := pointOf(cube.Previous), pointOf(cube.Position)
	a := p.actors[cube.Name]
	switch {
	case a == nil && corrected:
		a = &actor{}
	case a == nil:
		a = &actor{opacity: 1}
	case tick == p.tick:
		a.shift(a.from.towards(a.to, p.blend), from.towards(to, p.blend))
	default:
		a.shift(a.to, from)
	}
	a.cube, a.from, a.to, a.seen = cube, from, to, true
	p.actors[cube.Name] = a
}

// shift keeps an actor where it is on screen, though its true place has moved.
func (a *actor) shift(was, is Point) {
	a.offset = Point{a.offset[0] + was[0] - is[0], a.offset[1] + was[1] - is[1]}
	if math.Hypot(a.offset[0], a.offset[1]) > snapBeyond {
		a.offset = Point{}
	}
}

// noteBlasts starts each blast the first time that it is seen, without waiting for it to be confirmed.
func (p *Presenter) noteBlasts(game *rules.Game) {
	for _, b := range game.Blasts {
		if p.blasts[b.Cube] == nil {
			p.blasts[b.Cube] = &blast{Blast: b, tick: game.Tick}
		}
	}
	maps.DeleteFunc(p.blasts, func(_ rules.Name, b *blast) bool { return b.tick < game.Tick-blastMemory })
}

// Pass lets time pass, and says how far the game's clock is from the tick before towards the latest.
// Call it on every frame, whether or not a picture is wanted.
func (p *Presenter) Pass(elapsed time.Duration, blend float64) {
	p.blend = blend
	decay, fade := math.Exp2(-elapsed.Seconds()/halfLife.Seconds()), elapsed.Seconds()/fadeTime.Seconds()
	for name, a := range p.actors {
		a.offset = Point{}.towards(a.offset, decay)
		if !a.mispredicted {
			a.opacity = min(a.opacity+fade, 1)
		} else if a.opacity -= fade; a.opacity <= 0 {
			delete(p.actors, name)
		}
	}
	for _, b := range p.blasts {
		b.age += elapsed
	}
}

func (p *Presenter) where(a *actor) Point {
	at := a.from.towards(a.to, p.blend)
	return Point{at[0] + a.offset[0], at[1] + a.offset[1]}
}

// cubes are in the order of their birth.
func (p *Presenter) cubes() []Cube {
	cubes := make([]Cube, 0, len(p.actors))
	for name, a := range p.actors {
		stats := name.Kind().Stats()
		cube := Cube{
			Name: name, Team: name.Team(), Big: name.Kind() == rules.Big, At: p.where(a), Radius: stats.Radius.Float64(),
			Health: max(float64(a.cube.Health), 0) / float64(stats.Health), Opacity: a.opacity,
		}
		if victim := p.actors[a.cube.Victim]; victim != nil && !a.mispredicted {
			cube.Hitting = new(p.where(victim))
		}
		cubes = append(cubes, cube)
	}
	slices.SortFunc(cubes, func(a, b Cube) int { return cmp.Compare(a.Name, b.Name) })
	return cubes
}

func (p *Presenter) playingBlasts() []Blast {
	blasts := []Blast{}
	for name, b := range p.blasts {
		if b.age < blastTime {
			blasts = append(blasts, Blast{name, name.Team(), pointOf(b.Position), name.Kind() == rules.Big, b.AtBase, b.age.Seconds() / blastTime.Seconds()})
		}
	}
	return blasts
}
