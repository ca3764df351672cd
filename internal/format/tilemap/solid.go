package tilemap

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/fixnav/fixnav/internal/format/input"
)

var (
	wordPattern  = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	solidPattern = regexp.MustCompile(`^(collision|collider|collide|collidable|wall|obstacle|solid|blocked|blocking|blocker)s?$`)
)

// JudgeName goes by whole words: "Outer Walls" is solid, "no_collision" denies it,
// and "wallpaper" and "not breakable" say nothing.
func JudgeName(name string) (solid, denied bool) {
	negated := false
	for _, word := range wordPattern.FindAllString(name, -1) {
		word = strings.ToLower(word)
		negated = negated || word == "no" || word == "non" || word == "not"
		solid = solid || solidPattern.MatchString(word)
	}
	return solid && !negated, solid && negated
}

// NoteGuess says what was taken as solid, and what would have been but for a denial.
func (m *Map) NoteGuess(solid, spared []string) {
	note := "taken as solid, by name: " + input.List(solid)
	if len(spared) > 0 {
		note += "; but not " + input.List(spared)
	}
	m.Notes = append(m.Notes, note)
}

// NoGuess reports that none of some layers has a name that sounds solid.
func NoGuess(layers []string) error {
	return fmt.Errorf("no layer is named like collision, walls or obstacles, so say which are solid; the layers are %s", input.List(layers))
}
