package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// progress shows a bar on a terminal once some work has taken long enough to wonder about.
type progress struct {
	terminal io.Writer
	label    string
	total    int
	started  time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command, label string, total int) *progress {
	p := &progress{label: label, total: total, started: time.Now()}
	if file, ok := cmd.ErrOrStderr().(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			p.terminal = file
		}
	}
	return p
}

func (p *progress) reach(done int) {
	const patience = 500 * time.Millisecond
	if p.terminal == nil || time.Since(p.started) < patience {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(p.total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.label),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
