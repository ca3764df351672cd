// Skirmish is the small RTS of docs/getting-started.md. Three scripted players mine, build, sail and fight
// in rollback sessions over a bad network. It then saves the game, loads it, and draws what blue knows.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/rollback/rollbacktest"
)

func main() {
	seconds := flag.Int("seconds", 60, "how long to play")
	picture := flag.String("o", "", "an SVG `file` for the last tick, as blue sees it")
	flag.Parse()
	if err := play(os.Stdout, *seconds, *picture); err != nil {
		log.Fatal(err)
	}
}

func play(out io.Writer, seconds int, picture string) error {
	outcome, err := rollbacktest.Match[*game]{
		NewGame: newGame,
		Script:  script,
		Ticks:   seconds * tickRate,
		Config:  rollback.Config{Players: teams, Delay: 1, Window: 8},
		Network: rollbacktest.Impairment{Delay: 80 * time.Millisecond, Loss: 0.1},
	}.Run()
	if err != nil {
		return err
	}
	for team, peer := range outcome.Peers {
		home := peer.Game.towns[team]
		fmt.Fprintf(out, "%-6s hash %016x, %d gold, %d lost, %d rollbacks\n",
			teamNames[team], peer.Game.Hash(), home.Gold, home.Losses, peer.Stats.Rollbacks)
	}

	saved := outcome.Peers[blue].Game.AppendSnapshot(nil)
	loaded := newGame()
	if err := loaded.Restore(saved); err != nil {
		return err
	}
	fmt.Fprintf(out, "loaded hash %016x, from %d bytes\n", loaded.Hash(), len(saved))
	if picture == "" {
		return nil
	}
	return os.WriteFile(picture, []byte(loaded.picture(blue)), 0o666)
}
