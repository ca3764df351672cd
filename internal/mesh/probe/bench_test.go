package probe_test

import (
	"testing"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/probe"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

// place is a clear point, its triangle, and any other point up to 8 units away on each axis.
type place struct {
	from, to geom.Point
	hint     cdt.Tri
}

func BenchmarkProbe(b *testing.B) {
	const size, radius = 256, geom.One * 2 / 5
	var p probe.Probe
	mesh, random := testlevel.RandomGrid(1, size, size, 10).Build(b).Mesh, fixmath.NewRand(1)
	places := make([]place, 1024)
	for i := range places {
		from, hint, _ := p.Nearest(mesh, testlevel.RandomPoint(&random, size), radius, nil)
		places[i] = place{from, from.Add(testlevel.RandomPoint(&random, 16)).Sub(testlevel.At(8, 8)), hint}
	}
	var walls []geom.Segment
	for _, query := range []struct {
		name string
		ask  func(place)
	}{
		{"IsClear", func(at place) { p.IsClear(mesh, at.to, radius) }},
		{"IsClearFrom", func(at place) { p.IsClearFrom(mesh, at.hint, at.from, radius) }},
		{"PassesRay", func(at place) { p.Passes(mesh, at.hint, at.from, at.to, 0) }},
		{"PassesDisc", func(at place) { p.Passes(mesh, at.hint, at.from, at.to, radius) }},
		{"SweepRay", func(at place) { p.Sweep(mesh, at.hint, at.from, at.to, 0) }},
		{"SweepDisc", func(at place) { p.Sweep(mesh, at.hint, at.from, at.to, radius) }},
		{"Slide", func(at place) { p.Slide(mesh, at.hint, at.from, at.to, radius) }},
		{"Nearest", func(at place) { p.Nearest(mesh, at.to, radius, nil) }},
		{"NearestWall", func(at place) { p.NearestWall(mesh, at.to) }},
		{"Walls", func(at place) { walls = p.AppendWalls(walls[:0], mesh, at.from, geom.One) }},
	} {
		b.Run(query.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				query.ask(places[i%len(places)])
			}
		})
	}
}

// BenchmarkNearestFarAway looks for a small region in the opposite corner of the level.
func BenchmarkNearestFarAway(b *testing.B) {
	var p probe.Probe
	mesh := testlevel.RandomGrid(1, 256, 256, 10).Build(b).Mesh
	among := func(t cdt.Tri) bool {
		return mesh.Point(mesh.Triangles[t].Corners[0]).LengthSq() < 400*geom.One*geom.One
	}
	accept := func(_ geom.Point, t cdt.Tri) bool { return among(t) }
	region, goal := trianglesWhere(mesh, among), testlevel.At(250, 250)
	b.Run("Among", func(b *testing.B) {
		for b.Loop() {
			p.NearestAmong(mesh, goal, geom.One/2, among, accept)
		}
	})
	b.Run("In", func(b *testing.B) {
		for b.Loop() {
			p.NearestIn(mesh, goal, geom.One/2, region, accept)
		}
	})
}
