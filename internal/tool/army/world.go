package army

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// Extract restores the crowd within any game's snapshot, however deep it is nested, and passes over
// the rest. It also returns the prefix of the crowd's paths in a dump, such as "world.".
func Extract(mesh *navmesh.Mesh, snapshot []byte) (world *crowd.World, prefix string, err error) {
	config, prefix, err := findCrowd(snapshot)
	if err != nil {
		return nil, "", err
	}
	if world, err = crowd.NewWorld(mesh, config); err != nil {
		return nil, "", err
	}
	description, err := state.Describe(within(prefix, world.Describe))
	if err != nil {
		return nil, "", err
	}
	return world, prefix, description.Restore(snapshot)
}

// findCrowd knows a crowd by two fields that its snapshot has in every version.
func findCrowd(snapshot []byte) (config crowd.Config, prefix string, err error) {
	fields, err := state.Dump(snapshot)
	if err != nil {
		return config, "", err
	}
	for _, field := range fields {
		prefix, found := strings.CutSuffix(field.Path, "events_published")
		if !found {
			continue
		}
		if i := slices.IndexFunc(fields, func(f state.Field) bool { return f.Path == prefix+"tick_rate" }); i >= 0 {
			config.TickRate, err = strconv.Atoi(fields[i].Value)
			return config, prefix, err
		}
	}
	return config, "", errors.New("the snapshot holds no crowd")
}

// within nests a description in groups that are newer than any game's, so that a restore drops their other fields.
func within(prefix string, describe func(*state.Group)) func(*state.Group) {
	name, rest, nested := strings.Cut(prefix, ".")
	if !nested {
		return describe
	}
	return func(g *state.Group) {
		g.Version(math.MaxUint32, nil)
		g.Nest(name, within(rest, describe))
	}
}
