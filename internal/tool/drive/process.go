// Package drive runs the module's programs and a browser, for tests from end to end.
package drive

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

// Build compiles one of the module's programs, and returns its path.
func Build(t *testing.T, program string, environment ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), filepath.Base(program))
	command := exec.Command("go", "build", "-o", binary, "github.com/fixnav/fixnav/"+program)
	command.Env = append(os.Environ(), environment...)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return binary
}

// WaitFor asks until something is done.
func WaitFor(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "no %s", what)
	}
}

// Process is killed when its test ends, and its output shown if that failed.
type Process struct {
	t       *testing.T
	command *exec.Cmd
	ended   chan struct{}

	mutex  sync.Mutex
	output bytes.Buffer
}

// Start starts a program.
func Start(t *testing.T, program string, args ...string) *Process {
	t.Helper()
	return startWith(t, nil, program, args...)
}

func startWith(t *testing.T, files []*os.File, program string, args ...string) *Process {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	p := &Process{t: t, command: exec.CommandContext(ctx, program, args...), ended: make(chan struct{})}
	p.command.Stdout, p.command.Stderr, p.command.ExtraFiles, p.command.WaitDelay = p, p, files, 10*time.Second
	t.Cleanup(cancel)
	require.NoError(t, p.command.Start())
	go func() {
		_ = p.command.Wait() // ExitCode tells.
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.Kill(); t.Failed() {
			t.Logf("%s:\n%s", p.command, p.Text())
		}
	})
	return p
}

// Write keeps what the process prints.
func (p *Process) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.Write(data)
}

// Text returns all that it has printed.
func (p *Process) Text() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.output.String()
}

func (p *Process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Await returns a pattern's group once it has been printed.
func (p *Process) Await(pattern string) string {
	p.t.Helper()
	var found []string
	WaitFor(p.t, pattern, func() bool {
		ended := p.hasEnded()
		found = regexp.MustCompile(pattern).FindStringSubmatch(p.Text())
		require.False(p.t, ended && found == nil, "the program ended without printing %s", pattern)
		return found != nil
	})
	return found[len(found)-1]
}

// Interrupt is Ctrl-C.
func (p *Process) Interrupt() { require.NoError(p.t, p.command.Process.Signal(os.Interrupt)) }

// ExitCode waits for the end.
func (p *Process) ExitCode() int {
	<-p.ended
	return p.command.ProcessState.ExitCode()
}

// Kill ends the process without warning.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // It may have ended.
	<-p.ended
}
