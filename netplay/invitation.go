package netplay

import (
	"encoding/base64"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

const scheme = "fixnav://"

// Invitation is all that a client needs: a relay's address, the fingerprint of its certificate, and
// a secret. The secret decides what the bearer may do: enter a room, return to a seat, arbitrate, or open rooms.
// The zero value is none.
type Invitation struct {
	// Address is a host and a UDP port, or the ws:// or wss:// URL of the relay's WebSocket, which a browser needs.
	// It may be changed to one that the guests can reach. The fingerprint vouches for no URL: TLS does, as for any site.
	Address     string
	fingerprint transport.Fingerprint
	secret      protocol.Secret
}

// ParseInvitation reads what String wrote. Its errors do not quote the secret.
func ParseInvitation(text string) (Invitation, error) {
	parts := splitInvitation(strings.TrimSpace(text))
	if len(parts) != 3 {
		return Invitation{}, invalid("an invitation has the form %sHOST:PORT/FINGERPRINT/SECRET or wss://HOST/PATH#FINGERPRINT/SECRET", scheme)
	}
	i := Invitation{Address: parts[0]}
	if err := checkAddress(i.Address); err != nil {
		return Invitation{}, err
	}
	if !decode(i.fingerprint[:], parts[1]) {
		return Invitation{}, invalid("the invitation's fingerprint %q is damaged", parts[1])
	}
	if !decode(i.secret[:], parts[2]) {
		return Invitation{}, invalid("the invitation's secret is damaged or cut short")
	}
	return i, nil
}

func splitInvitation(text string) []string {
	if rest, found := strings.CutPrefix(text, scheme); found {
		return strings.Split(rest, "/")
	}
	if address, rest, found := strings.Cut(text, "#"); found && isWeb(address) {
		return append([]string{address}, strings.Split(rest, "/")...)
	}
	return nil
}

func isWeb(address string) bool {
	return strings.HasPrefix(address, "ws://") || strings.HasPrefix(address, "wss://")
}

func checkAddress(address string) error {
	if isWeb(address) {
		if parsed, err := url.Parse(address); err != nil || parsed.Hostname() == "" || parsed.User != nil || strings.ContainsAny(address, "# ") {
			return invalid("the address %q is not the URL of a WebSocket", address)
		}
		return nil
	}
	host, port, _ := net.SplitHostPort(address)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" || strings.ContainsAny(host, "/ ") {
		return invalid("the address %q is not HOST:PORT", address)
	}
	return nil
}

func decode(dst []byte, text string) bool {
	data, err := base64.RawURLEncoding.Strict().DecodeString(text)
	return err == nil && len(data) == len(dst) && copy(dst, data) > 0
}

// String returns the invitation, secret and all, as one word that needs no escaping in a chat.
// In a URL the secret is in the fragment, which no server is sent. That of the zero value is empty.
func (i Invitation) String() string {
	if i == (Invitation{}) {
		return ""
	}
	encode := base64.RawURLEncoding.EncodeToString
	keys := encode(i.fingerprint[:]) + "/" + encode(i.secret[:])
	if isWeb(i.Address) {
		return i.Address + "#" + keys
	}
	return scheme + i.Address + "/" + keys
}

// MarshalText returns what String does, so that a lobby can pass an invitation or a Room as JSON.
func (i Invitation) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText reads what MarshalText wrote. An error changes nothing.
func (i *Invitation) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*i = Invitation{}
		return nil
	}
	parsed, err := ParseInvitation(string(text))
	if err == nil {
		*i = parsed
	}
	return err
}

func (i Invitation) with(secret protocol.Secret) Invitation {
	i.secret = secret
	return i
}
