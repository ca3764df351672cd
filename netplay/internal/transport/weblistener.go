//go:build !js

package transport

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

// WebListener accepts WebSockets. Package netplay documents its settings, as WebConfig.
type WebListener struct {
	Socket    net.Listener
	Origins   []string
	Proxied   bool
	Pages     http.Handler
	IdleTime  time.Duration
	Strangers *Strangers
	Log       *slog.Logger

	// visitors are the connections that are still plain HTTP. They have limits of their own, as large as the strangers'.
	visitors Strangers
	releases sync.Map
}

// Serve is that of a Server.
func (l *WebListener) Serve(ctx context.Context, serve func(conn Conn, admit func())) {
	// An http.Server does not wait for connections that it has handed over.
	var calls sync.RWMutex
	defer calls.Lock()
	server := &http.Server{
		ReadHeaderTimeout: handshakeTime, IdleTimeout: handshakeTime, WriteTimeout: protocol.LongestTransfer, MaxHeaderBytes: 16 << 10,
		ConnState: l.countVisitor, ErrorLog: slog.NewLogLogger(l.Log.Handler(), slog.LevelDebug),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if l.Pages != nil && !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
				l.Pages.ServeHTTP(w, r)
			} else if calls.TryRLock() {
				defer calls.RUnlock()
				l.upgrade(ctx, w, r, serve)
			}
		}),
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(l.Socket); ctx.Err() == nil {
		l.Log.Error("no more WebSockets can connect", "why", err)
		<-ctx.Done()
	}
}

// countVisitor leaves a proxy's connections, which are everybody's, for the proxy to limit.
func (l *WebListener) countVisitor(conn net.Conn, state http.ConnState) {
	switch {
	case l.Proxied:
	case state == http.StateNew:
		if release := l.visitors.count(addressOf(conn.RemoteAddr().String())); release != nil {
			l.releases.Store(conn, release)
		} else {
			_ = conn.Close()
		}
	case state == http.StateHijacked || state == http.StateClosed:
		if release, counted := l.releases.LoadAndDelete(conn); counted {
			release.(func())()
		}
	}
}

func (l *WebListener) upgrade(ctx context.Context, w http.ResponseWriter, r *http.Request, serve func(conn Conn, admit func())) {
	release := l.Strangers.count(l.sender(r))
	if release == nil {
		http.Error(w, "the relay is busy", http.StatusServiceUnavailable)
		return
	}
	defer release()
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{subprotocol}, OriginPatterns: l.Origins})
	if err != nil {
		return // Accept has answered.
	}
	conn := Multiplex(newWebSocket(socket), l.IdleTime)
	if socket.Subprotocol() == subprotocol {
		attend(ctx, conn, release, func(admit func()) { serve(conn, admit) })
	}
	conn.Close(protocol.Incompatible.Because("the relay speaks only %s", protocol.Name))
}

// sender believes only the last address that was forwarded, which is the one that the proxy itself added.
func (l *WebListener) sender(r *http.Request) netip.Addr {
	if l.Proxied {
		forwarded := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		if address, err := netip.ParseAddr(strings.TrimSpace(forwarded[len(forwarded)-1])); err == nil {
			return address
		}
	}
	return addressOf(r.RemoteAddr)
}

func addressOf(hostPort string) netip.Addr {
	parsed, _ := netip.ParseAddrPort(hostPort)
	return parsed.Addr()
}

// Close frees the socket, which Serve has most likely done.
func (l *WebListener) Close() error {
	_ = l.Socket.Close()
	return nil
}

// certificateLife is how long a certificate is used before its files are read again, so that a renewal needs no restart.
const certificateLife = time.Minute

// WebTLS serves the certificate in two PEM files. If they later cannot be read, as in the middle of a renewal, the last good one stays.
func WebTLS(certFile, keyFile string) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, err
	}
	var mutex sync.Mutex
	read := time.Now()
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if time.Since(read) > certificateLife {
			read = time.Now()
			if renewed, err := tls.LoadX509KeyPair(certFile, keyFile); err == nil {
				certificate = renewed
			}
		}
		return new(certificate), nil
	}}, nil
}
