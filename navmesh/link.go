package navmesh

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/land"
)

// LinkDef describes a way that is not walked, such as a jump, a ladder or a teleporter.
//
// An agent uses it only while both ends are on ground that is open to it, and within its diameter of a
// point where it fits. Its path has those points. So a link with an end in a wall is kept, and unused.
type LinkDef struct {
	From, To fixmath.Vec2
	// TwoWay lets agents go from To to From as well.
	TwoWay bool
	// Price is what using the link costs a path. Zero means the distance between its ends.
	Price fixmath.Num
	// Duration is how many seconds it takes. It does not change paths.
	Duration fixmath.Num
	// Keys, unless zero, are those of which an agent needs one.
	Keys Keys
	// Profiles, unless zero, are those that may use it.
	Profiles Profiles
	// Tag is the game's own, and is only stored.
	Tag uint64
}

// Check returns an error if a field is beyond its limits.
func (d LinkDef) Check() error {
	for i, value := range [...]fixmath.Num{d.Price, d.Duration} {
		if value.Sign() < 0 || value.Raw() > MaxLinkPrice*geom.One {
			return fmt.Errorf("link's %s %v is %w: it must be between 0 and %d", [...]string{"price", "duration"}[i], value, ErrOutOfRange, MaxLinkPrice)
		}
	}
	return cmp.Or(CheckPoint(d.From), CheckPoint(d.To))
}

// LinkID is the handle of a link in a [Layer], and behaves as an [ObstacleID] does.
type LinkID uint64

// String returns the handle's index and generation, as in "3v1".
func (k LinkID) String() string { return ObstacleID(k).String() }

// Crossing says that a path takes a link from its point number At to the next.
type Crossing struct {
	Link LinkID
	At   int
}

// linkSlot is a row of a layer's state.
type linkSlot struct {
	Def        LinkDef
	Generation uint32
	Used       bool
}

// AddLink adds a link.
func (l *Layer) AddLink(def LinkDef) (LinkID, error) {
	if err := l.checkLink(def); err != nil {
		return 0, err
	}
	slot := slices.IndexFunc(l.links, func(s linkSlot) bool { return !s.Used })
	if slot < 0 {
		if slot = len(l.links); slot == MaxLinks {
			return 0, fmt.Errorf("one more link is %w: there can be %d", ErrOutOfRange, MaxLinks)
		}
		l.links = append(l.links, linkSlot{Generation: 1})
	}
	l.links[slot].Def, l.links[slot].Used = def, true
	l.pending, l.relink = true, true
	return l.linkHandle(slot), nil
}

func (l *Layer) checkLink(def LinkDef) error {
	if count := l.land.Profiles(); def.Profiles>>count != 0 {
		return fmt.Errorf("link's profiles %#b are %w: the mesh has %d", def.Profiles, ErrOutOfRange, count)
	}
	return def.Check()
}

// RemoveLink takes a link away. For a handle that names none, the error wraps [ErrNoLink].
func (l *Layer) RemoveLink(link LinkID) error {
	if _, ok := l.Link(link); !ok {
		return fmt.Errorf("%w: %v", ErrNoLink, link)
	}
	slot := &l.links[ObstacleID(link).index()]
	*slot = linkSlot{Generation: max(slot.Generation+1, 1)}
	l.pending, l.relink = true, true
	return nil
}

// Link returns what a handle names, or false if it names nothing.
func (l *Layer) Link(link LinkID) (LinkDef, bool) {
	slot := ObstacleID(link).index()
	if slot >= uint32(len(l.links)) || !l.links[slot].Used || l.linkHandle(int(slot)) != link {
		return LinkDef{}, false
	}
	return l.links[slot].Def, true
}

// Links lists the links in the order of their handles' indices. The loop may remove links.
func (l *Layer) Links() iter.Seq2[LinkID, LinkDef] {
	return func(yield func(LinkID, LinkDef) bool) {
		for slot := 0; slot < len(l.links); slot++ { //nolint:intrange // a restore in the loop can shorten it
			if l.links[slot].Used && !yield(l.linkHandle(slot), l.links[slot].Def) {
				return
			}
		}
	}
}

func (l *Layer) linkHandle(slot int) LinkID {
	return LinkID(newObstacle(uint32(slot), l.links[slot].Generation))
}

// placeLinks gives the land each way of each link, ordered by what they are, since handles have a history.
func (l *Layer) placeLinks() {
	ways, digest := l.land.Links[:0], uint64(0)
	for id, def := range l.Links() {
		from, to := geom.FromVec(def.From), geom.FromVec(def.To)
		way := land.Link{
			From: from, To: to, Price: cmp.Or(def.Price.Raw(), to.Sub(from).Length()),
			Keys: land.Keys(cmp.Or(def.Keys, Anyone)), Profiles: cmp.Or(uint32(def.Profiles), ^uint32(0)), ID: uint64(id),
		}
		if ways = append(ways, way); def.TwoWay {
			way.From, way.To = to, from
			ways = append(ways, way)
		}
	}
	for _, way := range ways {
		digest += land.Digest(way.From.Key(), way.To.Key(), uint64(way.Price), uint64(way.Keys), uint64(way.Profiles))
	}
	slices.SortStableFunc(ways, func(a, b land.Link) int {
		defA, _ := l.Link(LinkID(a.ID))
		defB, _ := l.Link(LinkID(b.ID))
		return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To), cmp.Compare(a.Price, b.Price),
			cmp.Compare(defA.Duration.Raw(), defB.Duration.Raw()), cmp.Compare(defA.Tag, defB.Tag))
	})
	l.land.SetLinks(ways, digest)
}
