package testlevel

import (
	"math"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Kind is a family of levels that are drawn freely, and not on tiles.
type Kind struct {
	Name string
	// Level returns one with about so many corners.
	Level func(corners int) Level
}

// Kinds lists the families on which costs are compared between sizes.
func Kinds() []Kind {
	return []Kind{{"town", town}, {"rocks", rocks}, {"forest", forest}, {"fences", fences}, {"arena", arena}, {"coast", coast}, {"spiral", spiral}}
}

// Regular returns a polygon of equal sides whose corners lie on a circle.
func Regular(centre geom.Point, radius float64, corners int) []geom.Point {
	return curve(corners, func(along float64) geom.Point { return centre.Add(polar(radius, along)) })
}

func polar(radius, turns float64) geom.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return At(radius*cos, radius*sin)
}

// curve samples a function at even steps from 0 up to 1.
func curve(corners int, at func(along float64) geom.Point) []geom.Point {
	ring := make([]geom.Point, corners)
	for i := range ring {
		ring[i] = at(float64(i) / float64(corners))
	}
	return ring
}

// plots returns a room of about count square plots, with one obstacle on each.
func plots(count int, width float64, obstacle func(random *fixmath.Rand, x, y float64) []geom.Point) Level {
	random, side := fixmath.NewRand(1), int(math.Round(math.Sqrt(float64(count))))
	level := Room(float64(side)*width, float64(side)*width)
	for i := range side * side {
		level.Obstacles = append(level.Obstacles, obstacle(&random, float64(i%side)*width, float64(i/side)*width))
	}
	return level
}

func fraction(random *fixmath.Rand) float64 { return float64(random.IntN(1000)) / 1000 }

// town is houses that do not stand in line.
func town(corners int) Level {
	return plots(corners/4, 8, func(random *fixmath.Rand, x, y float64) []geom.Point {
		x, y = x+float64(1+random.IntN(3)), y+float64(1+random.IntN(3))
		return Rect(x, y, x+4, y+4)
	})
}

func rocks(corners int) Level {
	return plots(corners/10, 12, func(random *fixmath.Rand, x, y float64) []geom.Point {
		centre := At(x+3+6*fraction(random), y+3+6*fraction(random))
		return curve(10, func(along float64) geom.Point { return centre.Add(polar(2+2*fraction(random), along)) })
	})
}

// forest is thin posts on open ground.
func forest(corners int) Level {
	return plots(corners/4, 7, func(random *fixmath.Rand, x, y float64) []geom.Point {
		x, y = x+6*fraction(random), y+6*fraction(random)
		return Rect(x, y, x+0.5, y+0.5)
	})
}

// fences is two rows of posts, each beside a long wall.
func fences(corners int) Level {
	level := Room(float64(corners/8+1), 40)
	for i := range corners / 8 {
		x := float64(i + 1)
		level.Obstacles = append(level.Obstacles, Rect(x, 3, x+0.25, 3.25), Rect(x, 30, x+0.25, 30.25))
	}
	return level
}

func arena(corners int) Level {
	return Level{Floors: [][]geom.Point{Regular(At(100, 100), 100, corners)}}
}

// coast is a smooth shore across from a long wall.
func coast(corners int) Level {
	shore := curve(corners, func(along float64) geom.Point { return At(1000*along, 10+10*math.Sin(50*along)) })
	return Level{Floors: [][]geom.Point{append(shore, At(1000, 200), At(0, 200))}}
}

// spiral is one corridor, wound round and round.
func spiral(corners int) Level {
	const pitch = 8
	turns := math.Sqrt(float64(corners)) / 8
	radius := pitch * (turns + 2)
	return Level{Floors: [][]geom.Point{curve(corners, func(along float64) geom.Point {
		turn, inset := turns*math.Sqrt(1-math.Abs(2*along-1)), 0.0
		if along > 0.5 {
			inset = pitch - 1
		}
		return At(radius, radius).Add(polar(pitch*(turn+2)-inset, turn))
	})}}
}
