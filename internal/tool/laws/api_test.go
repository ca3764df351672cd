package laws

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestExportedAPIOnlyGrows(t *testing.T) {
	packages := list(t, "./...")
	in := newInspector(packages)
	var lines []string
	for _, p := range packages {
		if !ours(p.ImportPath) || strings.Contains(p.ImportPath, "/internal/") || under(p.ImportPath, "testdata", "cmd", "examples") {
			continue
		}
		compiled, err := in.importer.Import(p.ImportPath)
		require.NoError(t, err)
		for _, name := range compiled.Scope().Names() {
			if object := compiled.Scope().Lookup(name); object.Exported() {
				for _, fact := range factsOf(object) {
					lines = append(lines, compiled.Name()+"."+name+fact)
				}
			}
		}
	}
	golden.Promises(t, "api.txt", lines)
}

// factsOf lists what a user's program may rely on about a declaration. Limits and
// versions may rise, so only the constants of an enumeration have their values listed.
func factsOf(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		if _, isEnum := object.Type().(*types.Named); isEnum {
			return []string{" const " + spell(object.Type()) + " = " + object.Val().ExactString()}
		}
		return []string{" const " + spell(object.Type())}
	case *types.TypeName:
		return factsOfType(types.Unalias(object.Type()))
	}
	return []string{" " + spell(object.Type())}
}

func factsOfType(t types.Type) (facts []string) {
	if types.Comparable(t) {
		facts = append(facts, " is comparable")
	}
	structure, isStruct := t.Underlying().(*types.Struct)
	if isStruct {
		facts = append(facts, " type struct")
		for field := range structure.Fields() {
			if field.Exported() {
				facts = append(facts, "."+field.Name()+" "+spell(field.Type()))
			}
		}
	} else {
		facts = append(facts, " type "+spell(t.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			receiver := " on a pointer"
			if types.NewMethodSet(t).Lookup(nil, method.Obj().Name()) != nil {
				receiver = ""
			}
			facts = append(facts, "."+method.Obj().Name()+" "+spell(method.Type())+receiver)
		}
	}
	return facts
}

// spell writes a type. It leaves out the names of a function's parameters, which may change.
func spell(t types.Type) string {
	signature, isFunc := t.(*types.Signature)
	if !isFunc {
		return types.TypeString(t, (*types.Package).Name)
	}
	var constraints, parameters, results []string
	for parameter := range signature.TypeParams().TypeParams() {
		constraints = append(constraints, "["+parameter.String()+" "+spell(parameter.Constraint())+"]")
	}
	for parameter := range signature.Params().Variables() {
		parameters = append(parameters, spell(parameter.Type()))
	}
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	for result := range signature.Results().Variables() {
		results = append(results, spell(result.Type()))
	}
	return fmt.Sprintf("func%s(%s) (%s)", strings.Join(constraints, ""), strings.Join(parameters, ", "), strings.Join(results, ", "))
}
