// Package protocol is what a client and a relay say to each other. It does no I/O of its own.
//
// A Message travels on a reliable stream: the handshake, checkpoints and verdicts.
//
// Turns and hashes cannot wait for a lost packet to be noticed. Each is an Entry on a Tape, and every
// Packet repeats all of the tape that the other end has not acknowledged, unless the transport loses
// nothing. A client has a tape of its own, and all members of a room read one tape of everybody's turns,
// each at its own offset.
//
// Fixed-width values are little-endian. Ticks, offsets and lengths are uvarints.
package protocol

// Name is negotiated in the handshake of TLS or of a WebSocket, and changes whenever the format does.
const Name = "fixnav/1"
