// Package playground serves a page on which a crowd is played with: docs/playground.md is its manual.
//
// The world lives here. A page sends requests (request.go), of which those that change the world are
// a scene's orders, and asks for a frame (frame.go) whenever it has drawn the last.
package playground

import (
	"context"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/internal/tool/timeline"
)

// Source makes the scene to play, from files that it reads through disk. It is called again when one of them changes.
type Source func(disk fs.FS) (*scene.Scene, error)

// slice is the longest that the clock keeps pages waiting while it catches up.
const slice = 15 * time.Millisecond

// Playground is one world, which all its pages share.
type Playground struct {
	title  string
	config crowd.Config
	files  *watcher

	mu   sync.Mutex
	line *timeline.Timeline
	// loads counts the scenes that have been loaded, and broken says why the latest version has not.
	loads  int
	broken string
	// notice is the latest news for all pages, and notices counts them.
	notice  string
	notices int

	pages  int
	paused bool
	speed  float64
	// goal is the tick that is being sought, or -1.
	goal int
	// due is when the next step is, and stepTime how long the last few took.
	due      time.Time
	stepTime time.Duration
	// changed is closed and replaced at every change.
	changed chan struct{}
}

// Open loads a scene, and starts to watch its files. The caller must call Serve.
func Open(title string, source Source, config crowd.Config) (*Playground, error) {
	files, err := newWatcher(source)
	if err != nil {
		return nil, err
	}
	p := &Playground{title: title, config: config, files: files, loads: 1, speed: 1, goal: -1, changed: make(chan struct{})}
	s, err := files.load()
	if err == nil {
		p.line, err = timeline.New(s, config)
	}
	if err != nil {
		files.close()
		return nil, err
	}
	return p, nil
}

// change runs a function with the playground locked, and wakes all who wait for a change.
func (p *Playground) change(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
	p.wake()
}

func (p *Playground) wake() {
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *Playground) announce(format string, args ...any) {
	p.notice, p.notices = fmt.Sprintf(format, args...), p.notices+1
}

// reload plays what has been done again on the files as they are now, unless they are broken.
func (p *Playground) reload() {
	s, err := p.files.load()
	p.change(func() {
		var next *timeline.Timeline
		var lost int
		if err == nil {
			next, lost, err = p.line.Redo(s, p.config)
		}
		if err != nil {
			p.broken = err.Error()
			return
		}
		if p.goal < 0 {
			p.goal = p.line.Tick()
		}
		p.line, p.loads, p.broken = next, p.loads+1, ""
		if p.announce("Reloaded %s.", p.title); lost > 0 {
			p.announce("Reloaded %s. Orders dropped because they name what is gone: %d.", p.title, lost)
		}
	})
}

// keepTime steps and seeks until the context ends. Time stands still while no page is open.
func (p *Playground) keepTime(ctx context.Context) {
	for ctx.Err() == nil {
		p.mu.Lock()
		if p.isBehind() {
			p.catchUp()
			p.wake()
		}
		var alarm <-chan time.Time
		if p.goal >= 0 || p.isPlaying() {
			alarm = time.After(max(time.Until(p.due), time.Millisecond))
		}
		changed := p.changed
		p.mu.Unlock()
		select {
		case <-alarm:
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func (p *Playground) isPlaying() bool { return !p.paused && p.pages > 0 }

func (p *Playground) isBehind() bool {
	return p.goal >= 0 || p.isPlaying() && !time.Now().Before(p.due)
}

func (p *Playground) period() time.Duration {
	return time.Duration(float64(time.Second) / (p.speed * float64(p.line.Run().Scene.TickRate)))
}

func (p *Playground) catchUp() {
	for started := time.Now(); p.isBehind() && time.Since(started) < slice; {
		var err error
		switch now := time.Now(); {
		case p.goal == p.line.Tick():
			p.goal = -1
		case p.goal >= 0:
			err, p.due = p.line.Approach(p.goal), now
		default:
			// A world that cannot keep up runs slowly, and does not race later.
			err, p.due = p.line.Step(), now.Add(max(p.due.Sub(now), -4*slice)+p.period())
			p.stepTime += (time.Since(now) - p.stepTime) / 8
		}
		if err != nil {
			p.goal, p.paused = -1, true
			p.announce("Stopped: %v", err)
		}
	}
}
