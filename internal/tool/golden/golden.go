// Package golden compares a test's result with a file under testdata/golden at the root of
// the module. With UPDATE_GOLDEN=1 in the environment it writes the file instead.
// It also pins the seed of property tests.
//
// A name is a slash-separated path, by custom starting with the package: "crowd/head-on".
package golden

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Hash compares sum with the one kept in the file name+".hash".
func Hash(t testing.TB, name string, sum uint64) {
	t.Helper()
	Bytes(t, name+".hash", fmt.Appendf(nil, "%016x\n", sum))
}

// Bytes compares data with the file of that name.
func Bytes(t testing.TB, name string, data []byte) {
	t.Helper()
	path := filepath.Join(Root(t), "testdata", "golden", filepath.FromSlash(name))
	if os.Getenv("UPDATE_GOLDEN") == "1" {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			t.Errorf("golden %s: %v", name, err)
		}
		return
	}
	switch want, err := os.ReadFile(path); {
	case err != nil:
		t.Errorf("golden %s: %v (UPDATE_GOLDEN=1 writes it)", name, err)
	case !bytes.Equal(want, data):
		t.Errorf("golden %s: %s (if the change is intended, run with UPDATE_GOLDEN=1)", name, difference(want, data))
	}
}

// Root returns the root directory of the module whose test is running.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("golden: no go.mod above the working directory")
		}
		dir = filepath.Dir(dir)
	}
}

// difference describes the first place where two unequal files part.
func difference(want, got []byte) string {
	const context = 40
	at := 0
	for at < min(len(want), len(got)) && want[at] == got[at] {
		at++
	}
	from := max(at-context, 0)
	return fmt.Sprintf("line %d (byte %d) has %q, want %q", bytes.Count(want[:at], []byte("\n"))+1, at,
		got[from:min(at+context, len(got))], want[from:min(at+context, len(want))])
}
