package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// costFlags say who travels: how they treat each kind of ground, and which keys they hold.
type costFlags struct {
	// names are for level.Options.Kinds, and rules has one for each --cost, whose Kind indexes names.
	names   []string
	rules   []navmesh.Rule
	profile int
	keys    navmesh.Keys
	hasKeys bool
}

func (f *costFlags) registerCosts(cmd *cobra.Command) {
	cmd.Flags().Var(parsedFlag{"AREA=COST", f.parseCost}, "cost",
		"the price of a kind of ground, or closed, as in swamp=3; may be repeated, and later areas lie on top")
}

func (f *costFlags) register(cmd *cobra.Command) {
	f.registerCosts(cmd)
	flags := cmd.Flags()
	flags.Var(wholeFlag("N", &f.profile, 0, navmesh.MaxProfiles-1), "profile", "which of a JSON level's profiles to take (default 0)")
	flags.Var(parsedFlag{"BITS", func(text string) error {
		keys, err := strconv.ParseUint(text, 0, 32)
		if f.keys, f.hasKeys = navmesh.Keys(keys), true; err != nil {
			return errors.New("want a number of 32 bits, one for each key")
		}
		return nil
	}}, "keys", "hold these keys, and place the level's gates and links even if it has no kinds of ground")
}

func (f *costFlags) parseCost(text string) error {
	split := strings.LastIndexByte(text, '=')
	if split <= 0 {
		return errors.New("want AREA=COST, such as swamp=3 or water=closed")
	}
	name, cost := text[:split], text[split+1:]
	rule := navmesh.Rule{Closed: cost == "closed"}
	if !rule.Closed {
		var err error
		if rule.Price, err = fixmath.Parse(cost); err != nil || rule.Price.Sign() <= 0 {
			return errors.New(`a cost is a positive number or "closed"`)
		}
	}
	if len(f.names) == 0 {
		f.names = []string{"ground"}
	}
	if !slices.Contains(f.names, name) {
		f.names = append(f.names, name)
	}
	rule.Kind = navmesh.Kind(min(slices.Index(f.names, name), navmesh.MaxKind+1))
	f.rules = append(f.rules, rule)
	return navmesh.Profile{rule}.Check()
}

// apply leaves the level one profile: the chosen one, with the costs in place of its own.
func (f *costFlags) apply(l *level.Level) error {
	var profile navmesh.Profile
	if f.profile < len(l.Outline.Profiles) {
		profile = l.Outline.Profiles[f.profile]
	} else if f.profile > 0 {
		return fmt.Errorf("there is no profile %d: the level has %d", f.profile, max(len(l.Outline.Profiles), 1))
	}
	// A kind that the level has no use for is most likely misspelt.
	used := []string{"ground"}
	for kind, name := range l.Kinds {
		isPainted := slices.ContainsFunc(l.Outline.Areas, func(a navmesh.Area) bool { return int(a.Kind) == kind })
		if kind > 0 && (isPainted || slices.ContainsFunc(profile, func(r navmesh.Rule) bool { return int(r.Kind) == kind })) {
			used = append(used, name)
		}
	}
	for _, rule := range f.rules {
		name := f.names[rule.Kind]
		if !slices.Contains(used, name) {
			return input.Unknown("area", name, used)
		}
		rule.Kind, _ = l.Kind(name)
		profile = append(slices.DeleteFunc(profile, func(r navmesh.Rule) bool { return r.Kind == rule.Kind }), rule)
	}
	l.Outline.Profiles = []navmesh.Profile{profile}
	return nil
}

// gatesAndLinks returns the level's gates, and the links that the chosen profile may use.
func (f *costFlags) gatesAndLinks(l *level.Level) (gates []navmesh.ObstacleDef, links []navmesh.LinkDef, err error) {
	if !f.hasKeys && len(l.Kinds) == 0 {
		return nil, nil, nil
	}
	all, err := l.Links()
	if err != nil {
		return nil, nil, err
	}
	for _, link := range all {
		if link.Profiles == 0 || link.Profiles>>f.profile&1 != 0 {
			link.Profiles = 0
			links = append(links, link)
		}
	}
	gates, err = l.Gates()
	return gates, links, err
}
