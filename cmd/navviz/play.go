package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/tool/playground"
	"github.com/fixnav/fixnav/internal/tool/scene"
	"github.com/fixnav/fixnav/level"
)

type playOptions struct {
	level  level.Options
	costs  costFlags
	config crowd.Config
	port   int
}

func playCommand() *cobra.Command {
	var o playOptions
	cmd := &cobra.Command{
		Use:   "play [LEVEL or SCENE]",
		Short: "Play with a crowd in the browser",
		Long: `Serve a page on loopback, on which you select units, order them about, build, and go back in time.
The file is read again whenever it is saved. Without one, two armies meet on a generated level.`,
		Example: "  navviz play\n  navviz play canyon.tmx --cost swamp=3\n  navviz play door.json --port 8000",
		RunE:    o.run,
	}
	registerLevelFlags(cmd, &o.level)
	o.costs.registerCosts(cmd)
	registerWorkers(cmd, &o.config)
	cmd.Flags().Var(wholeFlag("N", &o.port, 0, 1<<16-1), "port", "the port to serve on (default: any that is free)")
	return cmd
}

func (o *playOptions) run(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return wantArgs(1, "a level or a scene")(cmd, args)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", o.port))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Serve may have
	title := "Two armies"
	if len(args) > 0 {
		title = filepath.Base(args[0])
	}
	ground, err := playground.Open(title, func(disk fs.FS) (*scene.Scene, error) { return o.load(cmd, disk, args) }, o.config)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr())
	cmd.PrintErrln("Open that in a browser. Ctrl-C stops the playground.")
	return ground.Serve(ctx, listener)
}

func (o *playOptions) load(cmd *cobra.Command, disk fs.FS, args []string) (*scene.Scene, error) {
	if len(args) > 0 && !scene.Is(disk, args[0]) {
		return o.loadLevel(disk, args[0])
	}
	if flags := cmd.Flags(); flags.Changed("solid") || flags.Changed("level") || flags.Changed("scale") || flags.Changed("cost") {
		return nil, errors.New("--solid, --level, --scale and --cost are for a level's file")
	}
	if len(args) > 0 {
		return scene.LoadFS(disk, args[0])
	}
	plan, err := generate(demoLevel)
	if err != nil {
		return nil, err
	}
	s, err := plan.battle()
	if err != nil {
		return nil, err
	}
	ground := &level.Level{Outline: s.Outline}
	playground.Furnish(ground)
	return s, s.SetLevel(ground)
}

func (o *playOptions) loadLevel(disk fs.FS, path string) (*scene.Scene, error) {
	o.level.Kinds = o.costs.names
	loaded, err := level.LoadFS(disk, path, o.level)
	if err != nil {
		return nil, err
	}
	if len(o.costs.rules) > 0 {
		err = o.costs.apply(loaded)
	}
	playground.Furnish(loaded)
	s := &scene.Scene{TickRate: scene.DefaultTickRate}
	if err = errors.Join(err, s.SetLevel(loaded)); err != nil {
		return nil, &input.Error{File: path, Err: err}
	}
	return s, nil
}
