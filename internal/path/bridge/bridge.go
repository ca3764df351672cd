// Package bridge lets the library's other packages reach the triangulation behind a
// navmesh.Query, without navmesh exporting it.
package bridge

import (
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Ground is what a query looks at.
type Ground struct {
	Mesh  *cdt.Mesh
	Index *search.Index
}

// Link is embedded in navmesh.Query, to which it adds no exported name.
type Link struct{ current func() *Ground }

// NewLink returns a link to the ground that current brings up to date and returns.
func NewLink(current func() *Ground) Link { return Link{current} }

func (l *Link) ground() *Ground { return l.current() }

// Query is a *navmesh.Query.
type Query interface{ ground() *Ground }

// View applies any pending edits, and returns what the query looks at. It is for
// reading, and is valid until the next edit or restore.
func View(q Query) *Ground { return q.ground() }
