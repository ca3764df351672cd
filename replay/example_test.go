package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/state"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// playAndRecord is a plain loop. With a rollback session, OnConfirm has the frames ready.
func playAndRecord(game replay.Game) *replay.Recording {
	var file bytes.Buffer
	recorder := must(replay.NewWriter(&file, replay.Header{Game: "tally", TickRate: 30}))
	check(recorder.Record(replay.Frame{Start: true, Hash: game.Hash(), Snapshot: game.AppendSnapshot(nil)}))

	for tick := replay.Tick(1); tick <= 1000; tick++ {
		input := replay.Input{Tick: tick, Present: replay.PlayersOf(0), Commands: []replay.Command{{Data: []byte{2}}}}
		game.Step(input)
		frame := replay.Frame{Input: input, Hash: game.Hash()}
		if recorder.WantsSnapshot(tick) {
			frame.Snapshot = game.AppendSnapshot(nil)
		}
		check(recorder.Record(frame))
	}
	check(recorder.Close())
	return must(replay.Parse(file.Bytes()))
}

func Example() {
	recording := playAndRecord(newTally(0))
	fmt.Println(recording.Last(), recording.Snapshots(), recording.Verify(newTally(0)))

	game := newTally(0)
	check(recording.Seek(game, 750))
	fmt.Println(game.sum)
	// Output:
	// 1000 [0 300 600 900] <nil>
	// 1500
}

func ExampleCompare() {
	const buggyTick = 412
	ours, theirs := playAndRecord(newTally(0)), playAndRecord(newTally(buggyTick))

	comparison := replay.Compare(ours, theirs)
	fmt.Println(comparison.Verdict, "at tick", comparison.Tick)
	fmt.Println(must(state.Diff(must(ours.Snapshot(600)), must(theirs.Snapshot(600)))))
	// Output:
	// states differ at tick 412
	// [sum: 1200 != 1201]
}
