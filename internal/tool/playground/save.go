package playground

import (
	"fmt"
	"net/http"
	"testing/fstest"

	"github.com/fixnav/fixnav/internal/tool/scene"
)

// save pauses, and answers with a scene that leads up to the present.
func (p *Playground) save(w http.ResponseWriter, _ *http.Request) {
	var text []byte
	var err error
	p.change(func() {
		p.paused, p.goal = true, -1
		var past *scene.Scene
		if past, err = p.line.Past(); err == nil {
			text = past.AppendJSON(nil, fmt.Sprintf("Played on %s. navviz sim ends with the hash %016x.", p.title, p.line.Hash()))
		}
	})
	if err == nil { // it may have outgrown the limits on a file
		_, err = scene.LoadFS(fstest.MapFS{"scene": {Data: text}}, "scene")
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(text) // it fails only if the page has gone
}
