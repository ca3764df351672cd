//go:build !js

package netplay

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
	"github.com/fixnav/fixnav/netplay/internal/transport"
)

func dialQUIC(ctx context.Context, to Invitation, impairment Impairment) (transport.Conn, error) {
	return transport.Dial(ctx, to.Address, to.fingerprint, transport.Impairment(impairment))
}

func listen(config RelayConfig) (*Relay, error) {
	socket, err := net.ListenPacket("udp", config.Listen)
	if err != nil {
		return nil, err
	}
	return listenOn(socket, config)
}

func listenOn(socket net.PacketConn, config RelayConfig) (*Relay, error) {
	derive := func(purpose string) [sha256.Size]byte {
		return sha256.Sum256(append([]byte(purpose), config.Identity...))
	}
	idleTime, strangers := config.idleTime(), new(transport.Strangers)
	listener, err := transport.Listen(socket, derive("certificate:"), idleTime, strangers)
	if err != nil {
		return nil, err
	}
	secret := derive("key:")
	key := Invitation{advertised(config.Advertise, listener.Address()), listener.Fingerprint, protocol.Secret(secret[:])}
	servers, webAddress := []transport.Server{listener}, ""
	if web := config.Web; web.Listen != "" {
		webSocket, err := web.listen()
		if err != nil {
			return nil, errors.Join(err, listener.Close())
		}
		webAddress = web.address(config.Advertise, webSocket.Addr().String())
		config.Log.Info("taking WebSockets", "socket", webSocket.Addr(), "address", webAddress)
		if web.CertFile == "" && !web.Proxied && !webSocket.Addr().(*net.TCPAddr).IP.IsLoopback() {
			config.Log.Warn("WebSockets are not encrypted: anybody on the path can read their secrets", "address", webAddress)
		}
		servers = append(servers, &transport.WebListener{
			Socket: webSocket, Origins: web.Origins, Proxied: web.Proxied, Pages: web.Pages, IdleTime: idleTime, Strangers: strangers, Log: config.Log,
		})
	}
	r := startRelay(config, key, servers...)
	r.address, r.webAddress = reachable(listener.Address()), webAddress
	return r, nil
}

func (c WebConfig) listen() (net.Listener, error) {
	if c.CertFile == "" {
		return net.Listen("tcp", c.Listen)
	}
	config, err := transport.WebTLS(c.CertFile, c.KeyFile)
	if err != nil {
		return nil, fmt.Errorf("the certificate in %s and %s: %w", c.CertFile, c.KeyFile, err)
	}
	return tls.Listen("tcp", c.Listen, config)
}

// watchPage has no page to watch outside a browser.
func (*Client) watchPage() {}
