// Command cubes is a two-player game on fixnav's public API, made to be copied. Package rules is the simulation,
// presenter smooths it for the eye, member wires it to netplay, page shows it, and guest runs all that in a browser.
//
//	go run ./examples/cubes                    play against a bot
//	go run ./examples/cubes host               print a link, and wait for a guest to open it
//	go run ./examples/cubes join INVITATION    be that guest without the link
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/member"
	"github.com/fixnav/fixnav/examples/cubes/page"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
)

// farewellTime is how long a host that has finished keeps its relay up for the others to finish too.
const farewellTime = time.Minute

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "cubes:", err)
		os.Exit(1)
	}
}

// app is one run of the command.
type app struct {
	options
	out   io.Writer
	arena *rules.Arena
	// forGuest is the link or the command that a host passes on, and advice is what it prints of that.
	forGuest, advice string
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	a := app{out: out}
	if err := a.parse(args, out); err != nil {
		return err
	}
	if a.arena, err = rules.NewArena(a.seed); err != nil {
		return err
	}
	if a.mode == joinMode {
		return a.play(ctx, a.invitation, func() {})
	}
	return a.host(ctx)
}

// host opens a room, plays in it, and runs whichever of the bot and the arbiter are wanted.
func (a *app) host(ctx context.Context) (err error) {
	extrasCtx, stopExtras := context.WithCancel(ctx)
	var extras sync.WaitGroup
	if a.mode == hostMode && a.relayKey == (netplay.Invitation{}) {
		public := page.NewPublic()
		a.relay.Web.Listen, a.relay.Web.Pages = cmp.Or(a.relay.Listen, "127.0.0.1:0"), public
		extras.Go(func() {
			if err := public.Build(extrasCtx); err != nil && extrasCtx.Err() == nil {
				fmt.Fprintf(a.out, "The link will not work: %v\n", err)
			}
		})
	}
	room, relay, err := a.openRoom(ctx)
	defer func() {
		stopExtras()
		if extras.Wait(); relay != nil {
			farewell, cancel := context.WithTimeout(ctx, farewellTime)
			defer cancel()
			err = errors.Join(err, relay.Shutdown(farewell))
		}
	}()
	if err != nil {
		return err
	}
	if a.mode == hostMode {
		a.invite(room.Invitation, relay)
	}
	if relay != nil {
		room.Invitation.Address, room.Arbiter.Address = relay.Address(), relay.Address()
	}
	startExtra := func(name string, invitation netplay.Invitation, config netplay.Config) {
		extras.Go(func() {
			m, err := member.Join(extrasCtx, invitation, a.arena, config)
			if err == nil {
				err = errors.Join(m.RunBot(extrasCtx, math.MaxInt64), m.Client.Close())
			}
			if err != nil && extrasCtx.Err() == nil {
				fmt.Fprintf(a.out, "The %s has left: %v\n", name, err)
			}
		})
	}
	return a.play(ctx, room.Invitation, func() {
		if a.arbiter {
			startExtra("arbiter", room.Arbiter, netplay.Config{})
		}
		if a.mode == soloMode {
			startExtra("bot", room.Invitation, netplay.Config{Impairment: a.impairment})
		}
	})
}

// invite words what a guest needs: a link, if the relay is this process's and so can serve the page.
func (a *app) invite(invitation netplay.Invitation, relay *netplay.Relay) {
	command := a.joinCommand(invitation)
	if relay == nil {
		a.forGuest, a.advice = command, fmt.Sprintf("Your guest runs: %s\n", command)
		return
	}
	invitation.Address = relay.WebAddress()
	a.forGuest = a.link(invitation)
	a.advice = fmt.Sprintf("Your guest opens: %s\nor runs: %s\n", a.forGuest, command)
	if a.relay.Listen == "" && a.relay.Web.Advertise == "" {
		a.advice += "Only this machine reaches those. For another, host with --listen YOUR-ADDRESS:4433.\n"
	}
}

// openRoom also returns the relay, if that is in this process.
func (a *app) openRoom(ctx context.Context) (netplay.Room, *netplay.Relay, error) {
	config := netplay.RoomConfig{Header: a.arena.Header(), Players: 2, Arbiter: a.arbiter}
	if a.relayKey != (netplay.Invitation{}) {
		room, err := netplay.Open(ctx, a.relayKey, config)
		return room, nil, err
	}
	relay, err := netplay.Listen(a.relay)
	if err != nil {
		return netplay.Room{}, nil, err
	}
	room, err := relay.Open(config)
	if err != nil {
		return netplay.Room{}, nil, errors.Join(err, relay.Close())
	}
	return room, relay, nil
}

// play is this process's own part in the match. It calls joined when it first is in the room.
func (a *app) play(ctx context.Context, invitation netplay.Invitation, joined func()) (err error) {
	// Whatever can fail comes before joining, since a guest who leaves has used up the room.
	var private *page.Private
	person := member.NewPerson(a.arena, invitation)
	if !a.headless {
		if private, err = page.ServePrivate(a.port, person); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, private.Close()) }()
	}
	config := netplay.Config{Spectator: a.watch, Impairment: a.impairment}
	if a.record != "" {
		file, failure := os.OpenFile(a.record, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if failure != nil {
			return failure
		}
		config.Recording = file
		defer func() { err = errors.Join(err, closeRecording(file)) }()
	}
	var latest *member.Member
	defer func() { a.summarise(latest) }()
	enter := func(m *member.Member) {
		if m.WallClockBug = a.bug; latest == nil {
			joined()
			a.sayHowToReturn(m)
		}
		latest = m
	}
	lastTick := cmp.Or(a.ticks, math.MaxInt64)
	if !a.headless {
		fmt.Fprintf(a.out, "Open %s\n%s", private.URL, a.advice)
		person.Config, person.ForGuest, person.OnJoin = config, a.forGuest, enter
		return person.Run(ctx, lastTick)
	}
	m, err := member.Join(ctx, invitation, a.arena, config)
	if err != nil {
		return err
	}
	// The host has sat down first, and so is red.
	fmt.Fprint(a.out, a.advice)
	enter(m)
	return errors.Join(m.RunBot(ctx, lastTick), m.Client.Close())
}

// sayHowToReturn says nothing if the match would end with this process.
func (a *app) sayHowToReturn(m *member.Member) {
	if m.Team != rules.Nobody && (a.mode == joinMode || a.mode == hostMode && a.relayKey != netplay.Invitation{}) {
		fmt.Fprintf(a.out, "You are %v. If cut off, come back with: %s\n", m.Team, a.joinCommand(m.Client.Ticket()))
	}
}

// closeRecording removes a file that was never written, so that a refused guest can try the same name again.
func closeRecording(file *os.File) error {
	size, err := file.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, file.Close()); err == nil && size == 0 {
		return os.Remove(file.Name())
	}
	return err
}

func (a *app) summarise(m *member.Member) {
	if m == nil {
		return
	}
	if status := m.Client.Status(); status.Tick >= 0 {
		fmt.Fprintf(a.out, "Red %d, blue %d. Hashes agreed to tick %d; rollbacks %d, stalls %d, desyncs %d.\n",
			m.Sides[rules.Red].Score, m.Sides[rules.Blue].Score, status.Agreed, status.Rollbacks, status.Stalls, status.Desyncs)
	}
}
