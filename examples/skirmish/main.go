// Skirmish is the small RTS of docs/getting-started.md. Blue marches on red, who walls up the nearer
// pass. The battle is then fought twice from one snapshot, and ends in the same bits.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/fixnav/fixnav/fixmath"
)

func main() {
	if err := play(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func play(out io.Writer) error {
	g, err := newGame()
	if err != nil {
		return err
	}
	if err := opening(g); err != nil {
		return err
	}
	report(out, g)

	saved := g.AppendSnapshot(nil)
	for range 2 {
		if err := errors.Join(g.Restore(saved), g.run(30*tickRate)); err != nil {
			return err
		}
		report(out, g)
	}
	return nil
}

// opening stands in for two players' clicks.
func opening(g *game) error {
	for range 10 {
		if err := errors.Join(g.spawn(blue), g.spawn(blue), g.spawn(red)); err != nil {
			return err
		}
	}
	squad, err := g.selectBox(blue, fixmath.V(0, 0), fixmath.V(10, 16))
	if err != nil {
		return err
	}
	return errors.Join(
		g.send(squad, g.camps[red], attackMove),
		g.run(2*tickRate),
		g.build(fixmath.V(15, 2), fixmath.V(17, 5)),
	)
}

func (g *game) run(ticks int) error {
	for range ticks {
		if err := g.step(); err != nil {
			return err
		}
	}
	return nil
}

func report(out io.Writer, g *game) {
	var living [2]int
	for unit := range g.world.Units() {
		living[unit.Tag]++
	}
	fmt.Fprintf(out, "tick %d: %d blue, %d red, hash %016x\n", g.world.Tick(), living[blue], living[red], g.Hash())
}
