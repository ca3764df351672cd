package selfcheck

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
	"github.com/fixnav/fixnav/testdata"
)

const (
	samples = 5000
	// mostTicks keeps a scene quick on a slow device, and is past the last order of each.
	mostTicks = 540
)

// anyNum returns a number of any magnitude, so that overflow and underflow both occur.
func anyNum(random *fixmath.Rand) fixmath.Num {
	return fixmath.FromRaw(int64(random.Uint64()) >> random.IntN(64))
}

func anyPoint(random *fixmath.Rand, low, high fixmath.Vec2) fixmath.Vec2 {
	return fixmath.Vec2{X: random.Between(low.X, high.X), Y: random.Between(low.Y, high.Y)}
}

func arithmetic(d *digest) error {
	random := fixmath.NewRand(1)
	for range samples {
		a, b := anyNum(&random), anyNum(&random)
		d.addNums(a.Add(b), a.Mul(b), a.Div(b), a.Abs().Sqrt())
		*d = append(*d, a.String()...)
	}
	return nil
}

func angles(d *digest) error {
	random := fixmath.NewRand(2)
	for range samples {
		angle, v := fixmath.Angle(random.Uint64()), fixmath.Vec2{X: anyNum(&random), Y: anyNum(&random)}
		d.addPoints(angle.Vec(), v.Rotate(angle), v.Normalize())
		d.add(uint64(v.Angle()))
	}
	return nil
}

func build(file string) (*navmesh.Mesh, error) {
	loaded, err := level.LoadFS(testdata.Files, "levels/"+file, level.Options{})
	if err != nil {
		return nil, err
	}
	return navmesh.Build(loaded.Outline)
}

func mesh(file string) func(*digest) error {
	return func(d *digest) error {
		built, err := build(file)
		if err == nil {
			d.add(built.Hash())
			d.addNums(built.Area())
		}
		return err
	}
}

// edits places overlapping triangles, and takes every other one away again.
func edits(d *digest) error {
	base, err := build("canyon.tmx")
	if err != nil {
		return err
	}
	layer, random := base.NewLayer(), fixmath.NewRand(3)
	low, high := base.Bounds()
	var placed []navmesh.ObstacleID
	for i := range 60 {
		corner, arm := anyPoint(&random, low, high), fixmath.V(4, 0).Rotate(fixmath.Angle(random.Uint64()))
		obstacle, err := layer.Add(navmesh.ObstacleDef{Polygon: navmesh.Polygon{corner, corner.Add(arm), corner.Add(arm.Perp())}})
		if placed = append(placed, obstacle); err == nil && i%2 == 1 {
			err = layer.Remove(placed[i/2])
		}
		if err != nil {
			return err
		}
		d.add(layer.Hash())
	}
	return nil
}

func generate(d *digest) error {
	half := fixmath.Ratio(1, 2)
	for _, grid := range []rooms.Grid{rooms.Hex, rooms.Square, rooms.Triangle, rooms.Octagon} {
		generated, err := rooms.Generate(rooms.Options{Grid: grid, Rooms: 30, Sprawl: half, Loops: half, Pillars: half})
		if err != nil {
			return err
		}
		for _, ring := range slices.Concat(generated.Outline.Floors, generated.Outline.Obstacles) {
			d.addPoints(ring...)
		}
	}
	return nil
}

func paths(radius fixmath.Num) func(*digest) error {
	return func(d *digest) error {
		caves, err := build("caves.map")
		if err != nil {
			return err
		}
		query, random := caves.NewQuery(), fixmath.NewRand(4)
		low, high := caves.Bounds()
		var path navmesh.Path
		for range 200 {
			request := navmesh.PathRequest{Agent: navmesh.Agent{Radius: radius}, From: anyPoint(&random, low, high), To: anyPoint(&random, low, high)}
			if err := query.FindPath(request, &path); err != nil {
				return err
			}
			d.add(uint64(path.Status))
			d.addPoints(path.Points...)
		}
		return nil
	}
}

func field(d *digest) error {
	caves, err := build("caves.map")
	if err != nil {
		return err
	}
	def := flowfield.Def{Agent: navmesh.Agent{Radius: fixmath.Ratio(7, 10)}, Goals: []fixmath.Vec2{fixmath.V(3, 3), fixmath.V(85, 30)}}
	built, err := flowfield.New(caves.NewQuery(), def)
	if err != nil {
		return err
	}
	random := fixmath.NewRand(5)
	low, high := caves.Bounds()
	for range 1000 {
		sample, err := built.At(anyPoint(&random, low, high))
		if err != nil {
			return err
		}
		d.addPoints(sample.Direction, sample.End)
		d.addNums(sample.Distance)
	}
	return nil
}

// play runs a scene, and calls after with the world that each step leaves.
func play(file string, config crowd.Config, after func(world *crowd.World) error) error {
	s, err := scene.LoadFS(testdata.Files, file)
	if err != nil {
		return err
	}
	s.Ticks = min(s.Ticks, mostTicks)
	run, err := s.Start(config)
	for err == nil && !run.Done() {
		if err = run.Step(); err == nil {
			err = after(run.World)
		}
	}
	return err
}

func march(file string) func(*digest) error {
	return func(d *digest) error {
		return play(file, crowd.Config{Workers: 2}, func(world *crowd.World) error {
			d.add(world.Hash())
			return nil
		})
	}
}

// snapshots runs ahead and rewinds on every tenth tick.
func snapshots(d *digest) error {
	var saved []byte
	return play("scenes/buildings.json", crowd.Config{}, func(world *crowd.World) error {
		if world.Tick()%10 != 0 {
			return nil
		}
		saved = world.AppendSnapshot(saved[:0])
		d.add(xxh3.Hash(saved))
		world.Step()
		return world.Restore(saved)
	})
}
