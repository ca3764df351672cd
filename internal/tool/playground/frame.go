package playground

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"time"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// mostAims and mostSights bound the selected units for which those are drawn. More would be a blur, and slow.
	mostAims, mostSights = 200, 16
	// sightRadii is how far a unit is shown to see, in its own radii.
	sightRadii = 60
	// fieldRest is how many times as long as it took to draw a field passes before the next, while the world plays.
	fieldRest = 20
)

// view is what a page wants to be shown.
type view struct {
	Parts    crowd.Part
	Selected []int
	Min, Max fixmath.Vec2
	Sight    navmesh.ProfileID
}

// page is one connection, and what it has been sent. The playground's lock guards it.
type page struct {
	*Playground
	view    view
	refusal string
	// spawned holds the numbers of the units that the page has just asked for.
	spawned []int
	sent    struct{ loads, ground, notices int }
	// fieldDue is when the field is next drawn.
	fieldDue time.Time
	canvas   canvas
}

// header is the JSON with which a frame starts. A frame is its length as a uint32, the header, and the Sheets.
type header struct {
	Tick     int     `json:"tick"`
	End      int     `json:"end"`
	Goal     int     `json:"goal"`
	Paused   bool    `json:"paused"`
	Speed    float64 `json:"speed"`
	StepTime float64 `json:"stepTime"`
	Hash     string  `json:"hash"`
	Broken   string  `json:"broken"`
	Notice   string  `json:"notice,omitempty"`
	Refusal  string  `json:"refusal,omitempty"`
	Spawned  []int   `json:"spawned,omitempty"`
	// Level and Works are sent only when they have changed.
	Level  *levelInfo `json:"level,omitempty"`
	Works  []work     `json:"works,omitzero"`
	Unit   *unitInfo  `json:"unit,omitempty"`
	Sheets []sheet    `json:"sheets"`
}

// sheet is a run of shapes, which replaces the last of its name.
type sheet struct {
	Name   string `json:"name"`
	Values int    `json:"values"`
}

func (v *page) appendFrame(dst []byte) []byte {
	run := v.line.Run()
	h := header{
		Tick: v.line.Tick(), End: v.line.End(), Goal: v.goal, Paused: v.paused, Speed: v.speed,
		StepTime: v.stepTime.Seconds() * 1000, Hash: fmt.Sprintf("%016x", v.line.Hash()),
		Broken: v.broken, Refusal: v.refusal, Spawned: v.spawned,
	}
	if v.sent.notices != v.notices && v.sent.loads > 0 {
		h.Notice = v.notice
	}
	if v.sent.loads != v.loads {
		h.Level = describeLevel(v.title, run)
	}
	v.canvas.data = v.canvas.data[:0]
	if h.Level != nil || v.sent.ground != v.line.Ground() {
		h.Works = listWorks(run)
		v.draw(&h, "ground", crowd.View{Parts: crowd.PartMesh | crowd.PartWalls})
	}
	v.refusal, v.spawned = "", nil
	v.sent.loads, v.sent.ground, v.sent.notices = v.loads, v.line.Ground(), v.notices

	selected := v.numberUnits()
	if v.drawUnits(&h, selected); len(selected) == 1 {
		h.Unit = describeUnit(run, selected[0], v.canvas.numbers)
	}

	text, _ := json.Marshal(h) // every field has an encoding
	text = append(text, "   "[:-len(text)&3]...)
	return append(append(binary.LittleEndian.AppendUint32(dst, uint32(len(text))), text...), v.canvas.data...)
}

// numberUnits tells the canvas the units' numbers, and returns the selected units that are alive.
func (v *page) numberUnits() (selected []crowd.UnitID) {
	run := v.line.Run()
	isAlive := func(number int) bool { _, alive := run.World.Unit(run.Units[number]); return alive }
	if len(v.canvas.numbers) < len(run.Units) {
		v.canvas.numbers = make([]int, len(run.Units))
	}
	for number, id := range run.Units {
		if isAlive(number) {
			v.canvas.numbers[id.Index()] = number
		}
	}
	for _, number := range v.view.Selected {
		if len(selected) < mostAims && number >= 0 && number < len(run.Units) && isAlive(number) {
			selected = append(selected, run.Units[number])
		}
	}
	return selected
}

func (v *page) drawUnits(h *header, selected []crowd.UnitID) {
	parts, sightRange := v.view.Parts, fixmath.Num{}
	if len(selected) == 0 {
		parts &^= crowd.PartAims | crowd.PartSight | crowd.PartField
	} else if first, _ := v.line.Run().World.Unit(selected[0]); parts&crowd.PartSight != 0 {
		sightRange = first.Radius.Max(fixmath.Ratio(1, 4)).Mul(fixmath.Int(sightRadii)).Min(fixmath.Int(navmesh.MaxRadius))
	}
	v.draw(h, "units", crowd.View{Parts: crowd.PartUnits})
	v.draw(h, "plans", crowd.View{Parts: parts & (crowd.PartRoutes | crowd.PartSlots | crowd.PartVelocities)})
	v.draw(h, "aims", crowd.View{Parts: parts & crowd.PartAims, Units: selected})
	v.draw(h, "sight", crowd.View{Parts: parts & crowd.PartSight, Units: selected[:min(len(selected), mostSights)], Sight: v.view.Sight, Range: sightRange})
	if started := time.Now(); started.After(v.fieldDue) || v.paused && v.goal < 0 {
		v.draw(h, "field", crowd.View{Parts: parts & crowd.PartField, Units: selected, Min: v.view.Min, Max: v.view.Max})
		v.fieldDue = time.Now().Add(fieldRest * time.Since(started))
	}
}

func (v *page) draw(h *header, name string, shown crowd.View) {
	start := len(v.canvas.data)
	v.line.Run().World.Draw(&v.canvas, shown)
	h.Sheets = append(h.Sheets, sheet{name, (len(v.canvas.data) - start) / 4})
}
