package golden

import (
	"flag"
	"os"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check from a fixed seed, so that a commit passes or fails the same way on every run.
// The flag -rapid.seed or the variable RAPID_SEED picks another, and 0 a fresh one.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := fixSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property) //nolint:forbidigo // the seed is fixed now
}

var fixSeed = sync.OnceValue(func() error {
	const name = "rapid.seed"
	chosen := os.Getenv("RAPID_SEED") != ""
	flag.Visit(func(given *flag.Flag) { chosen = chosen || given.Name == name })
	if chosen {
		return nil
	}
	return flag.Set(name, "1")
})
