package playground

import (
	"context"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/scene"
)

// quiet is how long files must be left alone before they are read. Sooner, a save may be half done.
const quiet = 100 * time.Millisecond

// watcher is a disk that watches every file that is asked of it, even one that is missing.
// It does so by their folders, since editors save by putting a new file in the old one's place.
type watcher struct {
	source  Source
	folders *fsnotify.Watcher
	files   map[string]bool
}

func newWatcher(source Source) (*watcher, error) {
	folders, err := fsnotify.NewWatcher()
	return &watcher{source, folders, map[string]bool{}}, err
}

func (w *watcher) load() (*scene.Scene, error) { return w.source(w) }

func (w *watcher) close() { _ = w.folders.Close() } // nothing is left to do about it

// Open implements fs.FS. A file behind a symbolic link is watched where it really is, too.
func (w *watcher) Open(name string) (fs.File, error) {
	w.add(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		w.add(target)
	}
	return input.Disk{}.Open(name)
}

// add passes over a file whose folder is missing: opening it will say so.
func (w *watcher) add(name string) {
	folder, err := filepath.Abs(filepath.Dir(name))
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err == nil && w.folders.Add(folder) == nil {
		w.files[filepath.Join(folder, filepath.Base(name))] = true
	}
}

// watch calls changed after each save, until the context ends.
func (w *watcher) watch(ctx context.Context, changed func()) {
	defer w.close()
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.folders.Events:
			if w.files[event.Name] && event.Op != fsnotify.Chmod {
				settled = time.After(quiet)
			}
		case <-w.folders.Errors: //nolint:errcheck // whatever it is, events may have been lost
			settled = time.After(quiet)
		case <-settled:
			changed()
		case <-ctx.Done():
			return
		}
	}
}
