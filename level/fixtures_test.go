package level_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// Each release has left a level that it wrote. Saved games hold their mesh's hash, so that must not change.
func TestLevelsOfEveryReleaseKeepTheirHashes(t *testing.T) {
	for name, hash := range map[string]uint64{"level-1.json": 0xb57e7df160b740fe, "level-2.json": 0x2f6f8f1213607f7f} {
		text, err := os.ReadFile("../testdata/fixtures/" + name)
		require.NoError(t, err)
		loaded := load(t, string(text), level.Options{})
		mesh, err := navmesh.Build(loaded.Outline)
		require.NoError(t, err)
		assert.Equal(t, hash, mesh.Hash(), name)
		assert.JSONEq(t, string(text), string(loaded.AppendJSON(nil)), "%s has lost something", name)
	}
}
