//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds every wait. Only a hang reaches it.
const patience = 4 * time.Minute

func build(t *testing.T, program string, environment ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), filepath.Base(program))
	command := exec.Command("go", "build", "-o", binary, "github.com/fixnav/fixnav/"+program)
	command.Env = append(os.Environ(), environment...)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return binary
}

func waitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "no %s", what)
	}
}

// process is killed when its test ends, and its output shown if that failed.
type process struct {
	t       *testing.T
	command *exec.Cmd
	ended   chan struct{}

	mutex  sync.Mutex
	output bytes.Buffer
}

func start(t *testing.T, program string, args ...string) *process {
	t.Helper()
	return startWith(t, nil, program, args...)
}

func startWith(t *testing.T, files []*os.File, program string, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	p := &process{t: t, command: exec.CommandContext(ctx, program, args...), ended: make(chan struct{})}
	p.command.Stdout, p.command.Stderr, p.command.ExtraFiles, p.command.WaitDelay = p, p, files, 10*time.Second
	t.Cleanup(cancel)
	require.NoError(t, p.command.Start())
	go func() {
		_ = p.command.Wait() // exitCode tells.
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("%s:\n%s", p.command, p.text())
		}
	})
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.Write(data)
}

func (p *process) text() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.String()
}

// await returns a pattern's group once it has been printed.
func (p *process) await(pattern string) string {
	p.t.Helper()
	var found []string
	waitFor(p.t, pattern, func() bool {
		found = regexp.MustCompile(pattern).FindStringSubmatch(p.text())
		return found != nil
	})
	return found[len(found)-1]
}

func (p *process) invitation() string { return p.await(`(fixnav://\S+)\s`) }

func (p *process) exitCode() int {
	<-p.ended
	return p.command.ProcessState.ExitCode()
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // It may have ended.
	<-p.ended
}
