// Package page serves the game's page on loopback, and passes on what the page asks for.
// It never touches the game: the loop that owns that answers through channels.
package page

import (
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/presenter"
	"github.com/fixnav/fixnav/examples/cubes/rules"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/netplay"
)

//go:embed static
var static embed.FS

// Frame is what the page draws once.
type Frame struct {
	presenter.Picture
	// Team is the viewer's, and Nobody for a spectator.
	Team   rules.Team
	Status netplay.Status
	// Phase is that of Status, in words. Notice tells of the last desync, or why the match ended.
	Phase, Notice string
}

// Page is a running server.
type Page struct {
	// URL has a random path. Without it no other site or program can watch or send input.
	URL string
	// Commands are the player's.
	Commands chan []byte
	// Requests each want one frame, and have room for it.
	Requests chan chan<- Frame

	server *http.Server
}

// Serve starts a server on a port of loopback, or with 0 on any that is free.
func Serve(port int, scenery presenter.Scenery) (*Page, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, err
	}
	files, err := fs.Sub(static, "static")
	if err != nil {
		return nil, err
	}
	root := "/" + rand.Text()
	p := &Page{URL: "http://" + listener.Addr().String() + root + "/", Commands: make(chan []byte), Requests: make(chan chan<- Frame)}

	routes := http.NewServeMux()
	routes.Handle("GET "+root+"/", http.StripPrefix(root, http.FileServerFS(files)))
	routes.HandleFunc("GET "+root+"/scenery", func(w http.ResponseWriter, _ *http.Request) { answer(w, scenery) })
	routes.HandleFunc("GET "+root+"/frame", p.frame)
	routes.HandleFunc("POST "+root+"/big", func(w http.ResponseWriter, r *http.Request) { p.command(w, r, rules.SpawnBig()) })
	routes.HandleFunc("POST "+root+"/barricade", p.barricade)
	p.server = &http.Server{Handler: confine(routes), ReadHeaderTimeout: time.Minute}
	go func() { _ = p.server.Serve(listener) }() // It ends with Close.
	return p, nil
}

// Close stops the server.
func (p *Page) Close() error { return p.server.Close() }

// confine refuses input from another site even if that has learnt the path, and keeps the page out of frames.
func confine(routes http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		routes.ServeHTTP(w, r)
	}))
}

func (p *Page) frame(w http.ResponseWriter, r *http.Request) {
	reply := make(chan Frame, 1)
	select {
	case p.Requests <- reply:
		answer(w, <-reply)
	case <-r.Context().Done():
	}
}

func (p *Page) barricade(w http.ResponseWriter, r *http.Request) {
	var at fixmath.Vec2
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 256)).Decode(&at); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	p.command(w, r, rules.PlaceBarricade(at))
}

func (p *Page) command(w http.ResponseWriter, r *http.Request, command []byte) {
	select {
	case p.Commands <- command:
		w.WriteHeader(http.StatusNoContent)
	case <-r.Context().Done():
	}
}

func answer[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // It fails only if the page has gone.
}
