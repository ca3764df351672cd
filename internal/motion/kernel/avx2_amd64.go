//go:build !purego

package kernel

import "github.com/klauspost/cpuid/v2"

var hasAVX2 = cpuid.CPU.Supports(cpuid.AVX2, cpuid.BMI2, cpuid.POPCNT)

func within(found []int32, discs []Disc, starts []int32, s *Search) int {
	if hasAVX2 {
		return withinAVX2(&found[0], &discs[0], &starts[0], s)
	}
	return withinGo(found, discs, starts, s)
}

func survey(v *View, self *Viewer, places []int32, discs []Disc, signals []Signal) {
	if hasAVX2 && len(places) > 0 {
		surveyAVX2(v, self, &places[0], len(places), &discs[0], &signals[0])
	} else {
		surveyGo(v, self, places, discs, signals)
	}
}

//go:noescape
func withinAVX2(found *int32, discs *Disc, starts *int32, s *Search) int

//go:noescape
func surveyAVX2(v *View, self *Viewer, places *int32, count int, discs *Disc, signals *Signal)
