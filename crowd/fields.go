package crowd

import "github.com/fixnav/fixnav/internal/geom"

type fields struct{}
type sharedField struct{}

func (*fields) open()                                            {}
func (*sharedField) work() int                                   { return 0 }
func (w *World) wantsField(*party) bool                          { return false }
func (w *World) fieldFor(member, pack *party) *sharedField       { return nil }
func (w *World) joinField(row, *sharedField, *party)             {}
func (w *World) fieldEnd(u *row, member, pack *party) geom.Point { return pack.goal.nearest(u.at()) }
func (m *mover) followField()                                    {}
