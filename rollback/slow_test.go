package rollback_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/golden"
	"github.com/fixnav/fixnav/rollback"
)

// straight is the session's slow twin: it knows every turn in advance, and only steps.
type straight struct {
	turns  [][]rollback.Turn // by tick and player
	frames []rollback.Frame
}

func playStraight(random *fixmath.Rand, players, ticks int) straight {
	game := newDigest()
	s := straight{make([][]rollback.Turn, ticks+1), []rollback.Frame{{Hash: game.Hash(), Snapshot: game.AppendSnapshot(nil)}}}
	for tick := rollback.Tick(1); tick <= rollback.Tick(ticks); tick++ {
		before, in := s.frames[tick-1].Present, rollback.Input{Tick: tick}
		for player := range rollback.Player(players) {
			next := absent(player, tick)
			if stays := random.IntN(20) != 0; stays == (before.Has(player) || tick == 1) {
				next.Absent, in.Present = false, in.Present|rollback.PlayersOf(player)
				for range max(random.IntN(6)-3, 0) {
					data := []byte{byte(random.IntN(2))}
					next.Commands, in.Commands = next.Commands.Append(data), append(in.Commands, rollback.Command{Player: player, Data: data})
				}
			}
			s.turns[tick] = append(s.turns[tick], next)
		}
		in.Joined, in.Dropped = in.Present&^before, before&^in.Present
		game.Step(in)
		s.frames = append(s.frames, rollback.Frame{Input: in, Hash: game.Hash(), Snapshot: game.AppendSnapshot(nil)})
	}
	return s
}

func (s straight) checkpoint(tick rollback.Tick) rollback.Checkpoint {
	frame := s.frames[tick]
	return rollback.Checkpoint{Tick: tick, Present: frame.Present, Hash: frame.Hash, Snapshot: frame.Snapshot}
}

func TestASessionConfirmsWhatAStraightRunPlays(t *testing.T) {
	// Enough ticks for every ring to wrap.
	const ticks = 1000
	golden.Check(t, func(t *rapid.T) {
		random := fixmath.NewRand(rapid.Uint64().Draw(t, "seed"))
		config := rollback.Config{
			Players: rapid.IntRange(1, 8).Draw(t, "players"), Window: rapid.IntRange(0, 20).Draw(t, "window"),
			SnapshotInterval: rapid.IntRange(1, 9).Draw(t, "interval"), History: rapid.IntRange(1, 20).Draw(t, "history"),
			MaxCatchUp: rapid.IntRange(1, 30).Draw(t, "catch-up"), Prediction: rollback.Prediction(rapid.IntRange(0, 1).Draw(t, "prediction")),
		}
		twin := playStraight(&random, config.Players, ticks)
		last := rollback.Tick(rapid.IntRange(0, 30).Draw(t, "start"))
		config.Start = new(twin.checkpoint(last))
		config.OnConfirm = func(frame rollback.Frame) {
			want := twin.frames[frame.Tick]
			if frame.Hash != want.Hash || frame.Tick < last || !frame.Start && (frame.Tick != last+1 || !frame.Equal(want.Input)) {
				t.Fatalf("after tick %d came %+v, want %+v", last, frame, want)
			}
			last = frame.Tick
		}
		s, err := rollback.New(newDigest(), config)
		require.NoError(t, err)
		for s.Confirmed() < ticks {
			twin.disturb(t, s, &random)
			_, err := s.Advance(random.IntN(12))
			require.NoError(t, err)
			require.LessOrEqual(t, s.Tick()-s.Confirmed(), rollback.Tick(config.Window))
		}
	})
}

// disturb gives a session some turns in no order, and now and then dumps or resynchronises it.
func (s straight) disturb(t *rapid.T, session *rollback.Session, random *fixmath.Rand) {
	near := func(spread int) rollback.Tick {
		return min(max(session.Confirmed()+rollback.Tick(random.IntN(2*spread)-spread/2), 1), rollback.Tick(len(s.turns)-1))
	}
	for range 10 * len(s.turns[1]) {
		turns := s.turns[near(6)]
		if _, err := session.Receive(turns[random.IntN(len(turns))]); err != nil {
			t.Fatal(err)
		}
	}
	tick := near(20)
	if _, kept := session.Hash(tick); kept {
		dump, err := session.AppendDump(nil, tick)
		require.NoError(t, err)
		require.Equal(t, s.frames[tick].Snapshot, dump)
	}
	if random.IntN(30) == 0 {
		if err := session.Resync(s.checkpoint(tick)); err != nil {
			require.ErrorIs(t, err, rollback.ErrNotKept)
		}
	}
}
