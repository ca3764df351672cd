// Command genfixtures writes a snapshot, a recording and the self-check's hashes of the current
// simulation version into testdata/fixtures. Run it from the root of the module, on amd64, after
// raising crowd.SimulationVersion and updating the golden files.
// A released version's fixtures stand for users' files, and are never written again; -replace is for
// a version that is not released yet.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rollback"
)

const (
	players, units, patience = 2, 20, 8

	// The snapshot falls between those of the recording, so that continuing from it tests more.
	ticks, snapshotInterval, snapshotTick = 600, 300, 450
)

func main() {
	replace := flag.Bool("replace", false, "overwrite the fixtures of this version, which must be unreleased")
	flag.Parse()
	log.SetFlags(0)
	if err := write(*replace); err != nil {
		log.Fatal("genfixtures: ", err)
	}
}

func write(replace bool) error {
	stem := filepath.Join("testdata", "fixtures", fmt.Sprint("simulation-", crowd.SimulationVersion))
	if _, err := os.Stat(stem + ".recording"); err == nil && !replace {
		return fmt.Errorf("%s.recording exists: raise crowd.SimulationVersion or, if version %d is not released, add -replace", stem, crowd.SimulationVersion)
	}
	recording, snapshot, err := play()
	if err != nil {
		return err
	}
	hashes, err := os.ReadFile(filepath.Join("testdata", "golden", "selfcheck.txt"))
	if err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(stem+".recording", recording, 0o666), os.WriteFile(stem+".snapshot", snapshot, 0o666), os.WriteFile(stem+".hashes", hashes, 0o666))
}

func play() (recording, snapshot []byte, err error) {
	arena, err := army.NewArena(players, units, patience)
	if err != nil {
		return nil, nil, err
	}
	var file bytes.Buffer
	recorder, err := replay.NewWriter(&file, arena.Header)
	if err != nil {
		return nil, nil, err
	}
	recorder.SnapshotInterval = snapshotInterval

	var failed error
	game, everyone := arena.NewGame(), rollback.Players(1<<players-1)
	session, err := rollback.New(game, rollback.Config{Players: players, Local: everyone, OnConfirm: func(frame rollback.Frame) {
		if failed = cmp.Or(failed, recorder.Record(frame)); frame.Tick == snapshotTick {
			snapshot = bytes.Clone(frame.Snapshot)
		}
	}})
	for err == nil && session.Tick() < ticks {
		for player := range everyone.All() {
			arena.Bot(game, player, session.Tick()+1, func(command []byte) { failed = cmp.Or(failed, session.Submit(player, command)) })
		}
		_, err = session.Advance(1)
	}
	err = cmp.Or(err, failed, recorder.Close())
	return file.Bytes(), snapshot, err
}
