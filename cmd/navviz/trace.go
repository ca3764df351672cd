package main

import (
	"io"
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

// traceTo returns a watcher that writes a CSV row for each unit. It holds no name from
// the scene, so nothing in it can be taken for a formula by a spreadsheet.
func traceTo(w io.Writer) watcher {
	rows := []byte("tick,agent,x,y,state\n")
	return func(run *scene.Run) error {
		tick := strconv.Itoa(run.Tick()-1) + ","
		for agent, id := range run.Units {
			unit, alive := run.World.Unit(id)
			if !alive {
				continue
			}
			rows = append(strconv.AppendInt(append(rows, tick...), int64(agent), 10), ',')
			rows = append(appendCoordinate(rows, unit.Position.X), ',')
			rows = append(appendCoordinate(rows, unit.Position.Y), ',')
			rows = append(append(rows, unit.State.String()...), '\n')
		}
		_, err := w.Write(rows)
		rows = rows[:0]
		return err
	}
}

// appendCoordinate writes six decimal places, which is enough to give the same bits back.
func appendCoordinate(dst []byte, n fixmath.Num) []byte {
	const million = 1_000_000
	if n.Sign() < 0 {
		dst = append(dst, '-')
	}
	millionths := n.Abs().Mul(fixmath.Int(million)).Round()
	dst = strconv.AppendInt(dst, millionths/million, 10)
	point := len(dst)
	dst = strconv.AppendInt(dst, million+millionths%million, 10)
	dst[point] = '.'
	return dst
}
