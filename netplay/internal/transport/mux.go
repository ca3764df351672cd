package transport

import (
	"context"
	"encoding/binary"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// Frames is a connection that delivers whole frames, in order. Goroutines may share WriteFrame and Close.
type Frames interface {
	ReadFrame() ([]byte, error)
	WriteFrame([]byte) error
	// Close may wait for the other end, but not for good.
	Close() error
}

// A frame is one of these bytes, and then what it says.
const (
	streamFrame   byte = iota // a piece of the stream
	datagramFrame             // a datagram
	pingFrame                 // the sender's clock and idle time, in nanoseconds; a page cannot use a WebSocket's own ping
	pongFrame                 // the latest ping's, returned
	closeFrame                // a reason and its particulars, for which a WebSocket's own close is too short

	pingSize = 16
	maxFrame = 1 + max(protocol.MaxPacket, pieceSize)

	// mostUnanswered bounds the stream's bytes between two pings.
	mostUnanswered = 256 << 10
	// partingTime is how long Close waits for its last words to go.
	partingTime = time.Second
)

// mux makes a Conn of Frames. Nothing overtakes in one, so the stream sends a window and then waits for a ping
// to return: no datagram queues behind more than that. It buffers nothing: what is unread holds the other end back.
type mux struct {
	frames Frames
	born   time.Time
	ctx    context.Context
	cancel context.CancelCauseFunc
	part   sync.Once
	parted chan struct{}

	*io.PipeReader
	stream    *io.PipeWriter
	datagrams chan []byte
	// pinged holds the ping to return, and ponged wakes the stream's writer.
	pinged chan []byte
	ponged chan struct{}

	// The stream's writer owns these.
	pace       pace
	unanswered int

	mutex sync.Mutex
	// answered is the clock of the latest ping to return, and heard that of the latest frame.
	answered, heard           time.Duration
	idleTime, mean, deviation time.Duration
}

// Multiplex starts two goroutines, which end with the connection. That ends when nothing
// has arrived for the shorter of the two ends' idle times.
func Multiplex(frames Frames, idleTime time.Duration) Conn {
	m := &mux{
		frames: frames, born: time.Now(), idleTime: idleTime, answered: -1, parted: make(chan struct{}),
		datagrams: make(chan []byte), pinged: make(chan []byte, 1), ponged: make(chan struct{}, 1),
	}
	m.ctx, m.cancel = context.WithCancelCause(context.Background())
	m.PipeReader, m.stream = io.Pipe()
	go m.readFrames()
	go m.keepAlive()
	return m
}

func (m *mux) readFrames() {
	for {
		frame, err := m.frames.ReadFrame()
		if err != nil {
			m.end(protocol.Closed.Because("the connection was lost"))
			return
		}
		// What comes after the end is read only so that the other end's close can arrive.
		if m.ctx.Err() == nil {
			m.take(frame)
		}
	}
}

func (m *mux) take(frame []byte) {
	m.mutex.Lock()
	m.heard = time.Since(m.born)
	m.mutex.Unlock()
	switch size := len(frame) - 1; {
	case size > 0 && frame[0] == streamFrame:
		_, _ = m.stream.Write(frame[1:]) // It fails only after the end.
	case size >= 0 && frame[0] == datagramFrame:
		select {
		case m.datagrams <- frame[1:]:
		case <-m.ctx.Done():
		}
	case size == pingSize && frame[0] == pingFrame:
		m.takePing(frame[1:])
	case size == pingSize && frame[0] == pongFrame:
		m.takePong(time.Duration(binary.LittleEndian.Uint64(frame[1:])))
	case size > 0 && frame[0] == closeFrame:
		m.end(partingWords(protocol.Reason(frame[1]), string(frame[2:])))
	default:
		m.end(protocol.Malformed.Because("%d bytes are not a frame", len(frame)))
	}
}

func (m *mux) takePing(ping []byte) {
	m.mutex.Lock()
	m.idleTime = min(m.idleTime, time.Duration(binary.LittleEndian.Uint64(ping[8:])))
	m.mutex.Unlock()
	poll(m.pinged)
	m.pinged <- ping
}

// takePong smooths the round trip as TCP and QUIC do, though with a larger gain, since pings are few.
func (m *mux) takePong(sent time.Duration) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if sent <= m.answered || sent > m.heard {
		return
	}
	trip := m.heard - sent
	if m.answered < 0 {
		m.mean = trip
	}
	m.deviation += ((trip - m.mean).Abs() - m.deviation) / 4
	m.mean += (trip - m.mean) / 4
	m.answered = sent
	offer(m.ponged, struct{}{})
}

func (m *mux) keepAlive() {
	// The check runs apart from the writes, which block if the other end does not read.
	var check func()
	check = func() {
		m.mutex.Lock()
		silence, idleTime := time.Since(m.born)-m.heard, m.idleTime
		m.mutex.Unlock()
		if silence > idleTime {
			m.end(protocol.Closed.Because("nothing has arrived for %v", idleTime))
		} else if m.ctx.Err() == nil {
			time.AfterFunc(keepAlive, check)
		}
	}
	check()
	m.ping()
	for ticks := time.Tick(keepAlive); m.ctx.Err() == nil; {
		select {
		case ping := <-m.pinged:
			_ = m.send(pongFrame, ping)
		case <-ticks:
			m.ping()
		case <-m.ctx.Done():
		}
	}
}

func (m *mux) ping() (sent time.Duration) {
	m.mutex.Lock()
	sent, idleTime := time.Since(m.born), m.idleTime
	m.mutex.Unlock()
	_ = m.send(pingFrame, binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(sent)), uint64(idleTime)))
	return sent
}

// send leaves it to the reader to find that the connection has failed, since the reason may be among what is unread.
func (m *mux) send(kind byte, payload []byte) error {
	if m.ctx.Err() == nil {
		_ = m.frames.WriteFrame(slices.Concat([]byte{kind}, payload))
	}
	return context.Cause(m.ctx)
}

func (m *mux) Write(p []byte) (n int, err error) {
	for piece := range slices.Chunk(p, pieceSize) {
		if m.unanswered >= max(m.pace.window, leastWindow) {
			m.awaitWindow()
		}
		if err := m.send(streamFrame, piece); err != nil {
			return n, err
		}
		n, m.unanswered = n+len(piece), m.unanswered+len(piece)
	}
	return n, nil
}

func (m *mux) awaitWindow() {
	sent := m.ping()
	for m.ctx.Err() == nil && !m.hasAnswered(sent) {
		select {
		case <-m.ponged:
		case <-m.ctx.Done():
		}
	}
	m.unanswered = 0
	m.pace.adapt(time.Since(m.born)-sent, mostUnanswered, time.Now())
}

func (m *mux) hasAnswered(sent time.Duration) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.answered >= sent
}

func (m *mux) SendDatagram(datagram []byte) error { return m.send(datagramFrame, datagram) }

func (m *mux) ReceiveDatagram() ([]byte, error) {
	select {
	case datagram := <-m.datagrams:
		return datagram, nil
	case <-m.ctx.Done():
		return nil, context.Cause(m.ctx)
	}
}

func (m *mux) RoundTrip() (mean, deviation time.Duration) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.mean, m.deviation
}

func (m *mux) Reliable() bool           { return true }
func (m *mux) Loss() float64            { return 0 }
func (m *mux) Context() context.Context { return m.ctx }

func (m *mux) Close(why *protocol.Refusal) {
	m.end(why)
	select {
	case <-m.parted:
	case <-time.After(partingTime):
	}
}

// end keeps the first reason, and tells the other end of it if that still reads.
func (m *mux) end(why *protocol.Refusal) {
	m.part.Do(func() {
		m.cancel(why)
		_ = m.stream.CloseWithError(why)
		hangUp := sync.OnceFunc(func() {
			_ = m.frames.Close()
			close(m.parted)
		})
		impatience := time.AfterFunc(partingTime, hangUp)
		go func() {
			frame := append([]byte{closeFrame, byte(why.Reason)}, why.Detail...)
			_ = m.frames.WriteFrame(frame[:min(len(frame), maxFrame)])
			impatience.Stop()
			hangUp()
		}()
	})
}
