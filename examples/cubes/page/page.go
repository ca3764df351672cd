// Package page serves the game's page in two ways: privately, as the screen of a game in this process,
// and publicly, with the game as wasm. They differ in one script, game.js, which turns an input into a view.
package page

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed static
var static embed.FS

// routesWith serves the page's files, with one of them as game.js.
func routesWith(game string) *http.ServeMux {
	files, _ := fs.Sub(static, "static") // It fails only for a name that cannot be.
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /game.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, game) })
	return routes
}

// confine refuses input from another site, and keeps the page out of frames.
func confine(routes http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-cache")
		routes.ServeHTTP(w, r)
	}))
}
