package route

import (
	"slices"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// mostCandidates is how many of its group's routes a unit considers joining.
const mostCandidates = 8

// ledger hands out the table's rows.
type ledger struct {
	// vacant lists the rows without a route, the lowest last. extra counts the stations beyond leastStations.
	vacant []int32
	extra  int
	// byGroup lists the routes of each group, if listed is set.
	byGroup    buckets
	listed     bool
	candidates []int32
}

type account struct {
	// first is the row of a member, unless the planner has just moved it.
	members, first int32
	// beyond sums the members' way left, and slowest is the least of their speeds.
	beyond  int64
	slowest int32
}

func (t *Table) count(index int32, progress *unit.Progress, speed int32) {
	a := &t.accounts[progress.Route-1]
	if a.members++; a.members == 1 {
		a.first, a.slowest = index, speed
	}
	a.beyond, a.slowest = a.beyond+int64(progress.Beyond), min(a.slowest, speed)
}

// sweep frees the routes that have no members.
func (l *ledger) sweep(t *Table) {
	l.vacant, l.extra = l.vacant[:0], 0
	for row := range slices.Backward(t.Routes) {
		if l.extra += extraOf(t.Stations.At(row)); t.accounts[row].members == 0 {
			l.free(t, int32(row))
		}
	}
}

func extraOf(stations []Station) int { return max(len(stations)-leastStations, 0) }

func (l *ledger) free(t *Table, row int32) {
	l.extra -= extraOf(t.Stations.At(int(row)))
	t.Routes[row], l.vacant = Route{}, append(l.vacant, row)
	t.Stations.Drop(int(row), MostStations)
}

// trim drops the vacant rows at the end.
func (l *ledger) trim(t *Table) {
	rows := len(t.Routes)
	for rows > 0 && len(t.Stations.At(rows-1)) == 0 {
		rows--
	}
	t.Routes = t.Routes[:rows]
	t.Stations.Resize(rows)
}

// limit returns the most stations for a new route of so many members, among so many rows of units.
func (l *ledger) limit(members, rows int) int {
	return min(ownStations+members, MostStations, leastStations+max((StationsPerUnit-leastStations)*rows+SpareStations-l.extra, 0))
}

// add stores a route for a first member, and returns its link.
func (l *ledger) add(t *Table, u *unit.Row, r Route, stations []Station) int32 {
	l.move(t, u, 0)
	row := slab.Take(&l.vacant, &t.Routes)
	t.Stations.Resize(len(t.Routes))
	t.Stations.Set(int(row), stations)
	t.accounts, l.extra, t.Routes[row] = slab.Grown(t.accounts, len(t.Routes)), l.extra+extraOf(stations), r
	l.move(t, u, row+1)
	return row + 1
}

// move puts a unit on another route, or on none.
func (l *ledger) move(t *Table, u *unit.Row, link int32) {
	old := u.Route
	if u.Route = link; link != 0 {
		t.count(u.Index, u.Progress, u.Speed)
	}
	if old != 0 {
		a := &t.accounts[old-1]
		if a.beyond -= a.beyond / int64(a.members); a.members == 1 {
			l.free(t, old-1)
		}
		a.members--
	}
}

// candidatesFor lists the links of the most used routes of a unit's group.
func (p *Planner) candidatesFor(index int32) {
	l := &p.ledger
	if !l.listed {
		l.listed = true
		l.byGroup.open(p.Groups.Len())
		for row, a := range p.Table.accounts {
			if a.members > 0 && p.Table.Routes[row].Order == p.Units.Order[a.first] {
				l.byGroup.add(p.Groups.PlaceOf(a.first), int32(row+1))
			}
		}
	}
	l.candidates = l.candidates[:0]
	if bucket := l.byGroup.of[p.Groups.PlaceOf(index)]; bucket != 0 {
		for _, link := range l.byGroup.members(int(bucket - 1)) {
			l.offer(&p.Table, link)
		}
	}
}

// offer makes a route a candidate, in place of the one with the fewest members if there are enough.
func (l *ledger) offer(t *Table, link int32) {
	members := t.accounts[link-1].members
	place := len(l.candidates)
	for place > 0 && t.accounts[l.candidates[place-1]-1].members <= members {
		place--
	}
	l.candidates = slices.Insert(l.candidates, place, link)
	l.candidates = l.candidates[:min(len(l.candidates), mostCandidates)]
}
