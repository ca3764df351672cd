package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/rooms"
)

func (o *roomsOptions) draw(cmd *cobra.Command, plan *floorPlan) error {
	backdrop := backdrop{
		outline: plan.Outline, walls: plan.mesh.Walls(), triangles: plan.mesh.Triangles(),
		radius: plan.Options.DoorWidth.Mul(fixmath.Ratio(1, 2)),
	}
	if o.picture.shows(layerObjects) {
		backdrop.tint = plan.tintRooms
	}
	picture := o.picture.begin(backdrop)
	if o.picture.shows(layerPaths) {
		if err := plan.drawDoorGraph(picture); err != nil {
			return err
		}
	}
	if o.picture.shows(layerObjects) {
		plan.markPlaces(picture)
	}
	caption := []string{counted(len(plan.Rooms), "room"), counted(len(plan.Doors), "door"), fmt.Sprint("seed ", plan.Options.Seed)}
	if plan.Options.Symmetry != rooms.NoSymmetry {
		caption = append(caption, plan.Options.Symmetry.String()+" symmetry")
	}
	return o.picture.finish(cmd, picture, "Rooms on the "+plan.Options.Grid.String()+" grid", hash(plan.mesh.Hash()), caption...)
}

// tintRooms colours each room by how many doors it is from either base.
func (p *floorPlan) tintRooms(picture *draw.Picture) {
	first, second := p.countDoorsFrom(p.Bases[0]), p.countDoorsFrom(p.Bases[1])
	var territories []draw.Territory
	for i, room := range p.Rooms {
		territories = append(territories, draw.Territory{Ring: room.Floor, Distances: [2]int{first[i], second[i]}})
	}
	picture.Territories(territories, baseName(0), baseName(1))
}

func (p *floorPlan) countDoorsFrom(start int) []int {
	counts := slices.Repeat([]int{-1}, len(p.Rooms))
	counts[start] = 0
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, door := range p.Rooms[queue[0]].Doors {
			for _, room := range p.Doors[door].Rooms {
				if counts[room] < 0 {
					counts[room], queue = counts[queue[0]]+1, append(queue, room)
				}
			}
		}
	}
	return counts
}

func (p *floorPlan) drawDoorGraph(picture *draw.Picture) error {
	query := p.mesh.NewQuery()
	for _, door := range p.Doors {
		for _, room := range door.Rooms {
			path, err := p.walk(query, p.Rooms[room].Spawn, door.Center)
			if err != nil {
				return err
			}
			picture.Line(path.Points, draw.White, "door graph")
		}
	}
	return nil
}

func (p *floorPlan) markPlaces(picture *draw.Picture) {
	for _, door := range p.Doors {
		picture.Patch(door.Floor, draw.Yellow, "door")
	}
	// More dots than this would cover their rooms.
	const mostSpawns = 120
	if len(p.Rooms) <= mostSpawns {
		for _, room := range p.Rooms {
			picture.Dot(room.Spawn, draw.White, "spawn")
		}
	}
	for player := range p.Bases {
		picture.Goal(p.base(player), draw.White, "")
		picture.Label(p.base(player), baseName(player))
	}
}
