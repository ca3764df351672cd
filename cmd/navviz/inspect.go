package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/replay"
)

func inspectCommand() *cobra.Command {
	var report reporter
	cmd := &cobra.Command{
		Use:     "inspect RECORDING",
		Short:   "Summarise a recording",
		Example: "  navviz sim door.json --record door.recording\n  navviz inspect door.recording",
		Args:    wantArgs(1, "a recording"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := report.open(cmd); err != nil {
				return err
			}
			r, err := openDamaged(args[0])
			if err != nil {
				return err
			}
			defer r.close()
			return cmp.Or(report.print(summarizeRecording(r)), r.damage)
		},
	}
	report.register(cmd)
	return cmd
}

type inspectResult struct {
	Game       string `json:"game"`
	Rules      hash   `json:"rules"`
	Level      hash   `json:"level"`
	Simulation uint32 `json:"simulation"`
	TickRate   uint32 `json:"tick_rate"`
	Bytes      int64  `json:"bytes"`
	// End is "complete", "cut off" or "damaged".
	End       string        `json:"end"`
	First     replay.Tick   `json:"first_tick"`
	Last      replay.Tick   `json:"last_tick"`
	Hash      hash          `json:"hash"`
	Commands  []int         `json:"commands"`
	Events    []matchEvent  `json:"events"`
	Snapshots []replay.Tick `json:"snapshots"`
}

// matchEvent is players who joined or dropped, or the recording machine's resynchronisation.
type matchEvent struct {
	Tick    replay.Tick `json:"tick"`
	Kind    string      `json:"kind"`
	Players []int       `json:"players"`
}

func summarizeRecording(r *recording) inspectResult {
	h := r.Header
	result := inspectResult{
		Game: h.Game, Rules: hash(h.Rules), Level: hash(h.Level), Simulation: h.Simulation, TickRate: h.TickRate, Bytes: r.size,
		End: "complete", First: r.First(), Last: r.Last(), Commands: []int{}, Events: []matchEvent{}, Snapshots: append([]replay.Tick{}, r.Snapshots()...),
	}
	if r.damage != nil {
		result.End = "damaged"
	} else if !r.Complete {
		result.End = "cut off"
	}
	startKind := "present"
	for frame := range r.Frames(0) {
		result.Hash = hash(frame.Hash)
		if frame.Start {
			result.addEvent(frame.Tick, startKind, frame.Present)
			startKind = "resynchronised"
		}
		result.addEvent(frame.Tick, "joined", frame.Joined)
		result.addEvent(frame.Tick, "dropped", frame.Dropped)
		for _, command := range frame.Commands {
			result.seat(command.Player)
			result.Commands[command.Player]++
		}
	}
	return result
}

func (r *inspectResult) seat(p replay.Player) {
	for len(r.Commands) <= int(p) {
		r.Commands = append(r.Commands, 0)
	}
}

func (r *inspectResult) addEvent(tick replay.Tick, kind string, players replay.Players) {
	if players == 0 {
		return
	}
	for p := range players.All() {
		r.seat(p)
	}
	r.Events = append(r.Events, matchEvent{tick, kind, playerList(players)})
}

func playerList(players replay.Players) []int {
	list := []int{}
	for p := range players.All() {
		list = append(list, int(p))
	}
	return list
}

func (r inspectResult) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "game       %q, rules %s\nlevel      %s\nversion    %d of the simulation, at %d ticks a second\nfile       %s, %s\n",
		r.Game, r.Rules, r.Level, r.Simulation, r.TickRate, counted(int(r.Bytes), "byte"), r.End)
	if r.Last < 0 {
		return text.String() + "ticks      none"
	}
	length := time.Duration(float64(r.Last-r.First) / float64(max(r.TickRate, 1)) * float64(time.Second))
	fmt.Fprintf(&text, "ticks      %d to %d (%v), ending with the hash %s\n", r.First, r.Last, length.Round(time.Second/10), r.Hash)
	for player, count := range r.Commands {
		fmt.Fprintf(&text, "player %d   %s\n", player, counted(count, "command"))
	}
	for _, event := range r.Events {
		fmt.Fprintf(&text, "tick %-5d %s %v\n", event.Tick, event.Kind, event.Players)
	}
	const mostTicksListed = 8
	ticks := strings.Trim(fmt.Sprint(r.Snapshots[:min(len(r.Snapshots), mostTicksListed)]), "[]")
	if len(r.Snapshots) > mostTicksListed {
		ticks += fmt.Sprint(" … ", r.Snapshots[len(r.Snapshots)-1])
	}
	return text.String() + fmt.Sprintf("snapshots  %d, of ticks %s", len(r.Snapshots), ticks)
}
