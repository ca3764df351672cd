package netplay

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/fixnav/fixnav/rollback"
)

// journal holds the inputs of the latest confirmed ticks, without a gap. It reaches much further back
// than a session does, since the match goes on for as long as a snapshot travels.
type journal struct {
	inputs []rollback.Input
	most   int
}

func (j *journal) add(frame rollback.Frame) {
	if frame.Start {
		j.inputs = nil
		return
	}
	input := frame.Input
	input.Resimulated, input.Commands = true, nil
	for _, command := range frame.Commands {
		command.Data = bytes.Clone(command.Data)
		input.Commands = append(input.Commands, command)
	}
	if j.inputs = append(j.inputs, input); len(j.inputs) > j.most {
		j.inputs = j.inputs[1:]
	}
}

// after returns all the inputs after a tick, or none if any is missing.
func (j *journal) after(tick rollback.Tick) []rollback.Input {
	if len(j.inputs) == 0 || tick+1 < j.inputs[0].Tick {
		return nil
	}
	return j.inputs[min(tick+1-j.inputs[0].Tick, rollback.Tick(len(j.inputs))):]
}

var errForged = errors.New("the snapshot does not restore to its hash")

// resync takes a checkpoint even if the session has forgotten the turns since.
func (c *Client) resync(from rollback.Checkpoint) error {
	err := c.session.Resync(from)
	if inputs := c.journal.after(from.Tick); errors.Is(err, rollback.ErrNotKept) && len(inputs) > 0 {
		if from, err = playForward(c.game, from, inputs); err == nil {
			err = c.session.Resync(from)
		}
	}
	return err
}

// playForward returns the checkpoint that some inputs lead to, and leaves the game as it was.
func playForward(game rollback.Game, from rollback.Checkpoint, inputs []rollback.Input) (to rollback.Checkpoint, err error) {
	parked := game.AppendSnapshot(nil)
	defer func() { err = cmp.Or(game.Restore(parked), err) }()
	if err := game.Restore(from.Snapshot); err != nil {
		return to, err
	}
	if game.Hash() != from.Hash {
		return to, errForged
	}
	for _, input := range inputs {
		game.Step(input)
	}
	last := inputs[len(inputs)-1]
	return rollback.Checkpoint{Tick: last.Tick, Present: last.Present, Hash: game.Hash(), Snapshot: game.AppendSnapshot(nil)}, nil
}
