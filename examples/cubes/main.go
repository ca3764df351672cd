// Command cubes is a two-player game on fixnav's public API, made to be copied. Package rules is the
// simulation, presenter smooths it for the eye, page shows it, and this package wires them to netplay.
//
//	go run ./examples/cubes                    play against a bot
//	go run ./examples/cubes host               print an invitation, and wait for a guest
//	go run ./examples/cubes join INVITATION    be that guest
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

	"github.com/fixnav/fixnav/examples/cubes/page"
	"github.com/fixnav/fixnav/examples/cubes/presenter"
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
	room, relay, err := a.openRoom(ctx)
	if err != nil {
		return err
	}
	guests := room.Invitation
	if relay != nil {
		room.Invitation.Address, room.Arbiter.Address = relay.Address(), relay.Address()
		defer func() {
			farewell, cancel := context.WithTimeout(ctx, farewellTime)
			defer cancel()
			err = errors.Join(err, relay.Shutdown(farewell))
		}()
	}
	extrasCtx, stopExtras := context.WithCancel(ctx)
	var extras sync.WaitGroup
	startExtra := func(name string, invitation netplay.Invitation, config netplay.Config) {
		extras.Go(func() {
			m, err := join(extrasCtx, invitation, a.arena, config)
			if err == nil {
				err = errors.Join(m.runHeadless(extrasCtx, math.MaxInt64), m.client.Close())
			}
			if err != nil && extrasCtx.Err() == nil {
				fmt.Fprintf(a.out, "The %s has left: %v\n", name, err)
			}
		})
	}
	// The host sits down first, and so is red.
	err = a.play(ctx, room.Invitation, func() {
		if a.arbiter {
			startExtra("arbiter", room.Arbiter, netplay.Config{})
		}
		if a.mode == soloMode {
			startExtra("bot", room.Invitation, netplay.Config{Impairment: a.impairment})
		} else {
			fmt.Fprintf(a.out, "Your guest runs: %s\n", a.joinCommand(guests))
		}
	})
	stopExtras()
	extras.Wait()
	return err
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

// play is this process's own part in the match. It calls joined once it is in the room.
func (a *app) play(ctx context.Context, invitation netplay.Invitation, joined func()) (err error) {
	// Whatever can fail comes before joining, since a guest who leaves has used up the room.
	var p *page.Page
	if !a.headless {
		if p, err = page.Serve(a.port, presenter.SceneryOf(a.arena)); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, p.Close()) }()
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
	m, err := join(ctx, invitation, a.arena, config)
	if err != nil {
		return err
	}
	defer func() {
		a.summarise(m)
		err = errors.Join(err, m.client.Close())
	}()
	m.WallClockBug = a.bug
	joined()
	if m.team != rules.Nobody && (a.mode == joinMode || a.mode == hostMode && a.relayKey != netplay.Invitation{}) {
		fmt.Fprintf(a.out, "You are %v. If cut off, come back with: %s\n", m.team, a.joinCommand(m.client.Ticket()))
	}
	lastTick := cmp.Or(a.ticks, math.MaxInt64)
	if a.headless {
		return m.runHeadless(ctx, lastTick)
	}
	fmt.Fprintf(a.out, "Open %s\n", p.URL)
	return m.runWithPage(ctx, lastTick, p)
}

// closeRecording removes a file that was never written, so that a refused guest can try the same name again.
func closeRecording(file *os.File) error {
	size, err := file.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, file.Close()); err == nil && size == 0 {
		return os.Remove(file.Name())
	}
	return err
}

func (a *app) summarise(m *member) {
	if status := m.client.Status(); status.Tick >= 0 {
		fmt.Fprintf(a.out, "Red %d, blue %d. Hashes agreed to tick %d; rollbacks %d, stalls %d, desyncs %d.\n",
			m.Sides[rules.Red].Score, m.Sides[rules.Blue].Score, status.Agreed, status.Rollbacks, status.Stalls, status.Desyncs)
	}
}
