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

func survey(v *View, scene *Scene, self *Viewer, places []int32) {
	if hasAVX2 {
		surveyAVX2(v, scene, self, &places[0], min(len(places), SetSize))
	} else {
		surveyGo(v, scene, self, places)
	}
}

func contacts(blocks []block, scene *Scene, self int32, places []int32) {
	if hasAVX2 {
		contactsAVX2(&blocks[0], scene, int(self), &places[0], len(places))
	} else {
		contactsGo(blocks, scene, self, places)
	}
}

func violated(blocks []block, x, y int32) bool {
	if hasAVX2 {
		return violatedAVX2(&blocks[0], len(blocks), x, y)
	}
	return violatedGo(blocks, x, y)
}

//go:noescape
func withinAVX2(found *int32, discs *Disc, starts *int32, s *Search) int

//go:noescape
func surveyAVX2(v *View, scene *Scene, self *Viewer, places *int32, count int)

//go:noescape
func contactsAVX2(blocks *block, scene *Scene, self int, places *int32, count int)

//go:noescape
func violatedAVX2(blocks *block, count int, x, y int32) bool

//go:noescape
func prefetch(p *Prefetcher, row uintptr)
