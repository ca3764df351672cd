package laws

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// rows lists the public packages from the bottom up.
var rows = [][]string{
	{"fixmath"},
	{"state"},
	{"navmesh", "orca"},
	{"flowfield", "rooms", "level"},
	{"crowd", "replay"},
	{"rollback"},
	{"netplay", "rollback/rollbacktest"},
	{"cmd", "examples"},
}

// rowOf returns the highest row that names a package or a directory above it, or −1.
func rowOf(importPath string) int {
	if isInternal(importPath) {
		return -1
	}
	for row, directories := range slices.Backward(rows) {
		if under(importPath, directories...) {
			return row
		}
	}
	return -1
}

func isInternal(importPath string) bool { return strings.Contains(importPath, "/internal/") }

// Imports are followed through internal packages, which therefore need no rows of their own.
func TestImportsRunDownward(t *testing.T) {
	for _, p := range list(t, "./...") {
		if !ours(p.ImportPath) || isInternal(p.ImportPath) || under(p.ImportPath, "testdata", "cmd", "examples") {
			continue
		}
		row := rowOf(p.ImportPath)
		assert.GreaterOrEqual(t, row, 0, "%s has no row", p.ImportPath)
		for _, dependency := range p.Deps {
			assert.Less(t, rowOf(dependency), max(row, 0), "%s depends on %s", p.ImportPath, dependency)
		}
	}
}

func TestCrowdCompilesNoDependencyButTheHash(t *testing.T) {
	var allowed []string
	for _, p := range list(t, "github.com/zeebo/xxh3") {
		allowed = append(allowed, p.ImportPath)
	}
	for _, p := range list(t, "./crowd") {
		if p.Module.Path != "" && !ours(p.ImportPath) {
			assert.Contains(t, allowed, p.ImportPath)
		}
	}
}
