package search

import (
	"slices"

	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// Index is what searches need to know about one mesh. Any number of goroutines may use it
// while nobody repairs it.
type Index struct {
	mesh      *cdt.Mesh
	faces     []face     // by triangle
	spans     [][3]int32 // by triangle: the least drop inside it that closes each side
	shapes    []shape    // by vertex
	shadows   shadows
	cells     []cell
	doors     []door // doorsPerCell for each cell
	vacant    []cellID
	edition   uint64
	forest    forest
	landmarks *landmarks // of the base mesh, shared by its forks; nil if it needs none
	added     addedCorners
	scratch   repairScratch
}

// face is the index's record of one open triangle.
type face struct {
	// widths is the diameter of the largest disc that gets through each side, or 0 at a wall.
	widths [3]int32
	// cell is set in the core only.
	cell cellID
	// up is the side that leads to the cell's hub. Where there is no core, it leads to an arbitrary root.
	up int8
	// ways has bit k set when side k leads from the core on into the core.
	ways uint8
	core bool
	// gates has bit k set when side k is a gate.
	gates uint8
}

const noSide = -1

// NewIndex prepares m for searches.
func NewIndex(m *cdt.Mesh) *Index {
	ix := &Index{mesh: m}
	var open []cdt.Tri
	for t := range m.Triangles {
		if m.Triangles[t].Open {
			open = append(open, cdt.Tri(t))
		}
	}
	ix.Repair(open)
	ix.scratch = repairScratch{}
	ix.landmarks = newLandmarks(ix)
	return ix
}

// Fork returns a private index for m, a copy of the mesh of ix, which must be one that NewIndex made. Any edits of m are left to Repair.
func (ix *Index) Fork(m *cdt.Mesh) *Index {
	fork := &Index{
		mesh:      m,
		faces:     slices.Clone(ix.faces),
		spans:     slices.Clone(ix.spans),
		shapes:    slices.Clone(ix.shapes),
		shadows:   ix.shadows.clone(),
		cells:     slices.Clone(ix.cells),
		doors:     slices.Clone(ix.doors),
		vacant:    slices.Clone(ix.vacant),
		landmarks: ix.landmarks,
	}
	for i := range fork.cells {
		fork.cells[i].borrowed = true
	}
	return fork
}

// Mesh returns the mesh that ix describes.
func (ix *Index) Mesh() *cdt.Mesh { return ix.mesh }

// Edition counts the repairs, so that whatever was worked out from ix can tell that it is out of date.
func (ix *Index) Edition() uint64 { return ix.edition }

func (ix *Index) width(e cdt.Edge) int64 { return int64(ix.faces[e.Tri()].widths[e.Side()]) }

func (ix *Index) isGate(e cdt.Edge) bool { return ix.faces[e.Tri()].gates>>e.Side()&1 != 0 }

func (ix *Index) isWay(e cdt.Edge) bool { return ix.faces[e.Tri()].ways>>e.Side()&1 != 0 }

// leadsToCore reports whether a path can cross e into the core, even during a repair.
func (ix *Index) leadsToCore(e cdt.Edge) bool {
	return !ix.mesh.IsWall(e) && ix.faces[ix.mesh.Twin(e).Tri()].core
}
