package rollbacktest

import (
	"fmt"
	"strings"

	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// MismatchError is the error for two runs of a game that should have agreed.
type MismatchError struct {
	// Tick is the first on which they differ.
	Tick rollback.Tick
	// Between says which runs they were.
	Between string
	// Fields are those that differ in their snapshots. Snapshots that are not package state's
	// give the first byte that differs.
	Fields []state.Difference
	// Unsaved, from a SyncTest, names the Go fields that still differ once both games are restored
	// to one snapshot. Each is either a harmless cache or missing from the snapshot.
	Unsaved []string
}

// mostListed keeps an error to a few lines.
const mostListed = 8

// Error names the tick and the first few fields.
func (m *MismatchError) Error() string {
	lines := []string{fmt.Sprintf("rollbacktest: tick %d differs between %s", m.Tick, m.Between)}
	for _, field := range m.Fields[:min(len(m.Fields), mostListed)] {
		lines = append(lines, field.String())
	}
	if len(m.Fields) == 0 {
		lines = append(lines, "the snapshots are equal, so the hash covers something that they leave out")
	} else if len(m.Fields) > mostListed {
		lines = append(lines, fmt.Sprintf("and %d more", len(m.Fields)-mostListed))
	}
	if len(m.Unsaved) > 0 {
		lines = append(lines, "not restored by the snapshot: "+strings.Join(m.Unsaved, ", "))
	}
	return strings.Join(lines, "\n\t")
}

func diffSnapshots(a, b []byte) []state.Difference {
	if fields, err := state.Diff(a, b); err == nil {
		return fields
	}
	byteAt := func(data []byte, i int) string {
		if i >= len(data) {
			return ""
		}
		return fmt.Sprint(data[i])
	}
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			return []state.Difference{{Path: fmt.Sprintf("snapshot[%d]", i), A: byteAt(a, i), B: byteAt(b, i)}}
		}
	}
	return nil
}
