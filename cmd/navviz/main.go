// Command navviz builds meshes, finds paths and runs crowds from the command line,
// and draws them as SVG. docs/navviz.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/format/input"
)

// The exit codes.
const (
	exitOK        = 0
	exitDifferent = 1
	exitError     = 2
)

// errDifferent ends a command that has compared two things, and has already said how they differ.
var errDifferent = errors.New("different")

func main() { os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "navviz",
		Short:         "Build meshes, find paths and run crowds, and draw them",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		playCommand(),
		demoCommand(),
		meshCommand(),
		pathCommand(),
		fieldCommand(),
		simCommand(),
		roomsCommand(),
		inspectCommand(),
		verifyCommand(),
		compareCommand(),
		diffCommand(),
		relayCommand(),
		benchCommand(),
		selfcheckCommand(),
	)
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetFlagErrorFunc(withUsage)
	root.InitDefaultVersionFlag()
	return root
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return exitOK
	case errors.Is(err, errDifferent):
		return exitDifferent
	default:
		_, _ = fmt.Fprintln(stderr, "navviz:", input.Printable(err.Error()))
		return exitError
	}
}

// version names the module's version and the simulation's, on which peers and recordings must agree.
func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s, simulation %d", module, crowd.SimulationVersion)
}

func withUsage(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nSee '%s --help'", err, cmd.UseLine(), cmd.CommandPath())
}

// wantArgs is cobra.ExactArgs with a message that names what is wanted.
func wantArgs(count int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != count {
			return withUsage(cmd, fmt.Errorf("want %s, got %d arguments", what, len(args)))
		}
		return nil
	}
}

// interruptible returns a context that Ctrl-C cancels, for work that has something to tidy up.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}
