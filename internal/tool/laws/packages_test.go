package laws

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
)

const module = "github.com/fixnav/fixnav/"

// listing is what go list says of a package.
type listing struct {
	ImportPath, Dir, Export                   string
	GoFiles, IgnoredGoFiles, CgoFiles, SFiles []string
	Imports, Deps                             []string
	Module                                    struct{ Path string }
}

// list returns the packages that match a pattern and all that they import, compiled.
func list(t *testing.T, pattern string) []listing {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "go", "list", "-json", "-deps", "-export", "-buildvcs=false", pattern)
	command.Dir, command.Stderr = golden.Root(t), &complaints
	output, err := command.Output()
	require.NoError(t, err, complaints.String())
	touchSources(t, command.Dir)

	var packages []listing
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var next listing
		require.NoError(t, decoder.Decode(&next))
		packages = append(packages, next)
	}
	return packages
}

// touchSources reads the module's directories. That tells go test, which cannot see what
// a subprocess reads, not to reuse a result once a file has been added or changed.
func touchSources(t *testing.T, root string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		return err
	}))
}

// under reports whether a path is one of the module's given directories, or inside one.
func under(importPath string, directories ...string) bool {
	return slices.ContainsFunc(directories, func(directory string) bool {
		return strings.HasPrefix(importPath+"/", module+directory+"/")
	})
}

func ours(importPath string) bool { return strings.HasPrefix(importPath, module) }
