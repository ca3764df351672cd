package state_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/fixnav/fixnav/state"
)

func TestDescribeNamesEachFault(t *testing.T) {
	type unit struct{ Stats [2]struct{ Speed float64 } }
	type tooWide struct {
		X int64 `state:"num"`
	}
	type misspelt struct {
		X int32 `state:"fixed"`
	}
	for message, parts := range map[string]func(*state.Group){
		`"x": int is not`:                            one[int](1, "x"),
		`"x": uintptr is not`:                        one[uintptr](1, "x"),
		`"x": string is not`:                         one[string](1, "x"),
		`"x": *uint8 is not`:                         one[*uint8](1, "x"),
		`"x": []uint8 is not`:                        one[[]uint8](1, "x"),
		`"inner.x": field Stats: field Speed: float`: within(1, one[unit](1, "x")),
		`struct {} holds nothing`:                    one[struct{}](1, "x"),
		`struct { _ uint8 } holds nothing`:           one[struct{ _ uint8 }](1, "x"),
		`both written "id"`:                          one[struct{ ID, id uint8 }](1, "x"),
		`field X: int64 has the tag`:                 one[tooWide](1, "x"),
		`has the tag state:"fixed"`:                  one[misspelt](1, "x"),
		`"a.b": a name is made of`:                   one[uint8](1, "a.b"),
		`"": a name is made of`:                      one[uint8](1, ""),
		`a path has 256 bytes`:                       one[struct{ Y [2]struct{ Z bool } }](1, strings.Repeat("x", 252)),
		`versions start at 1`:                        one[uint8](0, "x"),
		`"inner": a pointer or function is nil`:      within(1, nil),
		`"v": a pointer or function is nil`:          func(g *state.Group) { state.Value[uint8](g, "v", nil) },
		`"t.p": a pointer or function is nil`:        func(g *state.Group) { state.PoolColumn[uint8](g.Table("t"), "p", nil) },
		`"": a pointer or function is nil`:           func(g *state.Group) { g.Check(nil) },
		`is too large`:                               func(g *state.Group) { state.Slice(g, "s", new([][1<<28 + 1]uint8)) },
		`"x": the name is taken`: func(g *state.Group) {
			g.Table("x")
			one[uint8](1, "x")(g)
		},
	} {
		_, err := state.Describe(parts)
		assert.ErrorContains(t, err, message)
	}
}
