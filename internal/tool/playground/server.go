package playground

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"github.com/coder/websocket"
)

//go:embed static
var static embed.FS

// mostRequestBytes has room for an order to a million units.
const mostRequestBytes = 8 << 20

// Serve runs the playground on a listener until the context ends.
func (p *Playground) Serve(ctx context.Context, listener net.Listener) error {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	files, _ := fs.Sub(static, "static") // the name is valid
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /socket", p.connect)
	routes.HandleFunc("POST /scene", p.save)
	server := &http.Server{Handler: confine(routes), ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	context.AfterFunc(ctx, func() { _ = server.Close() })

	tasks.Go(func() { p.keepTime(ctx) })
	tasks.Go(func() { p.files.watch(ctx, p.reload) })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// confine refuses other sites, even one whose name has been made to lead here, and keeps the page out of frames.
// The socket checks its own origin.
func confine(routes http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if address, _ := netip.ParseAddr(host); host != "localhost" && !address.IsLoopback() {
			http.Error(w, "the playground answers only to localhost", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		routes.ServeHTTP(w, r)
	}))
}

func (p *Playground) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(mostRequestBytes)
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	p.change(func() { p.pages++ })
	defer p.change(func() { p.pages-- })

	viewer, wanted := &page{Playground: p}, make(chan struct{}, 1)
	go viewer.sendFrames(ctx, socket, wanted)
	for {
		_, message, err := socket.Read(ctx)
		switch {
		case err != nil:
			return
		case len(message) > 0:
			p.change(func() { viewer.obey(message) })
		case len(wanted) == 0:
			wanted <- struct{}{}
		}
	}
}

// sendFrames answers each empty message with a frame, once there is something new. So a slow page skips frames, and never lags.
func (v *page) sendFrames(ctx context.Context, socket *websocket.Conn, wanted <-chan struct{}) {
	var frame []byte
	for await(ctx, wanted) {
		v.mu.Lock()
		changed := v.changed
		frame = v.appendFrame(frame[:0])
		v.mu.Unlock()
		if socket.Write(ctx, websocket.MessageBinary, frame) != nil || !await(ctx, changed) {
			return
		}
	}
}

func await(ctx context.Context, signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	case <-ctx.Done():
		return false
	}
}
