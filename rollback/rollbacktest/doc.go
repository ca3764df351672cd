// Package rollbacktest finds what would make a game desync, in a unit test and before any player does.
// Each check returns an error that names the tick and the field.
//
//   - [SyncTest] rewinds on every tick. It finds steps that read a clock or walk a map, and state
//     that is missing from the snapshot or the hash.
//   - [CheckCopy] fills a state with random values, and names each field that a copy leaves behind.
//   - [Match] plays whole sessions against each other over a [Network], which loses, delays,
//     reorders and duplicates packets from a seed.
//
// None can see what differs only between machines, such as floating point. For that, record a
// match on one and verify it on the others; see package replay.
package rollbacktest
