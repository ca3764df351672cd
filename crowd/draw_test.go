package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// tally is a canvas that keeps the subjects of each part.
type tally map[crowd.Part][]crowd.Subject

func (c tally) Line(of crowd.Subject, _, _ fixmath.Vec2)             { c.Polygon(of, nil) }
func (c tally) Disc(of crowd.Subject, _ fixmath.Vec2, _ fixmath.Num) { c.Polygon(of, nil) }
func (c tally) Polygon(of crowd.Subject, _ []fixmath.Vec2)           { c[of.Part] = append(c[of.Part], of) }

func TestDrawShowsTheViewAndChangesNothing(t *testing.T) {
	mesh, err := navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(40, 20))}})
	require.NoError(t, err)
	world, err := crowd.NewWorld(mesh, crowd.Config{})
	require.NoError(t, err)
	_, err = world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(18, 6), fixmath.V(22, 14)), Tag: 9})
	require.NoError(t, err)
	ids := make([]crowd.UnitID, 4)
	for i := range ids {
		ids[i], err = world.Add(crowd.UnitDef{Position: fixmath.V(4, 6+2*i), Radius: fixmath.Ratio(1, 2), Speed: fixmath.Int(4)})
		require.NoError(t, err)
	}
	require.NoError(t, world.Garrison(ids[3]))
	require.NoError(t, world.Order(crowd.Order{Target: crowd.Point(fixmath.V(34, 10)), Formation: crowd.Line, Face: true}, ids[:3]...))
	for range 20 {
		world.Step()
	}

	hash, all, one := world.Hash(), tally{}, tally{}
	world.Draw(all, crowd.View{Parts: ^crowd.Part(0), Range: fixmath.Int(10)})
	world.Draw(one, crowd.View{Parts: crowd.PartUnits, Units: []crowd.UnitID{0, ids[3], ids[1]}})
	assert.Equal(t, hash, world.Hash())
	for part, count := range map[crowd.Part]int{
		crowd.PartMesh: 8, crowd.PartWalls: 8, crowd.PartSight: 3, crowd.PartSlots: 3, crowd.PartUnits: 3, crowd.PartVelocities: 3,
	} {
		assert.Len(t, all[part], count, "part %b", part)
	}
	for _, part := range []crowd.Part{crowd.PartRoutes, crowd.PartField, crowd.PartAims} {
		assert.NotEmpty(t, all[part], "part %b", part)
	}
	assert.Equal(t, []crowd.Subject{{Part: crowd.PartBuildings, Tag: 9}}, all[crowd.PartBuildings])
	second, _ := world.Unit(ids[1])
	assert.Equal(t, tally{crowd.PartUnits: {{Part: crowd.PartUnits, Unit: second}}}, one)
}

// arrows is a canvas that keeps only lines.
type arrows struct {
	tally
	lines [][2]fixmath.Vec2
}

func (c *arrows) Line(_ crowd.Subject, from, to fixmath.Vec2) {
	c.lines = append(c.lines, [2]fixmath.Vec2{from, to})
}

func TestTheDrawnFieldLeadsToAnyTarget(t *testing.T) {
	mesh, err := navmesh.Build(navmesh.Outline{Floors: []navmesh.Polygon{navmesh.Rect(fixmath.V(0, 0), fixmath.V(40, 20))}})
	require.NoError(t, err)
	middle := fixmath.V(25, 10)
	for name, target := range map[string]func(*crowd.World) (crowd.Target, error){
		"point": func(*crowd.World) (crowd.Target, error) { return crowd.Point(middle), nil },
		"unit": func(world *crowd.World) (crowd.Target, error) {
			id, err := world.Add(crowd.UnitDef{Position: middle})
			return crowd.Follow(id), err
		},
		"building": func(world *crowd.World) (crowd.Target, error) {
			id, err := world.AddBuilding(navmesh.ObstacleDef{Polygon: navmesh.Rect(fixmath.V(24, 9), fixmath.V(26, 11))})
			return crowd.Building(id), err
		},
	} {
		world, err := crowd.NewWorld(mesh, crowd.Config{})
		require.NoError(t, err)
		id, err := world.Add(crowd.UnitDef{Position: fixmath.V(4, 4), Radius: fixmath.Ratio(1, 2), Speed: fixmath.Int(4)})
		require.NoError(t, err)
		to, err := target(world)
		require.NoError(t, err)
		require.NoError(t, world.Order(crowd.Order{Target: to}, id))

		var canvas arrows
		world.Draw(&canvas, crowd.View{Parts: crowd.PartField})
		assert.Greater(t, len(canvas.lines), 1000, name)
		for _, line := range canvas.lines {
			if before := line[0].Distance(middle); before.Greater(fixmath.Int(1)) {
				require.True(t, line[1].Distance(middle).Less(before), "%s: %v", name, line)
			}
		}
	}
}
