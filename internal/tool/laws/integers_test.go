package laws

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outside lists the code that no simulation runs: programs, sockets, drawing and support for tests.
var outside = []string{
	"cmd", "examples", "netplay", "internal/tool/draw", "internal/tool/drive", "internal/tool/playground",
	"internal/tool/golden", "internal/tool/testlevel", "rollback/rollbacktest",
}

// floatFile holds the conversions for drawing.
const floatFile = module + "fixmath/float.go"

// kernels is the one package that may have assembly and build tags.
const kernels = module + "internal/motion/kernel"

// forbidden gives the offence of using a package, or one function or method.
var forbidden = map[string]string{
	"time":                     "clock",
	"context.WithTimeout":      "clock",
	"context.WithTimeoutCause": "clock",
	"math/rand":                "randomness",
	"math/rand/v2":             "randomness",
	"crypto/rand":              "randomness",
	"hash/maphash":             "randomness",
	"os.Getpid":                "environment",
	"os.Getenv":                "environment",
	"os.LookupEnv":             "environment",
	"os.Environ":               "environment",
	"os.Hostname":              "environment",
	"maps.All":                 "map order",
	"maps.Keys":                "map order",
	"maps.Values":              "map order",
	"maps.DeleteFunc":          "map order",
	"maps.EqualFunc":           "map order",
	"(*sync.Map).Range":        "map order",
	"(reflect.Value).MapKeys":  "map order",
	"(reflect.Value).MapRange": "map order",
}

func TestTheLibraryUsesIntegersOnly(t *testing.T) {
	packages, checked := list(t, "./..."), 0
	inspector := newInspector(packages)
	for _, p := range packages {
		if !ours(p.ImportPath) || under(p.ImportPath, outside...) {
			continue
		}
		checked++
		assert.Empty(t, p.CgoFiles, "%s uses cgo", p.ImportPath)
		if p.ImportPath != kernels {
			assert.Empty(t, slices.Concat(p.IgnoredGoFiles, p.SFiles), "%s has code for some platforms only", p.ImportPath)
		}
		for _, imported := range p.Imports {
			assert.False(t, under(imported, outside...), "%s imports %s, which is not held to the law", p.ImportPath, imported)
		}
		for _, found := range inspector.inspect(t, p) {
			if found.what != "float" || found.file != floatFile {
				t.Errorf("%s:%d: %s", strings.TrimPrefix(found.file, module), found.line, found.what)
			}
		}
	}
	assert.Positive(t, checked)
}

// Each line of the planted package that breaks the law ends in a comment that says how.
func TestPlantedOffencesAreCaught(t *testing.T) {
	packages := list(t, "./internal/tool/laws/testdata/planted")
	planted := packages[len(packages)-1]
	source, err := os.ReadFile(filepath.Join(planted.Dir, "planted.go"))
	require.NoError(t, err)
	var want []offence
	for i, line := range strings.Split(string(source), "\n") {
		if _, what, found := strings.Cut(line, "// offence: "); found {
			want = append(want, offence{planted.ImportPath + "/planted.go", i + 1, strings.TrimSpace(what)})
		}
	}
	require.NotEmpty(t, want)
	assert.Equal(t, want, newInspector(packages).inspect(t, planted))
}

type offence struct {
	file string
	line int
	what string
}

type inspector struct {
	files    *token.FileSet
	importer types.Importer
}

func newInspector(packages []listing) inspector {
	files := token.NewFileSet()
	return inspector{files, importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		at := slices.IndexFunc(packages, func(p listing) bool { return p.ImportPath == path })
		if at < 0 {
			return nil, fmt.Errorf("%s was not listed", path)
		}
		return os.Open(packages[at].Export)
	})}
}

// inspect type-checks a package, and returns its offences in the order of the source.
func (in inspector) inspect(t *testing.T, p listing) []offence {
	t.Helper()
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(in.files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		files = append(files, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	_, err := (&types.Config{Importer: in.importer}).Check(p.ImportPath, in.files, files, info)
	require.NoError(t, err)

	var offences []offence
	for i, file := range files {
		for node := range ast.Preorder(file) {
			if what := judge(node, info); what != "" {
				offences = append(offences, offence{p.ImportPath + "/" + p.GoFiles[i], in.files.Position(node.Pos()).Line, what})
			}
		}
	}
	return slices.Compact(offences)
}

// judge returns how a node breaks the law, if it does.
func judge(node ast.Node, info *types.Info) string {
	if loop, ok := node.(*ast.RangeStmt); ok && mayBe(info.TypeOf(loop.X), isMap) {
		return "map order"
	}
	if expression, ok := node.(ast.Expr); ok && mayBe(info.Types[expression].Type, isFloat) {
		return "float"
	}
	name, _ := node.(*ast.Ident)
	used := info.Uses[name]
	if used == nil || used.Pkg() == nil {
		return ""
	}
	if function, ok := used.(*types.Func); ok && forbidden[function.FullName()] != "" {
		return forbidden[function.FullName()]
	}
	return forbidden[used.Pkg().Path()]
}

// mayBe reports whether a type passes a test, or one of a call's results does,
// or a type that a constraint admits.
func mayBe(t types.Type, test func(types.Type) bool) bool {
	if t == nil {
		return false
	}
	var parts []types.Type
	switch t := t.Underlying().(type) {
	case *types.Tuple:
		for result := range t.Variables() {
			parts = append(parts, result.Type())
		}
	case *types.Interface:
		parts = slices.Collect(t.EmbeddedTypes())
	case *types.Union:
		for term := range t.Terms() {
			parts = append(parts, term.Type())
		}
	default:
		return test(t)
	}
	return slices.ContainsFunc(parts, func(part types.Type) bool { return mayBe(part, test) })
}

func isMap(t types.Type) bool {
	_, ok := t.(*types.Map)
	return ok
}

// isFloat lets an untyped constant such as 1e6 pass: the compiler works it out exactly.
func isFloat(t types.Type) bool {
	basic, ok := t.(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0
}
