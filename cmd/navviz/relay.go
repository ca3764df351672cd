package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/netplay"
)

func relayCommand() *cobra.Command {
	var config netplay.RelayConfig
	var identityFile string
	cmd := &cobra.Command{
		Use:   "relay",
		Short: "Run a relay for the rooms of networked games",
		Long: `Run a relay until interrupted. It prints its key, with which games open rooms, and logs to standard error.
It listens on loopback unless told otherwise. With --web-listen browsers can join too, and a second line
gives the key with the WebSocket's address, whose rooms' invitations have that address as well.`,
		Example: "  navviz relay\n  navviz relay --listen :4433 --advertise relay.example.org --identity relay.identity\n" +
			"  navviz relay --listen :4433 --advertise relay.example.org --web-listen :443 --web-cert cert.pem --web-key key.pem --web-origin game.example.org",
		Args: wantArgs(0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if config.Silence == 0 {
				return errors.New("--silence cannot be 0: a silent player would hold a match up for good")
			}
			if config.StallShare == 0 && cmd.Flags().Changed("stall-share") {
				return errors.New("--stall-share cannot be 0: one late packet would count for good")
			}
			if identityFile != "" {
				if config.Identity, err = loadIdentity(identityFile); err != nil {
					return err
				}
			}
			if config.MaxSpectators == 0 {
				config.MaxSpectators = -1
			}
			return runRelay(cmd, config)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&config.Listen, "listen", "127.0.0.1:0", "the UDP `ADDRESS` to listen on; port 0 is any that is free")
	flags.StringVar(&config.Advertise, "advertise", "", "the `HOST`, or HOST:PORT, that players reach, if not that of --listen")
	flags.StringVar(&identityFile, "identity", "", "keep the certificate and the key across restarts in a `FILE`, which is made if missing")
	config.MaxSpectators = 16
	flags.Var(wholeFlag("N", &config.MaxRooms, 1, 1<<20), "max-rooms", "the most rooms at once (default 256)")
	flags.Var(wholeFlag("N", &config.MaxSpectators, 0, 1<<20), "max-spectators", "the most spectators in a room (default 16)")
	flags.DurationVar(&config.Silence, "silence", 5*time.Second, "drop a player who is silent, or holds a match up, for this `TIME`")
	flags.Float64Var(&config.StallShare, "stall-share", 0, "drop a player who keeps costing the others more than this `SHARE` of their time (default 0.2, of freezes only)")
	flags.StringVar(&config.Web.Listen, "web-listen", "", "take WebSockets, and so browsers, on this TCP `ADDRESS`")
	flags.StringVar(&config.Web.Advertise, "web-advertise", "", "the ws:// or wss:// `URL` that players reach, if not that of --advertise and --web-listen")
	flags.StringVar(&config.Web.CertFile, "web-cert", "", "encrypt WebSockets with the certificate chain in this PEM `FILE`")
	flags.StringVar(&config.Web.KeyFile, "web-key", "", "the PEM `FILE` of that certificate's key")
	flags.BoolVar(&config.Web.Proxied, "web-proxied", false, "WebSockets come through a proxy, whose X-Forwarded-For is believed")
	flags.StringArrayVar(&config.Web.Origins, "web-origin", nil, "let pages from this `HOST` connect, as in *.example.org; may be repeated")
	return cmd
}

func runRelay(cmd *cobra.Command, config netplay.RelayConfig) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	relay, err := netplay.Listen(config)
	if err != nil {
		return err
	}
	keys := relay.Key().String()
	if web := relay.Key(); relay.WebAddress() != "" {
		web.Address = relay.WebAddress()
		keys += "\n" + web.String()
	}
	if _, err = fmt.Fprintln(cmd.OutOrStdout(), keys); err == nil {
		config.Log.Info("relay started", "address", relay.Key().Address)
		<-ctx.Done()
	}
	err = errors.Join(err, relay.Close())
	stats := relay.Stats()
	config.Log.Info("relay stopped", "matches", stats.Matches, "desynced", stats.Desynced)
	return err
}

// loadIdentity takes only a file that it could have made, so that no guessable one becomes a secret by mistake.
func loadIdentity(path string) ([]byte, error) {
	const heading, size = "fixnav relay identity\n", 52
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte(heading + (rand.Text() + rand.Text())[:size] + "\n")
		err = writeSecret(path, data)
	}
	if err == nil && (len(data) != len(heading)+size+1 || string(data[:len(heading)]) != heading) {
		err = fmt.Errorf("%s is not a relay's identity; name a file that does not exist, to have one made", path)
	}
	return data, err
}

func writeSecret(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
