// Package netplay plays a rollback game across the network, by way of a relay that runs no game logic.
// It is the only package of this module with sockets and clocks.
//
// # Hosting
//
// [Listen] starts a [Relay] in this process, on loopback unless told otherwise, and [Relay.Open] makes
// a room on it. [Open] makes one on a relay elsewhere, such as that of navviz relay. Either gives an
// [Invitation], a string to pass to the other players.
//
// # Browsers
//
// With a [WebConfig] the relay takes WebSockets too, and an invitation whose address is [Relay.WebAddress]
// leads there. The package builds for js/wasm, where it can join but not listen.
//
// # Playing
//
// [Join] gives a [Client] for any [rollback.Game]. On each frame, [Client.Submit] the player's commands,
// call [Client.Update], and draw the game with [Client.Status]. The client keeps the time, sets its
// input delay by its own round trip, and records the match.
//
// # Coming and going
//
// A player who leaves or falls silent is dropped at the same tick for all, and returns by joining with
// [Client.Ticket]. Returning players and spectators start from another member's confirmed snapshot.
//
// # Desyncs
//
// The relay compares the hashes of every confirmed tick. On a mismatch all record a dump of that tick,
// and hear of it as a [Desync]. Whoever is outvoted is resynchronised once, and removed the next time.
// Two players need an arbiter to break the tie: see [RoomConfig].
//
// docs/netplay.md has the limits and the costs.
package netplay
