package kernel

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/internal/base/geom"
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

func TestGoldenSurveyAgreesWithItsTwin(t *testing.T) {
	golden.Check(t, func(t *rapid.T) {
		extent, radius, speed := scale(t, 1<<28), scale(t, 1<<26), scale(t, 1<<28)
		discs := drawDiscs(t, extent, radius)
		signals := make([]Signal, len(discs))
		for i := range signals {
			signals[i] = Signal{
				IntentX: upTo(t, speed), IntentY: upTo(t, speed), Layers: 1 << (16 + upTo(t, 16)),
				BearingX: int8(upTo(t, 128)), BearingY: int8(upTo(t, 128)), Flags: rapid.Uint8().Draw(t, "flags"),
			}
		}
		heading, _ := geom.Polar(geom.Point{X: int64(upTo(t, extent)), Y: int64(upTo(t, extent))})
		self := Viewer{
			X: upTo(t, extent), Y: upTo(t, extent), Radius: radius/2 + upTo(t, radius/2), DesireX: upTo(t, speed), DesireY: upTo(t, speed),
			HeadingX: int32(heading.X), HeadingY: int32(heading.Y), Layers: uint32(upTo(t, 1<<31-1)), Parallel: upTo(t, 127),
			Overlap: rapid.Uint32Range(0, 63).Draw(t, "overlap"), Patience: rapid.Uint32Range(0, 31).Draw(t, "patience"),
		}
		places := rapid.SliceOfN(rapid.Int32Range(0, int32(len(discs)-1)), 0, SetSize).Draw(t, "places")
		places = slices.Repeat(places, rapid.IntRange(1, 16).Draw(t, "copies"))
		places = places[:min(len(places), SetSize)]

		var want View
		surveyGo(&want, &self, places, discs, signals)
		got := View{Met: ^Set(0), Parallel: ^Set(0), Flagged: [8]Set{3: ^Set(0), 7: ^Set(0)}}
		got.Survey(&self, places, discs, signals)
		clear(got.Ahead[len(places):])
		clear(got.Aside[len(places):])
		require.Equal(t, want, got)
	})
}

// Short of registers, avo takes those of AVX-512, which only some processors would refuse.
func TestTheAssemblyKeepsToSixteenVectors(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	require.NoError(t, err)
	require.NotRegexp(t, `\b[XY](1[6-9]|[23]\d)\b`, string(source))
}
