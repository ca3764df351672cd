package netplay

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
	"github.com/fixnav/fixnav/rollback"
)

// overWeb is overQUIC with a WebSocket too, and returns the invitation to that.
func overWeb(t *testing.T, web WebConfig, players int) (*table, Invitation) {
	t.Helper()
	return overWebWith(t, RelayConfig{Web: web}, players)
}

func overWebWith(t *testing.T, relayConfig RelayConfig, players int) (*table, Invitation) {
	t.Helper()
	relayConfig.Web.Listen, relayConfig.Silence = "127.0.0.1:0", patience
	relay, err := Listen(relayConfig)
	require.NoError(t, err)
	config := RoomConfig{Players: players}
	config.Header.TickRate = 120
	table := newTable(t, relay, config, func(to Invitation, impairment Impairment) (transport.Conn, error) {
		return dial(t.Context(), to, impairment)
	})
	invitation := table.room.Invitation
	invitation.Address = relay.WebAddress()
	return table, invitation
}

func TestBothTransportsShareARoomAndAVote(t *testing.T) {
	t.Parallel()
	table, web := overWeb(t, WebConfig{}, 3)
	native, odd := table.seat(1)[0], table.join(web, usual)
	third := table.join(web, impaired(Impairment{Loss: 0.02, Reorder: 0.1}))
	odd.game.strayAt = []rollback.Tick{badTick}
	table.agree(2*badTick, table.guests...)
	require.Len(t, odd.desyncs, 1)
	assert.True(t, odd.desyncs[0].Ours)

	ticket, err := ParseInvitation(third.Ticket().String())
	require.NoError(t, err)
	assert.Equal(t, table.relay.WebAddress(), ticket.Address)
	returned := table.join(ticket, usual)
	table.until("the return", func() bool { return returned.commands > 3 && third.err != nil })
	assert.ErrorIs(t, third.err, ErrDisplaced)
	assert.ErrorIs(t, third.err, ErrClosed)
	table.agree(20, native, odd, returned)
	table.assertSame(native, returned)

	require.NoError(t, table.relay.Close())
	table.until("the end", func() bool { return returned.err != nil })
	assert.EqualError(t, returned.err, "netplay: connection closed: the relay has shut down")
	assert.NotErrorIs(t, returned.err, ErrDisplaced)
}

func TestChurnOverAWebSocket(t *testing.T) {
	for seed := range uint64(10) {
		t.Run("", func(t *testing.T) {
			simulate(t, startFrames, RelayConfig{StallShare: 0.9}, 4, func(n *network) { churn(n.table, fixmath.NewRand(seed)) })
		})
	}
}

func TestARefusalCrossesAWebSocketWhole(t *testing.T) {
	t.Parallel()
	table, web := overWeb(t, WebConfig{}, 2)
	header := table.header
	header.Game, header.Rules, header.Level = strings.Repeat("long", 30), 9, 9
	_, overQUIC := table.tryJoin(table.room.Invitation, Config{Header: header})
	_, err := table.tryJoin(web, Config{Header: header})
	assert.ErrorIs(t, err, ErrIncompatible)
	assert.Equal(t, overQUIC, err)

	key := table.relay.Key()
	key.Address = web.Address
	room, err := Open(t.Context(), key, RoomConfig{Header: table.header, Players: 1})
	require.NoError(t, err)
	table.agree(5, table.join(room.Invitation, usual))
}

// knock opens a WebSocket as a page would, and returns the status of the answer.
func knock(t *testing.T, address string, header http.Header) int {
	t.Helper()
	conn, response, err := websocket.Dial(t.Context(), address, &websocket.DialOptions{HTTPHeader: header, Subprotocols: []string{"fixnav.1"}})
	require.NotNil(t, response, err)
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return response.StatusCode
}

func TestOnlyTheNamedOriginsMayConnect(t *testing.T) {
	t.Parallel()
	_, web := overWeb(t, WebConfig{Origins: []string{"https://*.games.example"}}, 1)
	own := strings.TrimSuffix(strings.Replace(web.Address, "ws", "http", 1), "/")
	for origin, want := range map[string]int{
		own: http.StatusSwitchingProtocols, "https://cubes.games.example": http.StatusSwitchingProtocols,
		"http://cubes.games.example": http.StatusForbidden, "https://elsewhere.example": http.StatusForbidden, "null": http.StatusForbidden,
	} {
		assert.Equal(t, want, knock(t, web.Address, http.Header{"Origin": {origin}}), origin)
	}
}

func TestStrangersOfBothTransportsCountTogether(t *testing.T) {
	t.Parallel()
	table, web := overWeb(t, WebConfig{}, 1)
	for range transport.MaxStrangersPerAddress {
		require.Equal(t, http.StatusSwitchingProtocols, knock(t, web.Address, http.Header{"X-Forwarded-For": {"192.0.2.1"}}))
	}
	for _, invitation := range []Invitation{web, table.room.Invitation} {
		_, err := table.tryJoin(invitation, usual)
		assert.ErrorIs(t, err, ErrFull)
	}
}

func TestBehindAProxyEachPlayerHasItsOwnLimitAndNoSecretIsLogged(t *testing.T) {
	t.Parallel()
	var relay *url.URL
	logged := make(chan string, 1)
	proxy := httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(relay)
		r.SetXForwarded()
		request, _ := httputil.DumpRequest(r.In, false)
		logged <- string(request)
	}})
	defer proxy.Close()
	var log bytes.Buffer
	config := WebConfig{Proxied: true, Advertise: "ws://" + proxy.Listener.Addr().String() + "/relay"}
	table, web := overWebWith(t, RelayConfig{Web: config, Log: slog.New(slog.NewTextHandler(&log, nil))}, 1)
	relay = &url.URL{Scheme: "http", Host: regexp.MustCompile(`socket=(\S+)`).FindStringSubmatch(log.String())[1]}
	proxy.Start()

	from := http.Header{"X-Forwarded-For": {"127.0.0.1, 192.0.2.1"}}
	for range transport.MaxStrangersPerAddress {
		require.Equal(t, http.StatusSwitchingProtocols, knock(t, relay.String(), from))
	}
	assert.Equal(t, http.StatusServiceUnavailable, knock(t, relay.String(), from))
	table.agree(5, table.join(web, usual))
	request := <-logged
	assert.Contains(t, request, "GET /relay HTTP")
	assert.NotContains(t, request, filepath.Base(web.String()))
}

// It is not parallel, since it changes whom the process trusts.
func TestTheRelayServesPagesAndWebSocketsWithItsCertificate(t *testing.T) {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	config := WebConfig{
		CertFile: filepath.Join(t.TempDir(), "cert.pem"), KeyFile: filepath.Join(t.TempDir(), "key.pem"),
		Pages: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "a game") }),
	}
	require.NoError(t, os.WriteFile(config.CertFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	_, err = Listen(RelayConfig{Web: WebConfig{Listen: "127.0.0.1:0", CertFile: config.CertFile, KeyFile: config.KeyFile}})
	assert.ErrorIs(t, err, os.ErrNotExist)
	require.NoError(t, os.WriteFile(config.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))

	table, web := overWeb(t, config, 1)
	require.Regexp(t, `^wss://127\.0\.0\.1:\d+/$`, web.Address)
	_, err = table.tryJoin(web, usual)
	assert.ErrorContains(t, err, "certificate")

	defer func(usual *http.Client) { http.DefaultClient = usual }(http.DefaultClient)
	http.DefaultClient = lender.Client()
	table.agree(5, table.join(web, usual))
	response, err := http.Get(strings.Replace(web.Address, "wss", "https", 1))
	require.NoError(t, err)
	page, err := io.ReadAll(response.Body)
	require.NoError(t, errors.Join(err, response.Body.Close()))
	assert.Equal(t, "a game", string(page))
}

func TestAWebSocketThatFallsSilentEnds(t *testing.T) {
	simulate(t, startFrames, RelayConfig{}, 2, func(n *network) {
		waiting := n.joinBy(line{}, usual)
		time.Sleep(time.Hour)
		_, err := waiting.Update()
		require.NoError(n, err, "pings keep a lobby open")

		n.next = line{delay: 20 * time.Second}
		ctx, cancel := context.WithTimeout(n.Context(), time.Minute)
		defer cancel()
		conn, err := n.dial(n.room.Invitation, Impairment{})
		require.NoError(n, err)
		_, err = greet[*protocol.Welcome](ctx, conn, &protocol.Hello{Secret: n.room.Invitation.secret, Header: n.header})
		assert.ErrorIs(n, err, ErrClosed)
	})
}

func TestWebSettingsAreChecked(t *testing.T) {
	const here = "127.0.0.1:0"
	for want, web := range map[string]WebConfig{
		"need an address to listen on": {Origins: []string{"a.example"}},
		"is not HOST:PORT":             {Listen: "8080"},
		"every interface":              {Listen: ":0"},
		"both its file":                {Listen: here, CertFile: "cert.pem"},
		"behind a proxy":               {Listen: here, Proxied: true},
		"is not ws://":                 {Listen: here, Advertise: "https://a.example"},
		`origin "["`:                   {Listen: here, Origins: []string{"["}},
		`origin "https://a.example/"`:  {Listen: here, Origins: []string{"https://a.example/"}},
	} {
		_, err := Listen(RelayConfig{Web: web})
		assert.ErrorIs(t, err, ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, "wss://a.example:443/", WebConfig{CertFile: "cert.pem"}.address("a.example:4433", "[::]:443"))
	assert.Equal(t, "ws://[::1]:80/", WebConfig{}.address("[::1]:4433", "[::]:80"))
}
