package crowd

// DropCaches forgets everything that is not state.
func (w *World) DropCaches() {
	w.terrain = terrain{query: w.layer.NewQuery()}
	w.holders, w.packs, w.fields = holders{}, packs{}, fields{}
	w.planner = planner{budget: w.planner.budget}
	w.scene, w.wallCache, w.finder = scene{}, wallCache{}, finder{stale: true}
	w.ejector = ejector{}
	w.team.hire(w, len(w.team.movers))
}

// Awake returns the number of units that the last step moved or looked at.
func (w *World) Awake() int { return len(w.scene.awake) }

// Debt returns the planning work that is still to be paid off.
func (w *World) Debt() int64 { return w.account.Debt }

// FieldsBuilt returns how many fields the cache holds.
func (w *World) FieldsBuilt() int { return len(w.fields.list) }

// Stall returns a unit's count of ticks without headway.
func (w *World) Stall(id UnitID) int { return int(w.units.Progress[id.Index()].Stall) }
