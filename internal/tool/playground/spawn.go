package playground

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	mostSpawned = 50_000
	// mostPlaces bounds the search for room, which would otherwise cross a large level that is full.
	mostPlaces = 4 * mostSpawned
)

// findRoom returns free places for some units of a group. They lie on a hexagonal lattice, which is
// flooded from the group's one position as far as such a unit could walk.
func findRoom(run *scene.Run, group *scene.Group, count int) (places []fixmath.Vec2, err error) {
	if count < 1 || count > mostSpawned {
		return nil, fmt.Errorf("spawn from 1 to %d units at a time", mostSpawned)
	}
	def, query := group.Over(crowd.UnitDef{}), run.World.Query()
	agent := navmesh.Agent{Radius: def.Radius, Profile: def.Profile, Keys: def.Keys}
	origin := group.At[0]
	if !def.Flying {
		if origin, err = query.Nearest(agent, origin); err != nil {
			return nil, err
		}
		if origin.Distance(group.At[0]).Greater(def.Radius.Mul(fixmath.Int(4))) {
			return nil, errors.New("there is no ground here on which such a unit fits")
		}
	}

	type cell struct{ column, row int }
	half := def.Radius.Mul(fixmath.Ratio(9, 8)).Max(fixmath.Ratio(1, 64))
	at := func(c cell) fixmath.Vec2 {
		return origin.Add(fixmath.Vec2{X: fixmath.Int(c.column), Y: fixmath.Ratio(7*c.row, 4)}.Mul(half))
	}
	var near []crowd.UnitID
	queue, seen := []cell{{}}, map[cell]bool{{}: true}
	for i := 0; i < len(queue) && i < mostPlaces; i++ {
		here := at(queue[i])
		if near, _ = run.World.AppendInCircle(near[:0], here, def.Radius); len(near) == 0 {
			if places = append(places, here); len(places) == count {
				return places, nil
			}
		}
		for _, step := range [...]cell{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}} {
			next := cell{queue[i].column + step.column, queue[i].row + step.row}
			if seen[next] {
				continue
			}
			if hit, err := query.Sweep(agent, here, at(next)); err == nil && (def.Flying || !hit.Blocked) {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	return nil, fmt.Errorf("there is room for only %d units of radius %v here", len(places), def.Radius)
}
