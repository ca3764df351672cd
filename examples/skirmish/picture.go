package main

import (
	"fmt"
	"strings"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

var (
	groundColors = [...]string{forest: "#4c7a45", water: "#7db7dd", road: "#d9c391"}
	teamColors   = [teams]string{blue: "#1f4fd0", red: "#d02f2f", green: "#0a8f6a"}
)

// picture returns an SVG of what a team knows: the map, the fog, and the units that are not hidden.
func (g *game) picture(team uint64) string {
	var ground, seen, units strings.Builder
	for _, area := range g.valley.Outline.Areas {
		ground.WriteString(polygon(area.Polygon, groundColors[area.Kind]))
	}
	for _, wall := range g.valley.Outline.Obstacles {
		ground.WriteString(polygon(wall, "#444"))
	}
	for _, building := range g.world.Buildings() {
		ground.WriteString(polygon(building.Polygon, "#8a5a2b"))
	}
	for u := range g.world.Units() {
		me, hostile := g.units[u.ID.Index()], enemies(team, u.Tag)
		if u.State == crowd.Garrisoned || hostile && !me.Spotted {
			continue
		}
		if !hostile {
			seen.WriteString(polygon(must(g.world.Query().AppendSeen(nil, navmesh.Agent{Profile: eyes}, u.Position, vision)), "#000"))
		}
		fill := [...]string{worker: "gold", pikeman: teamColors[u.Tag], archer: "#fff", ferry: "tan"}[me.Class]
		fmt.Fprintf(&units, `<circle cx="%v" cy="%v" r="%v" fill="%s" stroke="%s" stroke-width=".2"/>`,
			u.Position.X, u.Position.Y, u.Radius.Sub(fixmath.Ratio(1, 10)), fill, teamColors[u.Tag])
	}
	whole := navmesh.Rect(fixmath.Vec2{}, g.valley.Size)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="800" viewBox="0 0 %v %v">%s%s`+
		`<mask id="fog">%s%s</mask><g mask="url(#fog)">%s</g>%s</svg>`, g.valley.Size.X, g.valley.Size.Y,
		polygon(whole, "#c5dba4"), &ground, polygon(whole, "#fff"), &seen, polygon(whole, "#0005"), &units)
}

func polygon(points navmesh.Polygon, fill string) string {
	var list []byte
	for _, p := range points {
		list = fmt.Appendf(list, "%.1f,%.1f ", p.X.Float64(), p.Y.Float64())
	}
	return fmt.Sprintf(`<polygon points="%s" fill="%s"/>`, list, fill)
}
