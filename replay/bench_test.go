package replay_test

import (
	"bufio"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/replay"
)

// BenchmarkRecord plays 900 ticks of a scene into a file, and reports two costs as shares of the steps':
// that of recording, its snapshots included, and that of the hashes, which a session has at hand.
func BenchmarkRecord(b *testing.B) {
	for _, name := range []string{"door-both-ways", "crossing-1000", "crossing-10000"} {
		b.Run(name, func(b *testing.B) {
			s := must(scene.Load(filepath.Join(golden.Root(b), "testdata", "scenes", name+".json")))
			var costs recordingCosts
			for b.Loop() {
				costs.measure(b, must(s.Start(crowd.Config{})))
			}
			b.ReportMetric(float64(costs.step.Microseconds())/float64(b.N*measuredTicks), "µs/step")
			b.ReportMetric(100*float64(costs.record)/float64(costs.step), "%record")
			b.ReportMetric(100*float64(costs.hash)/float64(costs.step), "%hash")
		})
	}
}

const measuredTicks = 900

type recordingCosts struct{ step, hash, record time.Duration }

func (c *recordingCosts) measure(b *testing.B, run *scene.Run) {
	file := must(os.Create(filepath.Join(b.TempDir(), "bench.recording")))
	out := bufio.NewWriter(file)
	recorder, snapshot := must(replay.NewWriter(out, header)), run.World.AppendSnapshot(nil)
	check(recorder.Record(replay.Frame{Start: true, Snapshot: snapshot}))

	for tick := replay.Tick(1); tick <= measuredTicks; tick++ {
		started := time.Now()
		check(run.Step())
		stepped := time.Now()
		frame := replay.Frame{Input: replay.Input{Tick: tick}, Hash: run.World.Hash()}
		hashed := time.Now()
		if recorder.WantsSnapshot(tick) {
			frame.Snapshot = run.World.AppendSnapshot(snapshot[:0])
		}
		check(recorder.Record(frame))
		c.step, c.hash, c.record = c.step+stepped.Sub(started), c.hash+hashed.Sub(stepped), c.record+time.Since(hashed)
	}
	require.NoError(b, out.Flush())
	require.NoError(b, file.Close())
}
