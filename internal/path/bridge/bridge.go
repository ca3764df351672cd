// Package bridge lets the library's other packages reach the land behind a
// navmesh.Query, without navmesh exporting it.
package bridge

import "github.com/fixnav/fixnav/internal/path/land"

// Access is embedded in navmesh.Query, to which it adds no exported name.
type Access struct {
	lens  land.Lens
	flush func()
}

// NewAccess returns access to a land, which flush brings up to date.
func NewAccess(to *land.Land, flush func()) Access { return Access{land.Lens{Land: to}, flush} }

func (a *Access) self() *Access { return a }

// Query is a *navmesh.Query.
type Query interface{ self() *Access }

// Lens applies any pending edits, and returns what the query looks at. It is always the same
// lens, but what it gives is valid only until the next edit or restore.
func Lens(q Query) *land.Lens {
	a := q.self()
	a.flush()
	return &a.lens
}
