package golden

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Promises compares what the module offers, a line for each thing, with the file of that name.
// UPDATE_GOLDEN=1 adds lines to the file, but never takes one out: that would break a user.
func Promises(t testing.TB, name string, offered []string) {
	t.Helper()
	offered = slices.Compact(slices.Sorted(slices.Values(offered)))
	promised, _ := os.ReadFile(filepath.Join(Root(t), "testdata", "golden", filepath.FromSlash(name))) // Bytes reports a missing file
	kept := true
	for line := range strings.Lines(string(promised)) {
		if _, found := slices.BinarySearch(offered, strings.TrimSpace(line)); !found {
			t.Errorf("golden %s: this was released, and is gone or changed: %s", name, line)
			kept = false
		}
	}
	if kept {
		Bytes(t, name, []byte(strings.Join(offered, "\n")+"\n"))
	}
}
