package rollback_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// digest is a game whose state depends on every bit of every input, and on their order.
type digest struct {
	*state.Description
	tick int64
	sum  uint64

	// watch, if set, sees each step first. It may plant a fault.
	watch func(rollback.Input)
}

func newDigest() *digest {
	g := new(digest)
	var err error
	g.Description, err = state.Describe(func(group *state.Group) {
		state.Value(group, "tick", &g.tick)
		state.Value(group, "sum", &g.sum)
	})
	if err != nil {
		panic(err)
	}
	return g
}

func (g *digest) Step(in rollback.Input) {
	if g.tick++; g.tick != int64(in.Tick) {
		panic(fmt.Sprintf("the game is at tick %d, and was given tick %d", g.tick-1, in.Tick))
	}
	if g.watch != nil {
		g.watch(in)
	}
	g.sum = g.sum*31 + uint64(in.Present)<<16 + uint64(in.Joined)<<8 + uint64(in.Dropped)
	for _, command := range in.Commands {
		g.sum = xxh3.HashSeed(command.Data, g.sum+uint64(command.Player))
	}
}

// peer is a session, and a log of what its game was told.
type peer struct {
	*rollback.Session
	t      testing.TB
	game   *digest
	steps  []string
	frames []rollback.Frame
}

func newPeer(t testing.TB, config rollback.Config) *peer {
	t.Helper()
	p := &peer{t: t, game: newDigest()}
	p.game.watch = func(in rollback.Input) { p.steps = append(p.steps, describe(in)) }
	config.OnConfirm = func(frame rollback.Frame) { p.frames = append(p.frames, clone(frame)) }
	var err error
	p.Session, err = rollback.New(p.game, config)
	require.NoError(t, err)
	return p
}

func clone(frame rollback.Frame) rollback.Frame {
	commands := frame.Commands
	frame.Commands, frame.Snapshot = nil, bytes.Clone(frame.Snapshot)
	for _, command := range commands {
		frame.Commands = append(frame.Commands, rollback.Command{Player: command.Player, Data: bytes.Clone(command.Data)})
	}
	return frame
}

// describe writes an input as "3 again +[1] -[0] 1:fire".
func describe(in rollback.Input) string {
	words := []string{fmt.Sprint(in.Tick)}
	if in.Resimulated {
		words = append(words, "again")
	}
	if in.Joined != 0 && in.Tick > 1 {
		words = append(words, "+"+in.Joined.String())
	}
	if in.Dropped != 0 {
		words = append(words, "-"+in.Dropped.String())
	}
	for _, command := range in.Commands {
		words = append(words, fmt.Sprintf("%d:%s", command.Player, command.Data))
	}
	return strings.Join(words, " ")
}

// took returns the steps since it was last called.
func (p *peer) took() []string {
	steps := p.steps
	p.steps = nil
	return steps
}

func (p *peer) advance(due int) rollback.Progress {
	p.t.Helper()
	progress, err := p.Advance(due)
	require.NoError(p.t, err)
	return progress
}

func (p *peer) submit(player rollback.Player, command string) {
	p.t.Helper()
	require.NoError(p.t, p.Submit(player, []byte(command)))
}

func (p *peer) receive(turn rollback.Turn) rollback.Receipt {
	p.t.Helper()
	receipt, err := p.Receive(turn)
	require.NoError(p.t, err)
	return receipt
}

// silence gives a player's empty turns for a range of ticks.
func (p *peer) silence(player rollback.Player, first, last rollback.Tick) {
	p.t.Helper()
	for tick := first; tick <= last; tick++ {
		p.receive(turn(player, tick))
	}
}

func turn(player rollback.Player, tick rollback.Tick, commands ...string) rollback.Turn {
	turn := rollback.Turn{Player: player, Tick: tick}
	for _, command := range commands {
		turn.Commands = turn.Commands.Append([]byte(command))
	}
	return turn
}

func absent(player rollback.Player, tick rollback.Tick) rollback.Turn {
	return rollback.Turn{Player: player, Tick: tick, Absent: true}
}

var first, second = rollback.PlayersOf(0), rollback.PlayersOf(1)
