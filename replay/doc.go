// Package replay records a match as its inputs and hashes, plays it again, and finds the first
// tick on which two machines' recordings differ.
//
// # Recording
//
// [NewWriter] writes a [Header], and [Writer.Record] appends each final tick: give it the frames of
// a rollback session's OnConfirm, or make them in a plain loop. Now and then it keeps a snapshot,
// and [Writer.Dump] adds that of a tick which turned out bad. The file only ever grows, so one
// that a crash cuts off still reads up to its last whole tick.
//
// # Reading
//
// [Open] gives a [Recording]. [Recording.Verify] re-simulates it, [Recording.Seek] goes to any tick,
// and [Recording.Frames] plays on from there.
//
// # Comparing
//
// [Compare] names the first tick that differs, and says whether the inputs or the states did.
// The snapshots of package state describe themselves, so state.Diff of each side's
// [Recording.Snapshot] names the fields. The command navviz does all this for files.
package replay
