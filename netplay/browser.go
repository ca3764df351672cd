//go:build js

package netplay

import (
	"context"
	"errors"
	"syscall/js"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

// hiddenPatience is how long a hidden page may leave news unread. It is about what a window of 8 ticks hides from the others.
const hiddenPatience = 250 * time.Millisecond

func dialQUIC(_ context.Context, _ Invitation, _ Impairment) (transport.Conn, error) {
	return nil, protocol.Incompatible.Because("a browser has no UDP; the invitation needs the relay's ws:// or wss:// address")
}

func listen(RelayConfig) (*Relay, error) { return nil, errors.New("a browser cannot run a relay") }

// watchPage gives up a player's seat as soon as its page stops playing: when the browser freezes it, or hides it
// from a game that updates only to draw. The others would otherwise stall for the relay's whole time of silence.
func (c *Client) watchPage() {
	document := js.Global().Get("document")
	if _, seated := c.Player(); !seated || document.IsUndefined() {
		return
	}
	leave := func() { c.link.Close(protocol.Silent.Because("the page was hidden, and stopped playing")) }
	onFreeze := js.FuncOf(func(js.Value, []js.Value) any {
		go leave()
		return nil
	})
	document.Call("addEventListener", "freeze", onFreeze)
	go func() {
		defer onFreeze.Release()
		defer document.Call("removeEventListener", "freeze", onFreeze)
		// The browser slows this sleep too, but each packet that arrives wakes Go's scheduler.
		for idle := false; c.link.Context().Err() == nil; time.Sleep(hiddenPatience / 2) {
			wasIdle := idle
			if idle = !c.updated.Swap(false) && !c.inbox.IsEmpty() && document.Get("hidden").Bool(); idle && wasIdle {
				leave()
			}
		}
	}()
}
