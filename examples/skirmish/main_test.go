package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

// playTo runs the script, with no network, up to a second of the match.
func playTo(g *game, second uint64) *game {
	for g.world.Tick() < second*tickRate {
		input := rollback.Input{Tick: rollback.Tick(g.world.Tick() + 1)}
		for seat := range rollback.Player(teams) {
			script(g, seat, input.Tick, func(data []byte) {
				input.Commands = append(input.Commands, rollback.Command{Player: seat, Data: data})
			})
		}
		g.Step(input)
	}
	return g
}

// count returns how many of a team's units of a class are on the map between two values of x.
func count(g *game, team uint64, c class, west, east int) int {
	inBox := player{game: g, team: team}.box(fixmath.V(west, 0), fixmath.V(east, 44))
	return len(g.only(c, inBox))
}

func TestTheFirstRound(t *testing.T) {
	g := playTo(newGame(), 30)
	assert.NotZero(t, g.towns[blue].Dock)
	buildings := 0
	for range g.world.Buildings() {
		buildings++
	}
	assert.Equal(t, 6+3, buildings, "the map's, a dock and two farms")
	assert.Equal(t, 1, count(g, blue, ferry, 33, 44))
	assert.Equal(t, 6, count(g, blue, archer, 23, 37), "blue passes its own gate")
	assert.NotContains(t, g.picture(blue), teamColors[red], "the fog hides red")
	gold := g.towns[blue].Gold

	playTo(g, 41)
	assert.Equal(t, 8, count(g, green, pikeman, 15, 22), "green waits at the gate")
	aboard := slices.DeleteFunc(slices.Clone(g.units), func(u unit) bool { return u.Aboard == 0 })
	assert.Len(t, aboard, 6)

	playTo(g, 54)
	assert.Zero(t, count(g, green, pikeman, 0, 20), "green has been let through")
	assert.Len(t, player{game: g, team: blue}.box(fixmath.V(42, 33), fixmath.V(52, 44)), 6+1, "the ferry has landed the archers")

	playTo(g, 79)
	assert.Greater(t, g.towns[blue].Losses, int32(3))
	assert.Greater(t, g.towns[red].Losses, int32(3))
	assert.Greater(t, g.towns[blue].Gold, gold+100)
	assert.Equal(t, 8, count(g, blue, worker, 0, 13), "the builders have gone on to the mine")
}

func TestAnArcherWalksRoundAWoodToShoot(t *testing.T) {
	g := newGame()
	add := func(team uint64, c class, x, y int) crowd.UnitID {
		def := define(team, c)
		def.Position = fixmath.V(x, y)
		g.units = append(g.units, unit{Class: c, Health: classes[c].health})
		return must(g.world.Add(def))
	}
	bowman, prey := add(blue, archer, 7, 28), add(red, worker, 7, 34)
	run := func(seconds int) {
		for range seconds * tickRate {
			g.Step(rollback.Input{})
		}
	}
	run(3)
	require.Equal(t, classes[worker].health, g.units[prey.Index()].Health, "nobody has seen it")

	add(blue, worker, 12, 36)
	run(15)
	assert.False(t, g.owns(red, prey))
	u, _ := g.world.Unit(bowman)
	assert.Greater(t, u.Position.Distance(fixmath.V(7, 28)).Float64(), 1.0)
}

func TestPeersAndTheLoadedGameAgree(t *testing.T) {
	var out strings.Builder
	picture := filepath.Join(t.TempDir(), "skirmish.svg")
	require.NoError(t, play(&out, 60, picture))
	hashes := regexp.MustCompile(`hash \w+`).FindAllString(out.String(), -1)
	assert.Equal(t, slices.Repeat(hashes[:1], teams+1), hashes)
	assert.NotContains(t, out.String(), " 0 rollbacks")
	assert.NoError(t, xml.Unmarshal(must(os.ReadFile(picture)), new(struct{})))
}

func TestASavedGamePlaysOnAlike(t *testing.T) {
	g, loaded := playTo(newGame(), 44), newGame()
	require.NoError(t, loaded.Restore(g.AppendSnapshot(nil)))
	assert.Equal(t, playTo(g, 70).Hash(), playTo(loaded, 70).Hash())
}

func TestRewindingOnEveryTickChangesNothing(t *testing.T) {
	require.NoError(t, rollbacktest.SyncTest[*game]{NewGame: newGame, Script: script, Players: teams, Ticks: 60 * tickRate, Depth: 2}.Run())
}

func TestBadCommandsChangeNothing(t *testing.T) {
	g := playTo(newGame(), 6)
	before, theirs := g.Hash(), player{game: g, team: blue}.all(worker)[0]
	for _, text := range []string{
		"", "[1]", `{"Verb":99}`, `{"At":[1e9,0]}`,
		fmt.Sprintf(`{"Verb":%d,"Units":[%d,12345]}`, move, theirs),
		fmt.Sprintf(`{"Verb":%d,"Ferry":12345}`, board),
		fmt.Sprintf(`{"Verb":%d,"Class":200}`, train),
		fmt.Sprintf(`{"Verb":%d,"Class":%d}`, train, ferry),
		fmt.Sprintf(`{"Verb":%d}`, shareGate),
	} {
		_ = g.obey(red, []byte(text))
		assert.Equal(t, before, g.Hash(), text)
	}
}

func TestTheManualQuotesThisProgram(t *testing.T) {
	unindented := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.ReplaceAll(string(text), "\t", "")
	}
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var source strings.Builder
	for _, file := range files {
		source.WriteString(unindented(file))
	}
	snippets := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(unindented("../../docs/getting-started.md"), -1)
	require.NotEmpty(t, snippets)
	for _, snippet := range snippets {
		assert.Contains(t, source.String(), snippet[1])
	}
}
