package playground

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// Furnish gives a level that has no kinds of ground some to paint with, and profiles that treat them differently.
func Furnish(l *level.Level) {
	if len(l.Kinds) > 0 || len(l.Outline.Profiles) > 0 {
		return
	}
	const mud, water, road navmesh.Kind = 1, 2, 3
	l.Kinds = []string{0: "ground", mud: "mud", water: "water", road: "road"}
	l.Outline.Profiles = []navmesh.Profile{
		{{Kind: mud, Speed: fixmath.Ratio(1, 2)}, {Kind: water, Closed: true}, {Kind: road, Speed: fixmath.Ratio(3, 2)}},
		{{Kind: mud, Closed: true}, {Kind: water, Closed: true}, {Kind: road, Speed: fixmath.Int(2)}},
		{},
	}
}
