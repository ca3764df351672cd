//go:build purego || !amd64

package kernel

func within(found []int32, discs []Disc, starts []int32, s *Search) int {
	return withinGo(found, discs, starts, s)
}

func survey(v *View, self *Viewer, places []int32, discs []Disc, signals []Signal) {
	surveyGo(v, self, places, discs, signals)
}
