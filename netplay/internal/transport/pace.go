package transport

import (
	"context"
	"time"
)

const (
	// mostQueueing is the delay that a long message may add to the turns beside it. A narrow link with
	// a deep buffer would otherwise hold them for seconds before it lost a packet.
	mostQueueing = 40 * time.Millisecond
	// A window starts at firstWindow, and never closes below leastWindow.
	firstWindow, leastWindow = 4 * pieceSize, pieceSize / 2
	// A stream that has rested for restTime has no queue left, so its round trip is the path's own.
	restTime = 5 * time.Second
)

// pace finds the bytes that a stream may send in each round trip, by watching that grow.
type pace struct {
	window int
	// unloaded is the least round trip since the stream last rested.
	unloaded time.Duration
	adapted  time.Time
}

// adapt changes the window once in a round trip, and keeps it within most.
func (p *pace) adapt(trip time.Duration, most int, now time.Time) {
	switch since := now.Sub(p.adapted); {
	case since > restTime+trip:
		p.window, p.unloaded, p.adapted = firstWindow, trip, now
	case since < trip:
	case trip-p.unloaded > mostQueueing:
		p.window, p.adapted = p.window*2/3, now
	default:
		p.window, p.unloaded, p.adapted = p.window*9/8, min(p.unloaded, trip), now
	}
	p.window = max(min(p.window, most), leastWindow)
}

// sleep ends early with the context.
func sleep(ctx context.Context, duration time.Duration) {
	if duration <= 0 {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
