//go:build js

// Command guest is the game in a browser, which the host builds and serves. Its page calls it as
// the host's calls its own process, with an input for a view.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"math"
	"net/url"
	"strings"
	"syscall/js"

	"github.com/fixnav/fixnav/examples/cubes/member"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/netplay"
)

func main() {
	// See wasm.js.
	page := js.Global().Get("cubes")
	person, err := newPerson(page.Get("link").String())
	if err != nil {
		page.Call("fail", err.Error())
		return
	}
	// A ticket that is missing or damaged is none.
	person.Ticket, _ = netplay.ParseInvitation(page.Get("ticket").String())
	person.OnJoin = func(m *member.Member) { page.Call("keep", m.Client.Ticket().String()) }
	page.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// A call from the page must not block.
		go func() { args[1].Invoke(ask(person, args[0].String())) }()
		return nil
	}))
	_ = person.Run(context.Background(), math.MaxInt64) // It never ends.
}

// newPerson reads a link: an invitation, with http for ws, whose query holds what would be flags.
func newPerson(link string) (*member.Person, error) {
	invitation, err := netplay.ParseInvitation(strings.Replace(link, "http", "ws", 1))
	if err != nil {
		return nil, err
	}
	var config netplay.Config
	flags := flag.NewFlagSet("guest", flag.ContinueOnError)
	seed := flags.Uint64("seed", rules.DefaultSeed, "")
	flags.Float64Var(&config.Impairment.Loss, "loss", 0, "")
	flags.DurationVar(&config.Impairment.Delay, "delay", 0, "")
	_, query, _ := strings.Cut(invitation.Address, "?")
	values, err := url.ParseQuery(query)
	flags.VisitAll(func(f *flag.Flag) { err = errors.Join(err, f.Value.Set(cmp.Or(values.Get(f.Name), f.DefValue))) })
	if err != nil {
		return nil, err
	}
	arena, err := rules.NewArena(*seed)
	if err != nil {
		return nil, err
	}
	person := member.NewPerson(arena, invitation)
	person.Config = config
	return person, nil
}

// ask gives nothing for input that cannot be read.
func ask(person *member.Person, text string) string {
	var input member.Input
	if json.Unmarshal([]byte(text), &input) != nil {
		return ""
	}
	view, _ := person.Ask(context.Background(), input)
	data, _ := json.Marshal(view)
	return string(data)
}
