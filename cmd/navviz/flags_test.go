package main

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fixnav/fixnav/internal/tool/golden"
)

func TestCommandsAndFlagsOnlyGrow(t *testing.T) {
	var lines []string
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		lines = append(lines, command.CommandPath())
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			lines = append(lines, command.CommandPath()+" --"+flag.Name)
			if flag.Shorthand != "" {
				lines = append(lines, command.CommandPath()+" -"+flag.Shorthand)
			}
		})
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(rootCommand())
	golden.Promises(t, "flags.txt", lines)
}
