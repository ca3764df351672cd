package netplay

import (
	"cmp"
	"net"
	"net/http"
	"path"
	"strings"
)

// WebConfig lets a relay take WebSockets too, which is how browsers join. The zero value takes none.
// Without a certificate or a proxy they are not encrypted, which suits only loopback or a network that you trust.
type WebConfig struct {
	// Listen is a host and a TCP port.
	Listen string
	// Advertise is the ws:// or wss:// URL that players reach. The default is the host of
	// RelayConfig.Advertise, or else of Listen, with the port that is listened on.
	Advertise string
	// CertFile and KeyFile hold a certificate chain and its key, as PEM. They are read again every minute.
	CertFile, KeyFile string
	// Proxied says that every connection comes through a proxy that adds the player's address to X-Forwarded-For.
	// Limits for each address then go by that, and not by the proxy's own.
	Proxied bool
	// Origins are the sites whose pages may connect, besides the relay's own: patterns of path.Match for
	// a host, as in "*.example.org", or for a scheme and a host, as in "https://example.org".
	Origins []string
	// Pages answers every other request, so that a game's page and its relay can share a port and a certificate.
	Pages http.Handler
}

func (c WebConfig) check(advertise string) error {
	host, _, err := net.SplitHostPort(c.Listen)
	switch {
	case c.Listen == "" && (c.Advertise+c.CertFile+c.KeyFile != "" || c.Proxied || len(c.Origins) > 0 || c.Pages != nil):
		return invalid("the settings for WebSockets need an address to listen on for them")
	case c.Listen == "":
		return nil
	case err != nil:
		return invalid("the address to listen on for WebSockets, %q, is not HOST:PORT", c.Listen)
	case cmp.Or(c.Advertise, advertise) == "" && isEveryInterface(host):
		return invalid("%q is every interface, so invitations need an address to advertise", c.Listen)
	case (c.CertFile == "") != (c.KeyFile == ""):
		return invalid("a certificate needs both its file and its key's")
	case c.Proxied && c.Advertise == "":
		return invalid("behind a proxy, invitations need its URL to advertise")
	case c.Advertise != "" && (!isWeb(c.Advertise) || checkAddress(c.Advertise) != nil):
		return invalid("the URL to advertise, %q, is not ws://HOST/PATH or wss://HOST/PATH", c.Advertise)
	}
	for _, origin := range c.Origins {
		if _, err := path.Match(origin, ""); err != nil || origin == "" || strings.Count(origin, "/") != 2*strings.Count(origin, "://") {
			return invalid("the origin %q is not a pattern for HOST or SCHEME://HOST", origin)
		}
	}
	return nil
}

func (c WebConfig) address(advertise, listening string) string {
	if host, _, err := net.SplitHostPort(advertise); err == nil {
		advertise = host
	}
	scheme := "ws://"
	if c.CertFile != "" {
		scheme = "wss://"
	}
	return cmp.Or(c.Advertise, scheme+advertised(advertise, listening)+"/")
}
