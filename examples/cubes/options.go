package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
)

const usage = `usage: cubes [flags]                  play against a bot
       cubes host [flags]             print a link, and wait for a guest to open it
       cubes join INVITATION [flags]  be that guest without the link, or come back, or watch
`

type mode uint8

const (
	soloMode mode = iota
	hostMode
	joinMode
)

type options struct {
	mode                 mode
	invitation, relayKey netplay.Invitation
	relay                netplay.RelayConfig
	impairment           netplay.Impairment

	seed                          uint64
	ticks                         int64
	port                          int
	record                        string
	headless, watch, arbiter, bug bool
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("cubes", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Uint64Var(&o.seed, "seed", rules.DefaultSeed, "the level; a guest must give the host's")
	flags.BoolVar(&o.headless, "headless", false, "serve no page, and let a bot play")
	flags.IntVar(&o.port, "port", 0, "the page's port on loopback (default any that is free)")
	flags.Int64Var(&o.ticks, "ticks", 0, "stop once the hashes of this tick are agreed (default never)")
	flags.StringVar(&o.record, "record", "", "record the match in a new `file`, for navviz")
	flags.BoolVar(&o.bug, "bug", false, "plant a desync in this player's game: spawn points that read the wall clock")
	flags.Float64Var(&o.impairment.Loss, "loss", 0, "lose this `share` of packets each way, as in 0.17")
	flags.Float64Var(&o.impairment.Reorder, "reorder", 0, "hold back this `share` of packets each way")
	flags.DurationVar(&o.impairment.Delay, "delay", 0, "delay packets by this each way, as in 40ms")
	flags.BoolVar(&o.watch, "watch", false, "join: be a spectator")
	flags.BoolVar(&o.arbiter, "arbiter", false, "host: also run an arbiter, which decides who is wrong in a desync")
	flags.StringVar(&o.relay.Listen, "listen", "", "host: the `address` of the relay and the link, in UDP and TCP (default free ports on loopback)")
	flags.StringVar(&o.relay.Advertise, "advertise", "", "host: the `address` that the guest reaches, if not that of --listen")
	flags.Func("link", "host: the `URL` of a proxy or tunnel that leads to --listen, as in https://cubes.example.org/", func(text string) error {
		link, err := url.Parse(text)
		if err != nil || link.Scheme != "http" && link.Scheme != "https" {
			return errors.New("not an http or https URL")
		}
		o.relay.Web = netplay.WebConfig{Advertise: strings.Replace(text, "http", "ws", 1), Origins: []string{link.Host}, Proxied: true}
		return nil
	})
	flags.DurationVar(&o.relay.Silence, "silence", 5*time.Second, "host: drop a player who is silent for this long")
	flags.Func("relay", "host: use the navviz relay that printed this `key`, in place of one in this process", func(text string) (err error) {
		o.relayKey, err = netplay.ParseInvitation(text)
		return err
	})
	return flags
}

// parse takes flags before, between and after the other words.
func (o *options) parse(args []string, help io.Writer) (err error) {
	flags := o.flags()
	var words []string
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		words = append(words, flags.Arg(0))
	}
	switch bad := o.impairment; {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
	case o.ticks < 0:
		err = fmt.Errorf("--ticks is %d, and cannot be negative", o.ticks)
	case min(bad.Loss, bad.Reorder) < 0 || max(bad.Loss, bad.Reorder) > 1:
		err = fmt.Errorf("the loss is %v and the reordering %v, and each must be from 0 to 1", bad.Loss, bad.Reorder)
	case err != nil || len(words) == 0:
	case len(words) == 1 && words[0] == "host":
		o.mode = hostMode
	case len(words) == 2 && words[0] == "join":
		o.mode = joinMode
		o.invitation, err = netplay.ParseInvitation(words[1])
	case words[0] == "join":
		err = errors.New("join wants one invitation, as the host printed it")
	case words[0] == "host":
		err = errors.New("host wants only flags; a relay's key goes after --relay")
	default:
		err = fmt.Errorf("cannot make out %q\n%s", words[0], strings.TrimSpace(usage))
	}
	flags.Visit(func(given *flag.Flag) {
		if err == nil && slices.Contains(o.pointless(), given.Name) {
			err = fmt.Errorf("--%s has no effect in this mode; see --help", given.Name)
		}
	})
	return err
}

func (o *options) pointless() (names []string) {
	if o.mode == joinMode || o.relayKey != (netplay.Invitation{}) {
		names = []string{"listen", "advertise", "silence", "link"}
	}
	if o.mode == soloMode {
		names = append(names, "link")
	}
	if o.headless {
		names = append(names, "port")
	}
	if o.mode == joinMode {
		return append(names, "arbiter", "relay")
	}
	return append(names, "watch")
}

func (o *options) joinCommand(invitation netplay.Invitation) string {
	command := "go run ./examples/cubes join " + invitation.String()
	if o.seed != rules.DefaultSeed {
		command += fmt.Sprint(" --seed ", o.seed)
	}
	return command
}

// link is an invitation to a WebSocket, with the scheme of the page that shares its address.
func (o *options) link(invitation netplay.Invitation) string {
	if o.seed != rules.DefaultSeed {
		invitation.Address += fmt.Sprint("?seed=", o.seed)
	}
	return strings.Replace(invitation.String(), "ws", "http", 1)
}
