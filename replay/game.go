package replay

import (
	"bytes"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Tick counts steps. Tick 0 is the state that a match starts in, and the step of tick t turns
// state t−1 into state t. So a tick's hash and snapshot are those after its step.
type Tick int64

// MaxTick is the last tick there can be. It leaves room to add to a tick without overflow.
const MaxTick Tick = 1 << 62

// MaxPlayers is the most players in a match. Spectators do not count.
const MaxPlayers = 8

// Player is a seat in a match, from 0 to MaxPlayers−1.
type Player uint8

// Players is a set of players: bit p stands for player p.
type Players uint8

// PlayersOf returns the set of the given players, which must be below MaxPlayers.
func PlayersOf(players ...Player) (set Players) {
	for _, p := range players {
		set |= 1 << p
	}
	return set
}

// Has reports whether a player is in the set.
func (s Players) Has(p Player) bool { return s>>p&1 != 0 }

// All yields the players in rising order.
func (s Players) All() iter.Seq[Player] {
	return func(yield func(Player) bool) {
		for rest := uint8(s); rest != 0 && yield(Player(bits.TrailingZeros8(rest))); {
			rest &= rest - 1
		}
	}
}

// String returns the set as "[0 2]".
func (s Players) String() string {
	var list []int
	for p := range s.All() {
		list = append(list, int(p))
	}
	return fmt.Sprint(list)
}

// Command is one thing that a player asks for, in the game's own encoding.
type Command struct {
	Player Player
	Data   []byte
}

// Input is all that a step depends on besides the state.
type Input struct {
	Tick Tick
	// Present is who plays this tick. Joined is those of them who did not play the tick before,
	// which at tick 1 is all of them. Dropped is those who did, and no longer do.
	Present, Joined, Dropped Players
	// Commands are in order of player, and each player's in the order they were given.
	Commands []Command
	// Resimulated says that the game has stepped this tick before. It differs between machines
	// and is not recorded, so it may change what is shown or heard, but never the state.
	Resimulated bool
}

// Equal reports whether two inputs must have the same effect. It ignores Resimulated.
func (in Input) Equal(other Input) bool {
	return in.Tick == other.Tick && in.Present == other.Present && in.Joined == other.Joined && in.Dropped == other.Dropped &&
		slices.EqualFunc(in.Commands, other.Commands, func(a, b Command) bool {
			return a.Player == b.Player && bytes.Equal(a.Data, b.Data)
		})
}

// Game is a deterministic simulation. Embedding a *state.Description provides all but Step.
type Game interface {
	// Step plays one tick. Commands come from other machines, so it must cope with any bytes,
	// in the same way everywhere. It must not change or keep the input's slices.
	Step(Input)
	// AppendSnapshot appends the whole state to dst.
	AppendSnapshot(dst []byte) []byte
	// Restore sets the state to a snapshot, of which it keeps no part. An error changes nothing.
	Restore(snapshot []byte) error
	// Hash returns a hash of the whole state.
	Hash() uint64
}

// Frame is a tick that is final.
type Frame struct {
	Input
	// Hash is that of the state after the step.
	Hash uint64
	// Snapshot is the state after the step, if one was at hand.
	Snapshot []byte
	// Start says that the state was not stepped to, but set: the match began, or this machine joined
	// it or was resynchronised. Of the input, only Tick and Present count, and there is a Snapshot.
	Start bool
}
