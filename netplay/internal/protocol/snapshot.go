package protocol

import (
	"bytes"
	"compress/flate"
	"io"
)

// Compress returns a snapshot as it travels.
func Compress(snapshot []byte) []byte {
	// Neither a known level nor a write to memory can fail.
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = w.Write(snapshot)
	_ = w.Close()
	return packed.Bytes()
}

// Expand undoes Compress, up to MaxSnapshot.
func Expand(packed []byte) ([]byte, error) {
	snapshot, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxSnapshot+1))
	switch {
	case err != nil:
		return nil, Malformed.Because("a snapshot: %v", err)
	case len(snapshot) > MaxSnapshot:
		return nil, Flooding.Because("a snapshot of more than %d bytes", MaxSnapshot)
	}
	return snapshot, nil
}
