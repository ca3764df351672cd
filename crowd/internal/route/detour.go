package route

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/motion/nearby"
	"github.com/fixnav/fixnav/navmesh"
)

// Whatever a unit cannot shove, and is not leaving, is terrain to it. Few paths meet any, so the mesh does not
// hold them. When a path does, the clumps that it runs into are put into the mesh for one more search.

const (
	// mostCovered bounds the units that one detour knows of, and mostRounds the clumps that it finds one behind another.
	mostCovered, mostRounds = 64, 3
	// lookoutRadii bounds how much of a path is checked, in the unit's radii.
	lookoutRadii = 512
)

// standers holds the units that are not leaving their places, and may matter to another's plan.
type standers struct {
	built bool
	discs []nearby.Disc
	grid  nearby.Grid
	found []int32
	// seen marks places in the grid, and clump lists the marked ones. covers are those to be put into the mesh.
	seen   []bool
	clump  []int32
	covers []nearby.Disc
	// shut says that the last goRound found no way, and that none of those in it is even trying to leave.
	shut bool
}

func (s *standers) build(c *unit.Columns) {
	s.built, s.discs = true, s.discs[:0]
	for i, status := range c.Status {
		if index := int32(i); status.Flags.Has(unit.Present) && c.Stands(index) {
			t := &c.Traits[i]
			if status.State == unit.Holding || status.State == unit.Moving || t.Speed == 0 || t.Resists != 0 || t.Priority != 0 || c.Order[i].HasReach() {
				s.discs = append(s.discs, c.Disc(index))
			}
		}
	}
	s.grid.Build(s.discs, 3*geom.One)
	s.seen, s.clump = slab.Grown(s.seen[:0], len(s.discs)), s.clump[:0]
}

func (s *standers) exist(c *unit.Columns) bool {
	if !s.built {
		s.build(c)
	}
	return len(s.discs) > 0
}

// near returns the places of those that touch a circle, in the order of their rows, until the next call.
func (s *standers) near(centre geom.Point, reach int64) []int32 {
	s.found = s.grid.Find(s.found, centre, reach)
	slices.SortFunc(s.found, func(a, b int32) int { return cmp.Compare(s.grid.Discs[a].ID, s.grid.Discs[b].ID) })
	return s.found
}

func (s *standers) forget() {
	for _, place := range s.clump {
		s.seen[place] = false
	}
	s.clump, s.covers = s.clump[:0], s.covers[:0]
}

// isBarred reports whether p.path runs into a clump that a unit would not simply walk round.
func (p *Planner) isBarred(u *unit.Row) bool {
	const skirted = 2
	s := &p.standers
	if u.Flies() || !s.exist(p.Units) {
		return false
	}
	s.forget()
	p.findClumps(u, skirted+1)
	mesh := p.Terrain.For(u.Traits).Mesh
	return len(s.covers) > skirted || slices.ContainsFunc(s.covers, func(disc nearby.Disc) bool {
		return !p.Terrain.Probe.IsClear(mesh, disc.Centre(), min(int64(disc.Radius)+2*u.Size(), navmesh.MaxRadius*geom.One))
	})
}

// findClumps adds to the covers, up to a limit, the units that bar p.path, and those that leave no gap to them.
// Those that stand on a point where the path ends do not bar it: the unit will rest beside them.
func (p *Planner) findClumps(u *unit.Row, limit int) {
	s, radius, points := &p.standers, u.Size(), p.path.points
	step, left := max(16*radius, 2*geom.One), max(lookoutRadii*radius, 32*geom.One)
	for i := 1; i < len(points); i++ {
		heading, length := geom.Polar(points[i].Sub(points[i-1]))
		for done := int64(0); done < length && left > 0 && len(s.covers) < limit; done, left = done+step, left-min(step, length-done) {
			piece := geom.Segment{A: points[i-1].Add(heading.Times(done)), B: points[i-1].Add(heading.Times(min(done+step, length)))}
			first := len(s.clump)
			p.spent++
			for _, place := range s.near(piece.A.Add(piece.B).Scale(1, 2), step/2+radius) {
				disc := s.grid.Discs[place]
				reach := (int64(disc.Radius) + radius) * 15 / 16
				if !s.seen[place] && piece.Within(disc.Centre(), reach*reach) && p.bars(disc, u) {
					s.seen[place], s.clump = true, append(s.clump, place)
				}
			}
			p.spread(u, first, limit)
		}
	}
}

func (p *Planner) bars(disc nearby.Disc, u *unit.Row) bool {
	reach := int64(disc.Radius) + u.Size()
	onEnd := !u.Order.HasReach() && disc.Centre().Sub(p.path.end()).LengthSq() < reach*reach
	return !onEnd && disc.ID != p.Groups.Of(u.Index).Goal.Unit && p.Units.Bars(disc.ID, u)
}

// spread goes through a clump from the given place in the list. It keeps to the rim: units with others all round add nothing.
func (p *Planner) spread(u *unit.Row, next, limit int) {
	s := &p.standers
	for ; next < len(s.clump) && len(s.covers) < limit; next++ {
		disc, known := s.grid.Discs[s.clump[next]], len(s.clump)
		var octants uint8
		for _, place := range s.near(disc.Centre(), int64(disc.Radius)+2*u.Size()) {
			other := s.grid.Discs[place]
			if p.spent++; other.ID == disc.ID || !p.bars(other, u) {
				continue
			}
			octants |= 1 << ((other.Centre().Sub(disc.Centre()).Vec().Angle() + fixmath.QuarterTurn/4) >> 29)
			if !s.seen[place] {
				s.seen[place], s.clump = true, append(s.clump, place)
			}
		}
		if octants|bits.RotateLeft8(octants, 1) != math.MaxUint8 {
			s.covers = append(s.covers, disc)
			continue
		}
		for _, place := range s.clump[known:] {
			s.seen[place] = false
		}
		s.clump = s.clump[:known]
	}
}

// goRound replaces p.path by one round the units that bar it, and reports whether there are any and there is such
// a path. If so, they stay in the mesh until Uncover.
func (p *Planner) goRound(u *unit.Row, q *query) bool {
	s := &p.standers
	if s.shut = false; u.Flies() || p.path.marks.Has(Partial) || !s.exist(p.Units) {
		return false
	}
	s.forget()
	p.spare.set(&p.path)
	for range mostRounds {
		known := len(s.covers)
		if p.findClumps(u, mostCovered); len(s.covers) == known {
			break
		}
		p.Terrain.Cover(q.traits, s.covers[known:])
		p.spent += coverWork * int64(len(s.covers)-known)
		if p.find(q); p.path.marks.Has(Partial) || p.path.points[0].Sub(q.from).Length() > int64(q.traits.Radius) {
			s.shut = p.path.marks.Has(Partial) && !slices.ContainsFunc(s.covers, func(d nearby.Disc) bool {
				return p.Units.Status[d.ID].State == unit.Moving && p.Units.Traits[d.ID].Speed > 0
			})
			p.Terrain.Uncover()
			p.path.set(&p.spare)
			break
		}
	}
	return p.Terrain.IsCovered()
}

// help serves units that others hold up. Near a target it looks for a free place, and otherwise for a way round.
func (p *Planner) help(cluster []int32) {
	if p.findPlace(cluster) {
		p.dismiss(cluster, func(*unit.Row) bool { return true })
		return
	}
	for started := false; len(cluster) > 0 && (!started || p.canPay()); started = true {
		cluster = p.lead(cluster, true)
	}
}
