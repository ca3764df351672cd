package page

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/fixnav/fixnav/examples/cubes/member"
)

// Private is the page of this process's own player.
type Private struct {
	// URL has a random path. Without it no other site or program can watch or send input.
	URL    string
	server *http.Server
}

// ServePrivate starts a server on a port of loopback, or with 0 on any that is free.
func ServePrivate(port int, person *member.Person) (*Private, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, err
	}
	routes := routesWith("native.js")
	routes.HandleFunc("POST /ask", func(w http.ResponseWriter, r *http.Request) {
		var input member.Input
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1024)).Decode(&input); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else if view, err := person.Ask(r.Context(), input); err == nil {
			_ = json.NewEncoder(w).Encode(view) // It fails only if the page has gone.
		}
	})
	root := "/" + rand.Text()
	server := &http.Server{Handler: http.StripPrefix(root, confine(routes)), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	return &Private{"http://" + listener.Addr().String() + root + "/", server}, nil
}

// Close stops the server.
func (p *Private) Close() error { return p.server.Close() }
