package member

import (
	"math/rand/v2"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/fixmath"
)

// bot plays a team. It is outside the simulation, as a person is: only its commands travel,
// so it may be as random as it likes.
type bot struct {
	team rules.Team
	// next is the tick on which it looks up again.
	next int64
}

// think returns a command, or nil.
func (b *bot) think(game *rules.Game) []byte {
	if game.Tick < b.next {
		return nil
	}
	b.next = game.Tick + rules.TickRate/2 + rand.Int64N(2*rules.TickRate)
	if game.CheckBig(b.team) == rules.Allowed {
		return rules.SpawnBig()
	}
	if at, found := b.inTheWayOfTheEnemy(game); found {
		return rules.PlaceBarricade(at)
	}
	return nil
}

// inTheWayOfTheEnemy returns a place just ahead of the enemy cube that is nearest to the bot's base.
func (b *bot) inTheWayOfTheEnemy(game *rules.Game) (at fixmath.Vec2, found bool) {
	nearest := fixmath.MaxNum()
	for cube := range game.Cubes() {
		ahead := cube.Position.Add(cube.Position.Sub(cube.Previous).WithLength(rules.BarricadeSide))
		distance := cube.Position.Distance(game.Arena.Bases[b.team])
		if cube.Name.Team() != b.team && distance.Less(nearest) && game.CheckBarricade(b.team, ahead) == rules.Allowed {
			at, found, nearest = ahead, true, distance
		}
	}
	return at, found
}
