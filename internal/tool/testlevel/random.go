package testlevel

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// RandomGrid returns a room whose cells are each blocked with the given chance.
// It is full of collinear walls, co-circular corners and shapes that touch at a point.
func RandomGrid(seed uint64, width, height, percentBlocked int) Level {
	random := fixmath.NewRand(seed)
	return cells(width, height, func(int, int) bool { return random.IntN(100) < percentBlocked })
}

// RandomPolygons returns a square room with count obstacles from [RandomRing],
// which may overlap each other and the border.
func RandomPolygons(seed uint64, size, count int) Level {
	random := fixmath.NewRand(seed)
	level := Room(float64(size), float64(size))
	for range count {
		level.Obstacles = append(level.Obstacles, RandomRing(&random, RandomPoint(&random, size), 3*geom.One))
	}
	return level
}

// Random returns a grid or a polygon level of the given size, as sparse or dense as the seed has it.
func Random(seed uint64, size int) Level {
	density := int(seed / 2 % 4)
	if seed%2 == 0 {
		return RandomGrid(seed, size, size, 5+10*density)
	}
	return RandomPolygons(seed, size, 1+size*size*(1+density)/50)
}

// RandomRing returns 3 to 6 points at most reach from centre on each axis. The ring is
// often concave or crosses itself, and is never flat.
func RandomRing(random *fixmath.Rand, centre geom.Point, reach int64) []geom.Point {
	ring := make([]geom.Point, 3+random.IntN(4))
	for geom.Orient(ring[0], ring[1], ring[2]) == 0 {
		for i := range ring {
			ring[i] = centre.Add(geom.Point{X: upTo(random, 2*reach) - reach, Y: upTo(random, 2*reach) - reach})
		}
	}
	return ring
}

// RandomPoint returns a point of the square from the origin to (size, size). Half of them
// are multiples of half a unit, and so fall on the walls and corners of a grid level.
func RandomPoint(random *fixmath.Rand, size int) geom.Point {
	step := int64(1)
	if random.IntN(2) == 0 {
		step = geom.One / 2
	}
	steps := int64(size) * geom.One / step
	return geom.Point{X: upTo(random, steps) * step, Y: upTo(random, steps) * step}
}

func upTo(random *fixmath.Rand, most int64) int64 { return int64(random.Uint64N(uint64(most) + 1)) }

// RandomPosts returns a square room with count thin posts and a few long slanted walls. Its gaps
// are mostly between a corner and a wall, and span several thin triangles.
func RandomPosts(seed uint64, size, count int) Level {
	random := fixmath.NewRand(seed)
	level := Room(float64(size), float64(size))
	for range 1 + random.IntN(2) {
		from := RandomPoint(&random, size)
		level.Obstacles = append(level.Obstacles, []geom.Point{from, RandomPoint(&random, size).Add(At(0.01, 0.02)), from.Add(At(0.13, 0.07))})
	}
	for range count {
		level.Obstacles = append(level.Obstacles, RandomRing(&random, RandomPoint(&random, size), geom.One/4))
	}
	return level
}
