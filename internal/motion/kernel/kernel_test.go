package kernel

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
	"github.com/fixnav/fixnav/internal/tool/golden"
)

// upTo draws from ±limit, and often its very ends. A small scale makes ties common.
func upTo(t *rapid.T, limit int32) int32 {
	return rapid.OneOf(rapid.Int32Range(-limit, limit), rapid.SampledFrom([]int32{-limit, 0, limit})).Draw(t, "value")
}

func scale(t *rapid.T, most int32) int32 {
	return rapid.SampledFrom([]int32{4, 3 * geom.One, most}).Draw(t, "scale")
}

func drawDiscs(t *rapid.T, extent, radius int32) []Disc {
	discs := make([]Disc, rapid.IntRange(1, 80).Draw(t, "discs"), 80+Lanes)
	for i := range discs {
		discs[i] = Disc{upTo(t, extent), upTo(t, extent), radius/2 + upTo(t, radius/2), upTo(t, 1<<30)}
	}
	return discs
}

func TestGoldenWithinAgreesWithItsTwin(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		const pitch, rows = 2, 4
		extent := scale(t, geom.Limit-1)
		discs := drawDiscs(t, extent, extent)
		starts := rapid.SliceOfN(rapid.Int32Range(0, int32(len(discs))), pitch*rows+1, pitch*rows+1).Draw(t, "starts")
		slices.Sort(starts)
		column := rapid.Uint32Range(0, pitch-1).Draw(t, "column")
		s := Search{
			X: upTo(t, extent), Y: upTo(t, extent), Reach: uint32(extent+upTo(t, extent)) / 2 * 3,
			First: pitch*rapid.Uint32Range(0, rows-1).Draw(t, "row") + column, Pitch: pitch, Wrap: pitch*rows - 1,
			Columns: rapid.Uint32Range(1, pitch-column).Draw(t, "columns"), Rows: rapid.Uint32Range(1, rows).Draw(t, "rows"),
		}
		got, want := make([]int32, len(discs)+Lanes), make([]int32, len(discs)+Lanes)
		require.Equal(t, want[:withinGo(want, discs, starts, &s)], got[:Within(got, discs, starts, &s)])
	})
}

type record struct {
	Signal
	_ [12]byte
}

// drawScene also returns the size of its speeds, a viewer's place and those that it looks at.
func drawScene(t *rapid.T) (scene Scene, speed, self int32, places []int32) {
	speed = scale(t, 1<<28)
	discs := drawDiscs(t, scale(t, 1<<27), scale(t, 1<<26))
	records := make([]record, len(discs))
	for i := range records {
		records[i].Signal = Signal{
			IntentX: upTo(t, speed), IntentY: upTo(t, speed), Stride: speed/2 + upTo(t, speed/2),
			Layers:   1<<(1+upTo(t, 1)) | uint32(upTo(t, 7))<<16,
			BearingX: int8(upTo(t, 128)), BearingY: int8(upTo(t, 128)), Flags: rapid.Uint8().Draw(t, "flags"),
		}
	}
	place := rapid.Int32Range(0, int32(len(discs)-1))
	count := rapid.IntRange(1, SetSize).Draw(t, "count")
	return SceneOf(discs, records, &records[0].Signal), speed, place.Draw(t, "self"), rapid.SliceOfN(place, count, count).Draw(t, "places")
}

// defined drops what may hold anything.
func (v *View) defined() *View {
	for _, set := range []*Set{&v.Near, &v.Overlapping, &v.Closing, &v.InFront, &v.Parallel, &v.Slower, &v.InQueue, &v.InLine} {
		*set &= v.Met
	}
	for bit := range v.Flagged {
		v.Flagged[bit] &= v.Met
	}
	for i := range (^v.Met).All() {
		v.Ahead[i], v.Aside[i] = 0, 0
	}
	return v
}

func TestGoldenSurveyAgreesWithItsTwin(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		scene, speed, place, places := drawScene(t)
		heading, _ := geom.Polar(geom.Point{X: int64(upTo(t, speed)), Y: int64(upTo(t, speed))})
		self := Viewer{
			Place: place, DesireX: upTo(t, speed), DesireY: upTo(t, speed), HeadingX: int32(heading.X), HeadingY: int32(heading.Y),
			Reach: speed + upTo(t, speed), Parallel: upTo(t, 127), Pace: speed/2 + upTo(t, speed/2),
			Overlap: rapid.Uint32Range(0, 63).Draw(t, "overlap"), Patience: rapid.Uint32Range(0, 31).Draw(t, "patience"),
		}
		want, got := View{}, View{Met: ^Set(0)}
		surveyGo(&want, &scene, &self, places)
		got.Survey(&scene, &self, places)
		require.Equal(t, want.defined(), got.defined())
	})
}

func TestGoldenContactsAgreeWithTheirTwins(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		scene, speed, self, places := drawScene(t)
		var got Contacts
		got.Find(&scene, self, places)
		want := make([]block, len(got.blocks))
		contactsGo(want, &scene, self, places)
		x, y := upTo(t, speed), upTo(t, speed)
		require.Equal(t, violatedGo(want, x, y), violated(got.blocks, x, y))
		for i, b := range got.blocks {
			require.Equal(t, []uint8{want[i].counts, want[i].open, want[i].violated}, []uint8{b.counts, b.open, b.violated})
			for lane := range Set(b.counts).All() {
				require.Equal(t, want[i].contact(lane), b.contact(lane))
			}
		}
	})
}

func TestGoldenCoarseLengthsAreRoundedDown(t *testing.T) {
	records := []record{{Signal: Signal{Stride: 1 << 28, Layers: 1<<16 | 1}}, {Signal: Signal{Layers: 1}}}
	for x := int32(1); x < 1<<11; x++ {
		for _, y := range []int32{0, 1, x / 2, x * 3 / 4, x - 1, x} {
			scene := SceneOf([]Disc{{Radius: 1}, {X: x, Y: y}}, records, &records[0].Signal)
			var c Contacts
			c.Find(&scene, 0, []int32{1})
			require.EqualValues(t, wide.SqrtFloor(uint64(x*x+y*y)), c.blocks[0].distance[0])
		}
	}
}

// Short of registers, avo takes those of AVX-512, which only some processors would refuse.
func TestTheAssemblyKeepsToSixteenVectors(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	require.NoError(t, err)
	require.NotRegexp(t, `\b[XY](1[6-9]|[23]\d)\b`, string(source))
}
