package netplay

import (
	"cmp"
	"crypto/rand"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/room"
)

// RelayConfig sets up a relay. Its zero value works.
type RelayConfig struct {
	// Listen is a host and a UDP port. The default is a free port on loopback, which no other machine reaches.
	Listen string
	// Advertise is the host, or the host and port, that invitations carry. The default is where the
	// relay listens, so it is needed behind a router, and to listen on all interfaces.
	Advertise string
	// Identity is at least 32 secret random bytes, from which the certificate and the Key are made.
	// Keep it to keep them across restarts. Without it, both are new.
	Identity []byte
	// MaxRooms is 256 by default, and MaxSpectators 16 in each room. A negative MaxSpectators admits none.
	MaxRooms, MaxSpectators int
	// Silence is how long a member may say nothing, or a player hold the others up, before it is dropped.
	// The default is 5 s.
	Silence time.Duration
	// StallShare is the share of a match's time, from 0.01 to 0.9, that one player may cost the others in the long
	// run, by freezing, a bad connection or a slow machine. One who costs more is dropped.
	// Without one, freezes may cost 0.2, and a machine that is slow but steady is waited for.
	StallShare float64
	// Web lets browsers join.
	Web WebConfig
	// Log hears of rooms, members and desyncs, and never of a secret. The default is none.
	Log *slog.Logger
}

const identitySize = 32

func (c *RelayConfig) fillDefaults() error {
	c.Listen = cmp.Or(c.Listen, "127.0.0.1:0")
	c.MaxRooms, c.MaxSpectators = cmp.Or(c.MaxRooms, 256), max(cmp.Or(c.MaxSpectators, 16), 0)
	c.Silence = cmp.Or(c.Silence, 5*time.Second)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Identity == nil {
		c.Identity = make([]byte, identitySize)
		_, _ = rand.Read(c.Identity) // It never fails.
	}
	host, _, err := net.SplitHostPort(c.Listen)
	switch {
	case err != nil:
		return invalid("the address to listen on, %q, is not HOST:PORT", c.Listen)
	case c.Advertise == "" && isEveryInterface(host):
		return invalid("%q is every interface, so invitations need an address to advertise", c.Listen)
	case len(c.Identity) < identitySize:
		return invalid("the identity has %d bytes, and needs %d", len(c.Identity), identitySize)
	case c.Advertise != "":
		if isWeb(c.Advertise) || checkAddress(advertised(c.Advertise, ":1")) != nil {
			return invalid("the address to advertise, %q, is neither HOST nor HOST:PORT", c.Advertise)
		}
	}
	return cmp.Or(
		checkRange("the most rooms", c.MaxRooms, 1, 1<<20),
		checkRange("the silence", c.Silence, sweepTime, protocol.MaxSilence),
		checkRange("the stall share", cmp.Or(c.StallShare, room.FreezeShare), 0.01, 0.9),
		c.Web.check(c.Advertise),
	)
}

// idleTime ends a connection on which nothing arrives. It lets the keep-alives, one a second, be lost a few times.
func (c *RelayConfig) idleTime() time.Duration { return max(2*c.Silence, 10*time.Second) }

func isEveryInterface(host string) bool { return host == "" || net.ParseIP(host).IsUnspecified() }

func advertised(advertise, listening string) string {
	if _, _, err := net.SplitHostPort(advertise); err == nil || advertise == "" {
		return cmp.Or(advertise, listening)
	}
	_, port, _ := net.SplitHostPort(listening)
	return net.JoinHostPort(strings.Trim(advertise, "[]"), port)
}

func reachable(listening string) string {
	if host, port, _ := net.SplitHostPort(listening); net.ParseIP(host).IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return listening
}
