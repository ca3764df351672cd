//go:build purego || !amd64

package kernel

import (
	"runtime"
	"unsafe"
)

func within(found []int32, discs []Disc, starts []int32, s *Search) int {
	return withinGo(found, discs, starts, s)
}

func survey(v *View, scene *Scene, self *Viewer, places []int32) { surveyGo(v, scene, self, places) }

func contacts(blocks []block, scene *Scene, self int32, places []int32) {
	contactsGo(blocks, scene, self, places)
}

func violated(blocks []block, x, y int32) bool { return violatedGo(blocks, x, y) }

// prefetch reads a byte of each value. Nothing waits for their sum, so the reads overlap with what follows.
func prefetch(p *Prefetcher, row uintptr) {
	var sum byte
	for _, c := range p.columns {
		sum += *(*byte)(unsafe.Add(c.first, row*c.size))
	}
	runtime.KeepAlive(sum)
}
