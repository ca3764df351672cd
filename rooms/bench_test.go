package rooms_test

import (
	"fmt"
	"testing"

	"github.com/fixnav/fixnav/rooms"
)

func BenchmarkGenerate(b *testing.B) {
	run := func(name string, options rooms.Options) {
		b.Run(fmt.Sprintf("%d/%v/%s", options.Rooms, options.Grid, name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				options.Seed++
				generate(b, options)
			}
		})
	}
	for _, grid := range grids {
		run("plain", rooms.Options{Grid: grid, Rooms: 1000})
		run("everything", rooms.Options{Grid: grid, Rooms: 1000, Sprawl: half, Loops: half, Pillars: half, Symmetry: rooms.Mirror})
	}
	run("largest", rooms.Options{Rooms: 1000, MinCells: 64, Pillars: always})
	run("loops", rooms.Options{Rooms: 10000, Loops: half})
}
