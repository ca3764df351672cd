package replay

import (
	"encoding/binary"
	"fmt"

	"github.com/fixnav/fixnav/internal/base/wire"
)

// Header says what a recording is of.
type Header struct {
	// Rules is a hash of the game's code and data, and Level one of its level, such as navmesh.Mesh.Hash.
	Rules, Level uint64
	// Simulation is the version of the simulation, such as crowd.SimulationVersion.
	Simulation uint32
	// TickRate is the number of ticks in a second.
	TickRate uint32
	// Game is the game's name.
	Game string
	// Outline is the level in the JSON of package level, or empty. navviz draws differences on it.
	Outline []byte
	// Setup is whatever else the game wants to keep, such as a seed or the players' names.
	Setup []byte
}

// Mismatches says how another header differs in what decides a simulation, in phrases such as
// "simulation version 3 != 4". With none, the same inputs should give the same hashes.
func (h Header) Mismatches(other Header) []string {
	var found []string
	note := func(differ bool, phrase string) {
		if differ {
			found = append(found, phrase)
		}
	}
	note(h.Game != other.Game, fmt.Sprintf("game %q != %q", h.Game, other.Game))
	note(h.Rules != other.Rules, fmt.Sprintf("rules %016x != %016x", h.Rules, other.Rules))
	note(h.Level != other.Level, fmt.Sprintf("level %016x != %016x", h.Level, other.Level))
	note(h.Simulation != other.Simulation, fmt.Sprintf("simulation version %d != %d", h.Simulation, other.Simulation))
	note(h.TickRate != other.TickRate, fmt.Sprintf("tick rate %d != %d", h.TickRate, other.TickRate))
	return found
}

func (h Header) appendTo(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(dst, h.Rules), h.Level)
	dst = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, h.Simulation), h.TickRate)
	return wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(dst, []byte(h.Game)), h.Outline), h.Setup)
}

func readHeader(r *wire.Reader) Header {
	return Header{r.Uint64(), r.Uint64(), r.Uint32(), r.Uint32(), string(r.Bytes()), r.Bytes(), r.Bytes()}
}
