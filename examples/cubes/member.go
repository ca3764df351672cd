package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/page"
	"github.com/fixnav/fixnav/examples/cubes/presenter"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
	"github.com/fixnav/fixnav/rollback"
)

const (
	inputDelay, window = 2, 8
	// frameTime is the longest between two updates, whether or not a page is asking for frames.
	frameTime  = time.Second / 120
	noticeTime = 4 * time.Second
)

// member is one copy of the game and its connection: a person's, a bot's, a spectator's or the arbiter's.
type member struct {
	*rules.Game
	presenter presenter.Presenter
	client    *netplay.Client
	// team is Nobody for those without a seat.
	team rules.Team

	updated time.Time
	// desync is the latest, which was heard of at desynced.
	desync   netplay.Desync
	desynced time.Time
	failure  error
}

// Step makes a member the game that its client runs, so that the presenter sees every step.
func (m *member) Step(input rollback.Input) {
	m.Game.Step(input)
	m.presenter.Stepped(m.Game)
}

func join(ctx context.Context, invitation netplay.Invitation, arena *rules.Arena, config netplay.Config) (*member, error) {
	game, err := rules.New(arena)
	if err != nil {
		return nil, err
	}
	m := &member{Game: game, team: rules.Nobody, updated: time.Now()}
	config.Header, config.Delay, config.Window = arena.Header(), inputDelay, window
	config.OnDesync = func(desync netplay.Desync) { m.desync, m.desynced = desync, time.Now() }
	if m.client, err = netplay.Join(ctx, invitation, m, config); err != nil {
		return nil, err
	}
	if player, seated := m.client.Player(); seated {
		m.team = rules.Team(player)
	}
	return m, nil
}

// update is all that a frame needs. It reports whether the match goes on.
func (m *member) update(lastTick int64) bool {
	_, m.failure = m.client.Update()
	status, now := m.client.Status(), time.Now()
	m.presenter.Pass(now.Sub(m.updated), status.Blend)
	m.updated = now
	return m.failure == nil && int64(status.Agreed) < lastTick
}

// runHeadless lets a bot play the member's seat, if it has one, until the hashes of a tick are agreed.
func (m *member) runHeadless(ctx context.Context, lastTick int64) error {
	player := bot{team: m.team}
	for frames := time.Tick(frameTime); ctx.Err() == nil && m.update(lastTick); <-frames {
		if m.client.Status().Phase != netplay.Playing {
			continue
		}
		if command := player.think(m.Game); command != nil {
			if err := m.client.Submit(command); err != nil {
				return err
			}
		}
	}
	return m.failure
}

// runWithPage lets a person play. If the match breaks off, the page shows why until the context ends.
func (m *member) runWithPage(ctx context.Context, lastTick int64, p *page.Page) error {
	frames := time.Tick(frameTime)
	for m.update(lastTick) || m.failure != nil {
		select {
		case <-ctx.Done():
			return m.failure
		case <-frames:
		case command := <-p.Commands:
			// A click before the match, or too many at once, is just not played.
			if err := m.client.Submit(command); err != nil && !errors.Is(err, netplay.ErrNotPlaying) && !errors.Is(err, netplay.ErrLimit) {
				return err
			}
		case reply := <-p.Requests:
			m.update(lastTick)
			status := m.client.Status()
			reply <- page.Frame{Picture: m.presenter.Picture(m.Game), Team: m.team, Status: status, Phase: status.Phase.String(), Notice: m.notice()}
		}
	}
	return nil
}

func (m *member) notice() string {
	switch {
	case m.failure != nil:
		return m.failure.Error()
	case time.Since(m.desynced) > noticeTime:
		return ""
	case m.desync.Ours:
		return fmt.Sprintf("This machine went wrong at tick %d, and is resynchronised.", m.desync.Tick)
	}
	return fmt.Sprintf("Another machine went wrong at tick %d.", m.desync.Tick)
}
