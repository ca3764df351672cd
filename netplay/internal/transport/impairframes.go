package transport

import (
	"context"
	"io"
	"math/rand/v2"
	"time"
)

const (
	// noticeTime is how long TCP takes to find a packet lost, besides a round trip: two or three later ones must arrive.
	noticeTime = 80 * time.Millisecond
	// mostRepeats keeps a loss of 1 from being endless.
	mostRepeats = 100
)

// impairedFrames shows what an Impairment does above TCP: nothing is lost or overtaken, so
// a frame comes late by each repeat that it needs, and so does every frame behind it.
type impairedFrames struct {
	Frames
	impairment        Impairment
	inbound, outbound chan packet
	closing           context.Context
	close             func()
	flushed           chan struct{}
}

// ImpairFrames makes a connection worse, in each direction.
func ImpairFrames(frames Frames, impairment Impairment) Frames {
	if impairment == (Impairment{}) {
		return frames
	}
	f := &impairedFrames{
		Frames: frames, impairment: impairment, flushed: make(chan struct{}),
		inbound: make(chan packet, queuedPackets), outbound: make(chan packet, queuedPackets),
	}
	f.closing, f.close = context.WithCancel(context.Background())
	go func() {
		defer close(f.inbound)
		for frame, err := frames.ReadFrame(); err == nil; frame, err = frames.ReadFrame() {
			f.launch(f.inbound, frame)
		}
	}()
	go func() {
		defer close(f.flushed)
		for f.closing.Err() == nil || len(f.outbound) > 0 {
			select {
			case p := <-f.outbound:
				sleep(f.closing, time.Until(p.due))
				_ = frames.WriteFrame(p.data) // The reader finds out.
			case <-f.closing.Done():
			}
		}
	}()
	return f
}

func (f *impairedFrames) launch(queue chan<- packet, frame []byte) {
	delay := f.impairment.Delay
	if rand.Float64() < f.impairment.Reorder {
		delay += holdBack
	}
	for repeats := 0; repeats < mostRepeats && rand.Float64() < f.impairment.Loss; repeats++ {
		delay += noticeTime + 2*f.impairment.Delay
	}
	select {
	case queue <- packet{data: frame, due: time.Now().Add(delay)}:
	case <-f.closing.Done():
	}
}

func (f *impairedFrames) WriteFrame(frame []byte) error {
	f.launch(f.outbound, frame)
	return nil
}

func (f *impairedFrames) ReadFrame() ([]byte, error) {
	p, open := <-f.inbound
	if !open {
		return nil, io.EOF
	}
	sleep(f.closing, time.Until(p.due))
	return p.data, nil
}

// Close first lets out the frames that are on their way, the last of which says why.
func (f *impairedFrames) Close() error {
	f.close()
	select {
	case <-f.flushed:
	case <-time.After(partingTime):
	}
	return f.Frames.Close()
}
