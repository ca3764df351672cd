package page

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"time"
)

// Public is the guest's page. It holds no secret: that is in the link's fragment, which no server is sent.
type Public struct {
	http.Handler
	// The rest is set before built is closed.
	built        chan struct{}
	wasm, loader []byte
	builtAt      time.Time
}

// NewPublic returns a page whose requests for the game wait for Build.
func NewPublic() *Public {
	p := &Public{built: make(chan struct{})}
	routes := routesWith("wasm.js")
	routes.HandleFunc("GET /guest.wasm", p.product(&p.wasm))
	routes.HandleFunc("GET /wasm_exec.js", p.product(&p.loader))
	p.Handler = confine(routes)
	return p
}

func (p *Public) product(compressed *[]byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if <-p.built; *compressed == nil {
			http.Error(w, "the host could not build the game", http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		http.ServeContent(w, r, r.URL.Path, p.builtAt, bytes.NewReader(*compressed))
	}
}

// Build compiles the package guest, so it needs Go and the source, as go run does. A game that ships would embed both files.
func (p *Public) Build(ctx context.Context) (err error) {
	defer close(p.built)
	directory, err := os.MkdirTemp("", "cubes")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(directory)) }()
	wasm, guest := filepath.Join(directory, "guest.wasm"), path.Join(reflect.TypeFor[Public]().PkgPath(), "../guest")
	if _, err := runGo(ctx, "build", "-trimpath", "-ldflags=-s", "-o", wasm, guest); err != nil {
		return err
	}
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	if p.loader, err = readCompressed(filepath.Join(root, "lib/wasm/wasm_exec.js")); err != nil {
		return err
	}
	p.builtAt = time.Now()
	p.wasm, err = readCompressed(wasm)
	return err
}

func runGo(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr, command.WaitDelay = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints, time.Second
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s, which has to run in a checkout: %w\n%s", args[0], err, complaints.String())
	}
	return strings.TrimSpace(string(output)), nil
}

func readCompressed(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	// A write to memory cannot fail.
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(data)
	_ = w.Close()
	return compressed.Bytes(), nil
}
