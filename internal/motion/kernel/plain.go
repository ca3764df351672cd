//go:build purego || !amd64

package kernel

func within(found []int32, discs []Disc, starts []int32, s *Search) int {
	return withinGo(found, discs, starts, s)
}

func survey(v *View, scene *Scene, self *Viewer, places []int32) { surveyGo(v, scene, self, places) }

func contacts(blocks []block, scene *Scene, self int32, places []int32) {
	contactsGo(blocks, scene, self, places)
}

func violated(blocks []block, x, y int32) bool { return violatedGo(blocks, x, y) }

// prefetch does nothing: Go has no hint for it, and real reads would cost more than they save.
func prefetch(*Prefetcher, uintptr) {}
