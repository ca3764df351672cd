// Package selfcheck runs cases from every layer of the library, whose hashes were
// recorded on another machine and are built into the program.
package selfcheck

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/testdata"
)

// Case is a computation that gives the same hash on every machine.
type Case struct {
	Name    string
	compute func(*digest) error
}

// Cases lists the cases, from the lowest layer up.
func Cases() []Case {
	cases := []Case{
		{"arithmetic", arithmetic},
		{"angles", angles},
		{"mesh/tiled", mesh("canyon.tmx")},
		{"mesh/grid", mesh("caves.map")},
		{"mesh/slivers", mesh("touching-slivers.json")},
		{"mesh/edits", edits},
		{"rooms", generate},
		{"paths/point", paths(fixmath.Num{})},
		{"paths/disc", paths(fixmath.Ratio(7, 10))},
		{"field", field},
	}
	scenes, _ := fs.Glob(testdata.Files, "scenes/*.json") // fails only for a bad pattern
	for _, file := range scenes {
		cases = append(cases, Case{"crowd/" + strings.TrimSuffix(path.Base(file), ".json"), march(file)})
	}
	return append(cases, Case{"snapshots", snapshots})
}

// Run computes the case's hash.
func (c Case) Run() (uint64, error) {
	var d digest
	err := c.compute(&d)
	return xxh3.Hash(d), err
}

// Want returns the hash that was recorded for the case.
func (c Case) Want() (uint64, error) {
	recorded, err := testdata.Files.ReadFile("golden/selfcheck.txt")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(recorded)) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[1] == c.Name {
			return strconv.ParseUint(fields[0], 16, 64)
		}
	}
	return 0, fmt.Errorf("no hash is recorded for %s", c.Name)
}

// digest gathers a case's results, in an order of bytes that is the same everywhere.
type digest []byte

func (d *digest) add(word uint64) { *d = binary.LittleEndian.AppendUint64(*d, word) }

func (d *digest) addNums(numbers ...fixmath.Num) {
	for _, n := range numbers {
		d.add(uint64(n.Raw()))
	}
}

func (d *digest) addPoints(points ...fixmath.Vec2) {
	for _, p := range points {
		d.addNums(p.X, p.Y)
	}
}
