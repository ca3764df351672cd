package laws

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// layers lists every package, lowest first. A package imports only from the layers before its own.
var layers = [][]string{
	{"internal/base/heap", "internal/base/radix", "internal/base/refusal", "internal/base/slab", "internal/base/wide", "internal/base/wire"},
	{"fixmath"},
	{"internal/base/geom", "state"},

	{"internal/motion/kernel"},
	{"internal/mesh/cdt", "internal/mesh/snap", "internal/motion/avoid", "internal/motion/nearby"},
	{"internal/mesh/ground", "internal/mesh/paint", "internal/mesh/probe", "internal/path/funnel"},
	{"internal/mesh/sight", "internal/path/search"},
	{"internal/path/disc"},
	{"internal/path/plan"},
	{"internal/path/flow", "internal/path/priced"},
	{"internal/path/land"},
	{"internal/path/bridge", "internal/path/trip"},
	{"navmesh", "orca"},

	{"internal/format/input", "internal/format/input/inputtest"},
	{"internal/format/tilemap"},
	{"internal/format/ldtk", "internal/format/queries", "internal/format/tiled"},
	{"flowfield", "level", "rooms"},

	{"crowd/internal/unit"},
	{"crowd/internal/group"},
	{"crowd/internal/terrain"},
	{"crowd/internal/route"},
	{"crowd/internal/steer"},
	{"crowd", "replay"},

	{"rollback"},
	{"netplay/internal/protocol", "rollback/rollbacktest"},
	{"netplay/internal/room", "netplay/internal/transport"},
	{"netplay"},

	{"internal/tool/army"},
	{"internal/tool/draw", "internal/tool/drive", "internal/tool/golden", "internal/tool/scene", "internal/tool/testlevel", "testdata"},
	{"internal/tool/genfixtures", "internal/tool/gentables", "internal/tool/laws", "internal/tool/selfcheck", "internal/tool/timeline"},
	{"internal/tool/playground"},

	{"examples/cubes/rules"},
	{"examples/cubes/presenter"},
	{"examples/cubes/member"},
	{"examples/cubes/page"},
	{"cmd/navviz", "cmd/navviz/e2e", "examples/canyon", "examples/cubes", "examples/cubes/e2e", "examples/drift", "examples/march", "examples/skirmish"},
}

// layerOf returns the index of a package's layer, or −1.
func layerOf(importPath string) int {
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.Contains(layer, strings.TrimPrefix(importPath, module))
	})
}

func TestImportsRunDownward(t *testing.T) {
	for _, p := range list(t, "./...") {
		if !ours(p.ImportPath) || !assert.NotEqual(t, -1, layerOf(p.ImportPath), "%s is in no layer", p.ImportPath) {
			continue
		}
		for _, imported := range p.Imports {
			if ours(imported) {
				assert.Less(t, layerOf(imported), layerOf(p.ImportPath), "%s imports %s", p.ImportPath, imported)
			}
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
