package main

import (
	"encoding/json"
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rollback"
)

// roundSeconds is how often the script's war starts again.
const roundSeconds = 120

// player stands in for someone with a mouse. It only reads the game.
type player struct {
	*game

	team   uint64
	submit func([]byte)
}

func script(g *game, seat rollback.Player, tick rollback.Tick, submit func([]byte)) {
	if tick%tickRate != 0 {
		return
	}
	p, second := player{g, uint64(seat), submit}, int(tick/tickRate)
	[teams]func(int){blue: p.playBlue, red: p.playRed, green: p.playGreen}[seat](second)
}

func (p player) playBlue(second int) {
	switch second {
	case 1:
		p.train(8, worker, fixmath.V(10, 11))
	case 3:
		workers := p.all(worker)
		p.click(command{Verb: buildDock, At: fixmath.V(35, 30), Units: workers[:1]})
		p.click(command{Verb: buildFarm, At: fixmath.V(15, 6), Units: workers[1:2]})
		p.click(command{Verb: buildFarm, At: fixmath.V(6, 10), Units: workers[1:2], Shift: true})
		p.click(command{Verb: mine, Units: workers, Shift: true})
	case 42:
		p.click(command{Verb: shareGate})
	}
	beach, landing := fixmath.V(33, 35), fixmath.V(44, 39)
	switch boats := p.all(ferry); second % roundSeconds {
	case 5:
		p.train(12, pikeman, fixmath.V(17, 18))
		p.train(6, archer, fixmath.V(17, 18))
		p.train(6, archer, beach)
	case 25:
		p.train(1-len(boats), ferry, fixmath.V(37, 35))
		p.click(command{Verb: move, At: fixmath.V(37, 35), Units: boats})
	case 32:
		for _, boat := range boats {
			p.click(command{Verb: board, Ferry: boat, Units: p.box(fixmath.V(28, 30), fixmath.V(37, 40))})
		}
	case 38:
		p.click(command{Verb: attack, At: fixmath.V(60, 24), Units: p.box(fixmath.V(10, 10), fixmath.V(22, 26))})
	case 45:
		p.click(command{Verb: unload, At: landing, Units: boats})
	case 55:
		p.click(command{Verb: attack, At: fixmath.V(58, 27), Units: p.box(fixmath.V(42, 33), fixmath.V(52, 44))})
		p.click(command{Verb: move, At: fixmath.V(38, 8), Units: boats})
	case 90:
		p.click(command{Verb: move, At: fixmath.V(17, 18), Units: p.all(pikeman, archer)})
	}
}

func (p player) playRed(second int) {
	switch second {
	case 1:
		p.train(10, worker, fixmath.V(73, 28))
	case 3:
		p.click(command{Verb: mine, Units: p.all(worker)})
	}
	switch second % roundSeconds {
	case 5:
		p.train(16, pikeman, fixmath.V(63, 19))
		p.train(12, archer, fixmath.V(63, 19))
	case 35:
		p.click(command{Verb: attack, At: fixmath.V(49, 22), Units: p.all(pikeman, archer)})
	case 80:
		p.click(command{Verb: attack, At: fixmath.V(15, 22), Units: p.all(pikeman, archer)})
	}
}

func (p player) playGreen(second int) {
	switch second % roundSeconds {
	case 5:
		p.train(8, pikeman, fixmath.V(12, 38))
	case 25:
		p.click(command{Verb: attack, At: fixmath.V(54, 22), Units: p.all(pikeman)})
	}
}

func (p player) click(c command) { p.submit(must(json.Marshal(c))) }

func (p player) train(count int, c class, rally fixmath.Vec2) {
	for range count {
		p.click(command{Verb: train, Class: c, At: rally})
	}
}

// box drags a selection.
func (p player) box(corner, opposite fixmath.Vec2) []crowd.UnitID {
	inBox := must(p.world.AppendInPolygon(nil, navmesh.Rect(corner, opposite)))
	return slices.DeleteFunc(inBox, func(id crowd.UnitID) bool { return !p.owns(p.team, id) })
}

// all selects every unit of some classes.
func (p player) all(of ...class) []crowd.UnitID {
	return slices.DeleteFunc(p.box(fixmath.Vec2{}, p.valley.Size), func(id crowd.UnitID) bool {
		return !slices.Contains(of, p.units[id.Index()].Class)
	})
}
