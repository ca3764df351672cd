package ground_test

import (
	"maps"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/testlevel"
)

// A trial edits a layer at random, and remembers what should be on it.
type trial struct {
	*forge
	base    *ground.Base
	layer   *ground.Layer
	present map[uint64][]geom.Point
}

func drawTrial(t *rapid.T) trial {
	f := drawForge(t)
	base := build(f.level())
	return trial{f, base, base.NewLayer(), map[uint64][]geom.Point{}}
}

func (tr trial) editBatch() {
	for range 1 + tr.random.IntN(3) {
		if id := tr.random.Uint64N(6); tr.random.IntN(2) == 0 {
			tr.present[id] = tr.ring()
			tr.layer.Add(id, tr.present[id])
		} else {
			delete(tr.present, id)
			tr.layer.Remove(id)
		}
	}
}

func TestLayerEqualsItsSlowTwin(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		floor := []shape{shape(testlevel.WallsOf(tr.base.Mesh))}
		for range 12 {
			tr.editBatch()
			tr.layer.Flush()
			requireWalls(t, slowWalls(floor, shapesOf(slices.Collect(maps.Values(tr.present))), false), tr.layer.Mesh)
		}
	})
}

func TestLayerHasNoHistory(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		for range 30 {
			tr.editBatch()
			tr.layer.Flush()
		}
		fresh, ids := tr.base.NewLayer(), slices.Sorted(maps.Keys(tr.present))
		for _, id := range ids {
			fresh.Add(^id, tr.present[id])
		}
		fresh.Flush()
		requireSameMesh(t, fresh.Mesh, tr.layer.Mesh)
		for range 50 {
			p := tr.point()
			require.Equal(t, faceOf(fresh.Mesh, fresh.Mesh.Locate(p)), faceOf(tr.layer.Mesh, tr.layer.Mesh.Locate(p)))
		}
		for _, id := range ids {
			tr.layer.Remove(id)
		}
		tr.layer.Flush()
		requireSameMesh(t, tr.base.Mesh, tr.layer.Mesh)
	})
}

// A face is a triangle without its indices.
type face struct {
	corners [3]geom.Point
	open    bool
}

func faceOf(m *cdt.Mesh, t cdt.Tri) face {
	f := face{open: m.Triangles[t].Open}
	for i, v := range m.Triangles[t].Corners {
		f.corners[i] = m.Point(v)
	}
	slices.SortFunc(f.corners[:], geom.Point.Compare)
	return f
}

func requireSameMesh(t require.TestingT, want, got *cdt.Mesh) {
	faces := func(m *cdt.Mesh) map[face]bool {
		all := map[face]bool{}
		for slot := range cdt.Tri(len(m.Triangles)) {
			if m.Used(slot) {
				all[faceOf(m, slot)] = true
			}
		}
		return all
	}
	require.NoError(t, got.Check())
	require.Equal(t, faces(want), faces(got))
	require.Equal(t, want.Hash(), got.Hash())
	require.Equal(t, want.Area(), got.Area())
}

func TestFlushListsWhatChanged(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		mesh := tr.layer.Mesh
		for range 10 {
			before := cdt.Mesh{Spots: slices.Clone(mesh.Spots), Triangles: slices.Clone(mesh.Triangles)}
			tr.editBatch()
			changed := slices.Sorted(slices.Values(tr.layer.Flush()))
			require.Len(t, slices.Compact(slices.Clone(changed)), len(changed))
			for slot := range cdt.Tri(len(mesh.Triangles)) {
				if _, listed := slices.BinarySearch(changed, slot); !listed {
					was, is := before.Triangles[slot], mesh.Triangles[slot]
					was.Twins = is.Twins
					require.True(t, was == is && (!mesh.Used(slot) || faceOf(&before, slot) == faceOf(mesh, slot)), "slot %d", slot)
				}
			}
			require.Empty(t, tr.layer.Flush())
		}
	})
}

func TestBaseVerticesKeepTheirIndices(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		mesh, spots := tr.layer.Mesh, tr.base.Mesh.Spots
		for range 10 {
			tr.editBatch()
			tr.layer.Flush()
			require.Equal(t, spots, mesh.Spots[:len(spots)])
			for v := len(spots); v < len(mesh.Spots); v++ {
				require.False(t, mesh.Outgoing(cdt.Vertex(v)) != cdt.NoEdge && slices.Contains(spots, mesh.Spots[v]))
			}
		}
	})
}

func TestAppendObstaclesFindsBoxesThatMeet(t *testing.T) {
	layer, random := build(nil, nil).NewLayer(), fixmath.NewRand(1)
	drawBox := func() (low, high geom.Point) {
		low = testlevel.RandomPoint(&random, 100)
		return low, low.Add(testlevel.RandomPoint(&random, 12)).Add(geom.Point{X: 1, Y: 1})
	}
	var boxes [300][]geom.Point
	for range 2000 {
		id := random.IntN(len(boxes))
		if low, high := drawBox(); random.IntN(3) > 0 {
			boxes[id] = []geom.Point{low, high, {X: low.X, Y: high.Y}}
			layer.Add(uint64(id), boxes[id])
		} else {
			boxes[id] = nil
			layer.Remove(uint64(id))
		}
		require.Equal(t, boxes[id], layer.Ring(uint64(id)))
		low, high := drawBox()
		want := []uint64{999}
		for id, b := range boxes {
			if b != nil && b[0].X <= high.X && low.X <= b[1].X && b[0].Y <= high.Y && low.Y <= b[1].Y {
				want = append(want, uint64(id))
			}
		}
		require.Equal(t, want, layer.AppendObstacles([]uint64{999}, low, high))
	}
}

func TestAddCopiesItsRing(t *testing.T) {
	layer, given := testlevel.Room(10, 10).Build(t).NewLayer(), rect(2, 2, 4, 4)
	layer.Add(1, given)
	clear(given)
	layer.Flush()
	assert.Equal(t, rect(2, 2, 4, 4), layer.Ring(1))
	assert.InDelta(t, 96, units(layer.Area()), 0)
}

func TestEqualObstaclesBlockUntilBothAreGone(t *testing.T) {
	layer := testlevel.Room(10, 10).Build(t).NewLayer()
	layer.Add(1, rect(2, 2, 4, 4))
	layer.Add(2, rect(2, 2, 4, 4))
	layer.Flush()
	layer.Remove(1)
	assert.Empty(t, layer.Flush())
	assert.InDelta(t, 96, units(layer.Area()), 0)
	layer.Remove(2)
	layer.Flush()
	assert.InDelta(t, 100, units(layer.Area()), 0)
}

func TestAnEditStaysLocal(t *testing.T) {
	layer := testlevel.Room(2000, 4).Build(t).NewLayer()
	for i := range 500 {
		layer.Add(uint64(i), rect(float64(4*i), -1, float64(4*i+1), 1))
		layer.Add(uint64(i+500), rect(float64(4*i), 3, float64(4*i+1), 5))
	}
	layer.Flush()
	layer.Add(1000, rect(1002, -1, 1003, 1))
	assert.Less(t, len(layer.Flush()), 40)
	require.NoError(t, layer.Mesh.Check())
}

// buildings returns 4×4 squares scattered over a level, every other one turned.
func buildings(count, size int) (scattered rings) {
	random := fixmath.NewRand(2)
	for i := range count {
		corner, side := testlevel.RandomPoint(&random, size), testlevel.At(4, 0)
		if i%2 == 1 {
			side = testlevel.At(3.2, 2.4)
		}
		scattered = append(scattered, []geom.Point{corner, corner.Add(side), corner.Add(side).Add(side.Perp()), corner.Add(side.Perp())})
	}
	return scattered
}

func TestALargeBatchEqualsSingleEdits(t *testing.T) {
	base := testlevel.RandomPolygons(4, 150, 40).Build(t)
	sites := append(buildings(600, 150), circle(60, 60, 30, 3000))
	sites = append(sites, buildings(200, 5)...)
	single, batch := base.NewLayer(), base.NewLayer()
	for id, site := range sites {
		single.Add(uint64(id), site)
		single.Flush()
		batch.Add(uint64(id), site)
	}
	batch.Flush()
	requireSameMesh(t, single.Mesh, batch.Mesh)
	for id := range sites {
		batch.Remove(uint64(id))
	}
	batch.Flush()
	requireSameMesh(t, base.Mesh, batch.Mesh)
}

func TestEditsLeaveMemoryFlat(t *testing.T) {
	base := testlevel.RandomPolygons(3, 100, 30).Build(t)
	layer, sites := base.NewLayer(), buildings(50, 100)
	var id uint64
	cycle := func() {
		for _, site := range sites {
			id++
			layer.Add(id, site)
			layer.Flush()
			layer.Remove(id)
			layer.Flush()
		}
	}
	for range 10 {
		cycle()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	assert.Zero(t, testing.AllocsPerRun(10_000/len(sites), cycle))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(16<<10))
	requireSameMesh(t, base.Mesh, layer.Mesh)
}

func TestGoldenLayer(t *testing.T) {
	layer := testlevel.RandomPolygons(1, 60, 30).Build(t).NewLayer()
	for i, site := range buildings(120, 60) {
		layer.Add(uint64(i%70), site)
		layer.Flush()
	}
	require.NoError(t, layer.Mesh.Check())
	golden.Hash(t, "ground/layer", layer.Hash())
}

// BenchmarkEdit places a thousand buildings and removes them again, so many to a Flush.
func BenchmarkEdit(b *testing.B) {
	base, sites := testlevel.RandomGrid(1, 500, 500, 4).Build(b), buildings(1000, 500)
	for _, batch := range []int{1, 10, 1000} {
		b.Run("batch="+strconv.Itoa(batch), func(b *testing.B) {
			layer := base.NewLayer()
			b.ReportAllocs()
			for b.Loop() {
				for i := range 2 * len(sites) {
					if i < len(sites) {
						layer.Add(uint64(i), sites[i])
					} else {
						layer.Remove(uint64(i - len(sites)))
					}
					if (i+1)%batch == 0 {
						layer.Flush()
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(2*len(sites)), "ns/edit")
		})
	}
}
