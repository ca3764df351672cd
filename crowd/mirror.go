package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/navmesh"
)

// mirror is a further layer, to which the world's buildings are copied on demand.
type mirror struct {
	layer *navmesh.Layer
	query *navmesh.Query
	// copies pairs each building with its copy, by the index of its handle.
	copies []buildingCopy
}

type buildingCopy struct{ source, copy navmesh.ObstacleID }

// reflect makes the mirror's buildings those of a world, by the edits that tell them apart.
func (m *mirror) reflect(w *World) {
	if m.layer == nil {
		m.layer = w.base.NewLayer()
		m.query = m.layer.NewQuery()
	}
	for i, pair := range m.copies {
		original, _ := w.layer.Obstacle(pair.source)
		if def, ok := m.layer.Obstacle(pair.copy); ok && !slices.Equal(def.Polygon, original.Polygon) {
			m.remove(pair.copy)
			m.copies[i] = buildingCopy{}
		}
	}
	for building, def := range w.layer.Obstacles() {
		index := int(uint32(building))
		for len(m.copies) <= index {
			m.copies = append(m.copies, buildingCopy{})
		}
		if m.copies[index].source != building {
			m.copies[index] = buildingCopy{building, m.add(def.Polygon)}
		}
	}
}

func (m *mirror) copyOf(building navmesh.ObstacleID) navmesh.ObstacleID {
	return m.copies[uint32(building)].copy
}

// add cannot fail: a building has been added once, and a holder's outline is in the world and has an area.
func (m *mirror) add(polygon navmesh.Polygon) navmesh.ObstacleID {
	obstacle, _ := m.layer.Add(navmesh.ObstacleDef{Polygon: polygon})
	return obstacle
}

// remove cannot fail: the handle came from add.
func (m *mirror) remove(obstacle navmesh.ObstacleID) { _ = m.layer.Remove(obstacle) }
