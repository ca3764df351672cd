package ground

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/radix"
)

// A pixelSet gathers pixels, and puts them in Hilbert order without repeats.
type pixelSet struct {
	pixels, spare []geom.Point
	order         []radix.Entry
	sorter        radix.Sorter
}

func (s *pixelSet) add(pixels ...geom.Point) { s.pixels = append(s.pixels, pixels...) }

func (s *pixelSet) reset() { s.pixels, s.order = s.pixels[:0], s.order[:0] }

// tidy keeps repeats from piling up: in a batch, many obstacles may mark the same pixels.
func (s *pixelSet) tidy() {
	const harmless = 1 << 16
	if len(s.pixels) > 2*len(s.order)+harmless {
		s.sort()
	}
}

func (s *pixelSet) sort() {
	s.order = s.order[:0]
	for i, p := range s.pixels {
		s.order = append(s.order, radix.Entry{Key: p.HilbertKey(), Index: int32(i)})
	}
	s.sorter.Sort(s.order)
	s.order = slices.CompactFunc(s.order, func(a, b radix.Entry) bool { return a.Key == b.Key })
	s.spare = append(s.spare[:0], s.pixels...)
	s.pixels = s.pixels[:len(s.order)]
	for i, entry := range s.order {
		s.pixels[i] = s.spare[entry.Index]
	}
}

// place returns the index of a pixel in the sorted set.
func (s *pixelSet) place(pixel geom.Point) int {
	place, _ := slices.BinarySearchFunc(s.order, pixel.HilbertKey(), func(entry radix.Entry, key uint64) int {
		return cmp.Compare(entry.Key, key)
	})
	return place
}
