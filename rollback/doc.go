// Package rollback runs any deterministic game on several machines that exchange only commands.
// A [Session] guesses the turns that have not arrived, rewinds when a guess was wrong, and
// confirms each tick once it is final. It does no I/O and reads no clock.
//
// # Playing
//
// On each frame, give the session the local commands with [Session.Submit] and whatever has
// arrived with [Session.Receive], and call [Session.Advance] with the ticks that are due.
// Config.OnConfirm hears of each final tick once: play its sounds and record it there.
//
// # Sending
//
// A [Link] does all of the following for two peers, in packets for any unreliable transport.
// A relay's client does it by hand:
//
//   - Send each local [Session.Turn] from the last acknowledged up to [Session.Received].
//   - Acknowledge each remote player's turns with [Session.Received].
//   - Exchange [Session.Pace], and heed Progress.SlowDown.
//   - Compare [Session.Hash] for each confirmed tick.
//
// # Coming and going
//
// An absent [Turn] empties a seat for a tick, and [Session.Drop] for good. A late joiner starts
// from a [Session.Checkpoint] as a spectator, and plays after [Session.TakeSeat]. An arbiter is
// a spectator with a window of 0.
//
// # Desyncs
//
// On a mismatch, each peer calls [Session.AppendDump] for the first bad tick, and state.Diff names
// the fields. [Session.Resync] puts a peer right. Package rollbacktest finds most causes beforehand.
package rollback
