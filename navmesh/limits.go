package navmesh

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

const (
	// MaxCoordinate bounds the world: every coordinate lies strictly within ±MaxCoordinate.
	MaxCoordinate = 16384
	// MaxRadius is the largest radius of an agent.
	MaxRadius = 1024
	// MaxKind is the highest kind of ground.
	MaxKind = 31
	// MaxProfiles is the most profiles that a mesh can have.
	MaxProfiles = 32
	// MaxFactor bounds the speed and the price of a [Rule], which lie between 1/MaxFactor and MaxFactor.
	MaxFactor = 256
	// MaxLinks is the most links that a layer can have.
	MaxLinks = 1024
	// MaxLinkPrice bounds the price and the duration of a link.
	MaxLinkPrice = 1 << 20
)

// Errors wrap one of these values, for [errors.Is], and name the offending input.
var (
	// ErrOutOfRange is a coordinate, radius or size beyond its limits. It is fixmath's error of that name.
	ErrOutOfRange = fixmath.ErrOutOfRange
	// ErrDegenerate is a polygon that encloses nothing.
	ErrDegenerate = errors.New("degenerate polygon")
	// ErrNoRoom means that the agent fits nowhere on the ground.
	ErrNoRoom = errors.New("no room")
	// ErrNoObstacle is a handle that is zero, or whose obstacle has been removed.
	ErrNoObstacle = errors.New("no such obstacle")
	// ErrNoLink is a handle that is zero, or whose link has been removed.
	ErrNoLink = errors.New("no such link")
)

// CheckPoint returns an error unless both coordinates lie strictly within ±MaxCoordinate.
func CheckPoint(p fixmath.Vec2) error {
	if geom.FromVec(p).InWorld() {
		return nil
	}
	return fmt.Errorf("point %v is %w: coordinates must lie strictly within ±%d", p, ErrOutOfRange, MaxCoordinate)
}

// CheckRadius returns an error unless radius is between 0 and MaxRadius.
func CheckRadius(radius fixmath.Num) error {
	if 0 <= radius.Raw() && radius.Raw() <= MaxRadius*geom.One {
		return nil
	}
	return fmt.Errorf("radius %v is %w: it must be between 0 and %d", radius, ErrOutOfRange, MaxRadius)
}

func checkDistance(name string, distance fixmath.Num) error {
	if distance.Sign() < 0 {
		return fmt.Errorf("%s %v is %w: it must not be negative", name, distance, ErrOutOfRange)
	}
	return nil
}

// CheckPolygon returns an error if a point of the polygon is outside the world,
// or if all its points lie on one line.
func CheckPolygon(polygon Polygon) error {
	for _, p := range polygon {
		if err := CheckPoint(p); err != nil {
			return err
		}
	}
	if len(polygon) < 3 {
		return fmt.Errorf("%w %v: it needs at least 3 points", ErrDegenerate, polygon)
	}
	if polygon.isFlat() {
		return fmt.Errorf("%w %s: all its points lie on one line", ErrDegenerate, polygon.abridged())
	}
	return nil
}

// abridged prints enough of a polygon to find it by.
func (p Polygon) abridged() string {
	const shown = 8
	if len(p) <= shown {
		return fmt.Sprint(p)
	}
	return fmt.Sprintf("%v and %d more points", p[:shown], len(p)-shown)
}
