package member

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/presenter"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay"
)

// desyncTime is how long a desync is announced.
const desyncTime = 4 * time.Second

// Input is what the person has done since the page last asked.
type Input struct {
	// Play joins, or tries again. Scenery asks for that too.
	Play, Big, Scenery bool
	// Pointer is where a barricade is being considered, and Barricade where one is wanted.
	Pointer, Barricade *fixmath.Vec2
}

// View is what the page shows once.
type View struct {
	Scenery *presenter.Scenery `json:",omitempty"`
	// Picture is nil until the person has joined.
	Picture *presenter.Picture
	// Team is Nobody for a spectator.
	Team   rules.Team
	Status netplay.Status
	// Begun says that the person has pressed Play, and Playing that commands are taken.
	Begun, Playing bool
	Notice         Notice
	// Refusal is why the input was not obeyed, and Objection why a barricade at the pointer would not be.
	Refusal, Objection string
}

// Notice is what stands in the way of an ordinary match, if anything does.
type Notice struct {
	Title, Text string
	// Copy is for the person to pass on, and Button labels one that sends Play.
	Copy, Button string
}

func (p *Person) answer(input Input) View {
	view := View{Team: rules.Nobody, Begun: p.member != nil || p.joined != nil || p.failure != nil, Notice: p.notice()}
	if input.Scenery {
		view.Scenery = new(presenter.SceneryOf(p.arena))
	}
	if m := p.member; m != nil {
		view.Picture, view.Team, view.Status = new(m.presenter.Picture(m.Game)), m.Team, m.Client.Status()
		view.Playing = view.Status.Phase == netplay.Playing
	}
	if input.Big {
		view.Refusal = p.submit(rules.SpawnBig(), p.objectToBig(), &p.bigAt)
	}
	if at := input.Barricade; at != nil {
		view.Refusal = p.submit(rules.PlaceBarricade(*at), p.objectToBarricade(*at), &p.barricadeAt)
	}
	if at := input.Pointer; at != nil {
		view.Objection = p.objectToBarricade(*at)
	}
	return view
}

// submit returns why it did not. It notes when the command will have been played, since the game
// knows nothing of it until then and would allow a second.
func (p *Person) submit(command []byte, objection string, playedAt *int64) string {
	if objection != "" {
		return objection
	}
	if p.member.Client.Submit(command) != nil {
		return "Too many commands at once"
	}
	*playedAt = p.member.Tick + 1 + int64(p.member.Client.Status().Delay)
	return ""
}

func (p *Person) objectToBig() string {
	return p.object("big cube", p.bigAt, func(m *Member) rules.Verdict { return m.CheckBig(m.Team) })
}

func (p *Person) objectToBarricade(at fixmath.Vec2) string {
	return p.object("barricade", p.barricadeAt, func(m *Member) rules.Verdict { return m.CheckBarricade(m.Team, at) })
}

func (p *Person) object(what string, playedAt int64, check func(*Member) rules.Verdict) string {
	switch m := p.member; {
	case !p.isConnected():
		return "You are not in the match"
	case m.Team == rules.Nobody:
		return "You are only watching"
	case m.Client.Status().Phase == netplay.CatchingUp:
		return "You are not back in your seat yet"
	case m.Client.Status().Phase != netplay.Playing:
		return "The other player has not come yet"
	case m.Tick < playedAt || check(m) == rules.CoolingDown:
		return "Your next " + what + " is not ready yet"
	}
	return map[rules.Verdict]string{
		rules.BetweenRounds: "The next round has not begun",
		rules.ArmyFull:      "Your army is as large as it can be",
		rules.NearABase:     "Too near a base",
		rules.OnABarricade:  "A barricade is there already",
		rules.InAWall:       "That is not on the floor",
	}[check(p.member)]
}

func (p *Person) notice() Notice {
	switch {
	case p.isConnected():
		return p.matchNotice()
	case p.member != nil && (p.joined != nil || p.isReturning()):
		return Notice{Title: "The connection was lost", Text: "Trying to bring you back…"}
	case p.joined != nil || p.isReturning():
		return Notice{Title: "Joining…"}
	case p.failure != nil:
		return failureNotice(p.failure)
	}
	return Notice{}
}

func (p *Person) matchNotice() Notice {
	m := p.member
	switch phase := m.Client.Status().Phase; {
	case phase == netplay.CatchingUp:
		return Notice{Title: "Returning to your seat…"}
	case phase == netplay.Waiting && p.ForGuest != "":
		return Notice{Title: "Waiting for your guest", Text: "Send them this. The match begins when they press Play.", Copy: p.ForGuest}
	case phase == netplay.Waiting && m.Team == rules.Nobody:
		return Notice{Title: "You are watching", Text: "Waiting for the players…"}
	case phase == netplay.Waiting:
		return Notice{Title: "Waiting for the other player…"}
	case time.Since(m.desynced) < desyncTime && m.desync.Ours:
		return Notice{Title: "Out of step", Text: fmt.Sprintf("This machine went wrong at tick %d, and is being put right.", m.desync.Tick)}
	case time.Since(m.desynced) < desyncTime:
		return Notice{Title: "Out of step", Text: fmt.Sprintf("Another machine went wrong at tick %d.", m.desync.Tick)}
	}
	for team := range rules.Nobody {
		if team != m.Team && !m.Sides[team].Present && m.Tick > 0 {
			return Notice{Title: fmt.Sprintf("The %v player has left", team), Text: "Their cubes fight on, and their seat is kept in case they come back."}
		}
	}
	return Notice{}
}

func failureNotice(err error) Notice {
	switch {
	case errors.Is(err, netplay.ErrDisplaced):
		return Notice{Title: "You are playing in another window", Button: "Play here"}
	case errors.Is(err, netplay.ErrNotInvited):
		return Notice{Title: "This match is over", Text: "Or it never began, or the link is wrong. The host can start a new one."}
	case errors.Is(err, netplay.ErrIncompatible):
		return Notice{Title: "This is not the host's game", Text: "Its version or its level differs."}
	case errors.Is(err, netplay.ErrDesync):
		return Notice{Title: "The match has ended", Text: "The machines no longer agreed on what was happening."}
	case errors.Is(err, netplay.ErrInvalid):
		return Notice{Title: "A setting is wrong", Text: strings.TrimPrefix(err.Error(), "netplay: invalid: ")}
	case errors.Is(err, netplay.ErrFull):
		return Notice{Title: "The match is full", Text: "There is no room even to watch.", Button: "Try again"}
	}
	return Notice{Title: "The host has gone", Text: "They have closed the game, or cannot be reached from here.", Button: "Try again"}
}
