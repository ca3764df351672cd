//go:build !js

package transport

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// A stranger is a connection that has not shown a secret yet. These bound them, in all and from one address.
const (
	MaxStrangers           = 1024
	MaxStrangersPerAddress = 32
	greetingTime           = 2 * handshakeTime
)

// Strangers counts those of all of a relay's listeners. The zero value is ready.
type Strangers struct {
	mutex sync.Mutex
	from  map[netip.Prefix]int
	total int
}

// count returns the function that stops counting a stranger, or nil if there is no room for it.
func (s *Strangers) count(address netip.Addr) (release func()) {
	// One IPv6 host has a whole /64.
	address = address.Unmap()
	origin, _ := address.Prefix(min(address.BitLen(), 64))
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.total >= MaxStrangers || s.from[origin] >= MaxStrangersPerAddress {
		return nil
	}
	if s.from == nil {
		s.from = map[netip.Prefix]int{}
	}
	s.total++
	s.from[origin]++
	return sync.OnceFunc(func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.total--
		if s.from[origin]--; s.from[origin] == 0 {
			delete(s.from, origin)
		}
	})
}

// attend runs serve for a stranger's connection, which it closes if that is not admitted in time, or the context ends.
func attend(ctx context.Context, conn Conn, release func(), serve func(admit func())) {
	deadline := time.AfterFunc(greetingTime, func() { conn.Close(protocol.Silent.Because("no greeting in %v", greetingTime)) })
	defer deadline.Stop()
	defer context.AfterFunc(ctx, func() { conn.Close(protocol.Closed.Because("the relay has shut down")) })()
	serve(func() {
		deadline.Stop()
		release()
	})
}
