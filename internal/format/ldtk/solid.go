package ldtk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
)

func (r *reader) markSolid(layers []*layer, names []string) error {
	if len(names) == 0 {
		return r.guessSolid(layers)
	}
	for _, name := range names {
		layerName, partName, hasPart := strings.Cut(name, "/")
		index := slices.IndexFunc(layers, func(l *layer) bool { return l.name == layerName })
		if index < 0 {
			return input.Unknown("layer", layerName, namesOf(layers))
		}
		l := layers[index]
		l.solid = l.solid || !hasPart
		var known []string
		found := !hasPart
		for i := range l.parts {
			p := &l.parts[i]
			if !hasPart || slices.Contains(p.names, partName) {
				p.solid, found = true, true
			}
			known = append(known, p.names[0])
		}
		if !found {
			return fmt.Errorf("in the layer %s: %w", input.Quote(l.name), input.Unknown("value", partName, known))
		}
	}
	return nil
}

// guessSolid passes over auto-layers, which decorate other layers and are named after them,
// and over the kinds of entity, since a game places its own walls.
func (r *reader) guessSolid(layers []*layer) error {
	var guessed, spared []string
	for _, l := range layers {
		solid, denied := tilemap.JudgeName(l.name)
		if l.kind == autoLayer || denied {
			continue
		}
		if l.solid = solid; solid {
			guessed = append(guessed, l.name)
		}
		for i := range l.parts {
			p := &l.parts[i]
			if p.solid = l.solid; l.kind == intGrid {
				p.guess()
			}
			if p.solid && !l.solid {
				guessed = append(guessed, l.name+"/"+p.names[0])
			} else if !p.solid && l.solid {
				spared = append(spared, l.name+"/"+p.names[0])
			}
		}
	}
	if len(guessed) == 0 {
		return tilemap.NoGuess(namesOf(layers))
	}
	r.NoteGuess(guessed, spared)
	return nil
}

func (p *part) guess() {
	for _, name := range p.names {
		solid, denied := tilemap.JudgeName(name)
		if p.solid = (p.solid || solid) && !denied; denied {
			return
		}
	}
}

func namesOf(layers []*layer) (names []string) {
	for _, l := range layers {
		names = append(names, l.name)
	}
	return names
}
