package rollback

import "github.com/fixnav/fixnav/replay"

// A session shares these with package replay, so that a game which runs in one can be recorded.
type (
	// Game is a deterministic simulation that can step, save, restore and hash.
	Game = replay.Game
	// Input is what a step is given: the tick, who plays it, and their commands.
	Input = replay.Input
	// Command is one thing that a player asks for.
	Command = replay.Command
	// Frame is a confirmed tick, with its input and its hash.
	Frame = replay.Frame
	// Tick counts steps: the step of tick t turns state t−1 into state t.
	Tick = replay.Tick
	// Player is a seat in a match, counted from 0.
	Player = replay.Player
	// Players is a set of players.
	Players = replay.Players
)

// PlayersOf returns the set of the given players, which must be below MaxPlayers.
func PlayersOf(players ...Player) Players { return replay.PlayersOf(players...) }
