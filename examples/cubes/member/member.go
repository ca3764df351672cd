// Package member plays a match through netplay: as a bot, or for a person at a page. It is the same natively and in a browser.
package member

import (
	"context"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/presenter"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
	"github.com/fixnav/fixnav/rollback"
)

const (
	inputDelay, window = 2, 8
	// frameTime is the longest between two updates. They do not wait for a page to draw, since a hidden one does not.
	frameTime = time.Second / 120
)

// Member is one copy of the game and its connection: a person's, a bot's, a spectator's or the arbiter's.
type Member struct {
	*rules.Game
	Client *netplay.Client
	// Team is Nobody for those without a seat.
	Team rules.Team

	presenter presenter.Presenter
	updated   time.Time
	// desync is the latest, which was heard of at desynced.
	desync   netplay.Desync
	desynced time.Time
}

// Join enters a room with a new game.
func Join(ctx context.Context, invitation netplay.Invitation, arena *rules.Arena, config netplay.Config) (*Member, error) {
	game, err := rules.New(arena)
	if err != nil {
		return nil, err
	}
	m := &Member{Game: game, Team: rules.Nobody, updated: time.Now()}
	config.Header, config.Delay, config.Window = arena.Header(), inputDelay, window
	config.OnDesync = func(desync netplay.Desync) { m.desync, m.desynced = desync, time.Now() }
	if m.Client, err = netplay.Join(ctx, invitation, m, config); err != nil {
		return nil, err
	}
	if player, seated := m.Client.Player(); seated {
		m.Team = rules.Team(player)
	}
	return m, nil
}

// Step makes a member the game that its client runs, so that the presenter sees every step.
func (m *Member) Step(input rollback.Input) {
	m.Game.Step(input)
	m.presenter.Stepped(m.Game)
}

// update is all that a frame needs.
func (m *Member) update() error {
	_, err := m.Client.Update()
	now := time.Now()
	m.presenter.Pass(now.Sub(m.updated), m.Client.Status().Blend)
	m.updated = now
	return err
}

func (m *Member) hasAgreed(tick int64) bool { return int64(m.Client.Status().Agreed) >= tick }

// RunBot lets a bot play the member's seat, if it has one, until the hashes of a tick are agreed.
func (m *Member) RunBot(ctx context.Context, lastTick int64) error {
	player := bot{team: m.Team}
	for frames := time.Tick(frameTime); ctx.Err() == nil && !m.hasAgreed(lastTick); <-frames {
		if err := m.update(); err != nil {
			return err
		}
		if m.Client.Status().Phase != netplay.Playing {
			continue
		}
		if command := player.think(m.Game); command != nil {
			if err := m.Client.Submit(command); err != nil {
				return err
			}
		}
	}
	return nil
}
