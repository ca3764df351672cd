package rooms_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/rooms"
)

func TestGoldenLevels(t *testing.T) {
	var table []byte
	for _, grid := range grids {
		for i, symmetry := range symmetries {
			levels := []*rooms.Level{
				generate(t, rooms.Options{Seed: 7, Grid: grid, Symmetry: symmetry}),
				generate(t, rooms.Options{Seed: 1 << 63, Grid: grid, Symmetry: symmetry, Rooms: 60, Sprawl: half, Loops: half, Pillars: half}),
			}
			for round := range 4 {
				levels = append(levels, generate(t, legalOptions(grid, uint64(3*round+i))))
			}
			text, err := json.Marshal(levels)
			require.NoError(t, err)
			table = fmt.Appendf(table, "%-8v %-9v %016x\n", grid, symmetry, xxh3.Hash(text))
		}
	}
	golden.Bytes(t, "rooms/levels.txt", table)
}
