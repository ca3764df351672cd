package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const crossing = "../../testdata/levels/crossing.json"

func TestCostPricesAMovingAIMap(t *testing.T) {
	strip := tempFile(t, "strip.map", "type octile\nheight 1\nwidth 6\nmap\n.SSWT.\n")
	for costs, want := range map[string][]any{
		"":                                {"partial", 2.5},
		"--cost swamp=3":                  {"partial", 6.5},
		"--cost ground=2":                 {"partial", 3.0},
		"--cost water=4 --cost trees=0.5": {"complete", 7.5},
	} {
		path := decode(t, navviz(t, "path --from 0.5,0.5 --to 5.5,0.5 --json "+costs, strip))
		assert.Equal(t, want, []any{path["status"], path["cost"]}, costs)
	}
	for cost, message := range map[string]string{
		"swamp=0": "a positive number", "swamp=-1": "a positive number", "swamp=1000": "out of range", "swamp": "want AREA=COST", "swomp=2": `unknown area "swomp"`,
	} {
		assert.Contains(t, failure(t, "mesh --cost "+cost, strip), message)
	}
}

func TestLevelBringsItsProfilesGatesAndLinks(t *testing.T) {
	const line = "path --from 3,10 --to 58,6 --json"
	assert.Equal(t, "partial", decode(t, navviz(t, line, crossing))["status"])
	path := decode(t, navviz(t, line+" --keys 1", crossing))
	assert.Equal(t, "complete", path["status"])
	assert.Len(t, path["links"], 1)
	assert.InDelta(t, 30, decode(t, navviz(t, "path --from 33,1 --to 33,31 --profile 1 --json", crossing))["cost"], 0.01)
	assert.Contains(t, failure(t, "mesh --profile 2", crossing), "there is no profile 2")

	picture := navviz(t, "mesh --keys 1 -o -", crossing)
	for _, key := range []string{"mud, price 3", "water, closed", "open gate", "shut gate", "link"} {
		assert.Contains(t, picture, ">"+key+"<")
	}
}
