package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"math"
	"net"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

type serveFlags struct {
	siteFlags
	proxies              []string
	maxStore             string
	limitScale           float64
	engines              int
	absence, backupEvery time.Duration
	verbose              bool
}

func newServeCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve --data FOLDER",
		Short: "Run the browser board as a site for a club",
		Long: `Run a site where people play the bots, invite a friend by link, are paired
with each other and study games. Games are kept in the data folder, and
outlive the server. On the internet, put a proxy that speaks HTTPS in front.`,
		Example: "  kelso serve --data club --listen :10150\n" +
			"  kelso serve --data club --public-url https://checkers.example.org --trusted-proxy 127.0.0.1",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	flags.register(cmd, web.UsualAddress)
	set := cmd.Flags()
	set.StringVar(&flags.data, "data", "", "keep games and studies in `FOLDER` (required)")
	set.StringSliceVar(&flags.proxies, "trusted-proxy", nil, "believe X-Forwarded-For from this `ADDRESS` or network; may be repeated")
	set.Float64Var(&flags.limitScale, "limit-scale", 1, "multiply the limits on each client by this `FACTOR`; 0 sets none")
	set.StringVar(&flags.maxStore, "max-store", "4GiB", "take no new games when the store has this `SIZE`, and no studies at three quarters; 0 sets no limit")
	set.IntVar(&flags.engines, "engines", 0, "let Orion think about `N` moves at once (default half the cores)")
	set.DurationVar(&flags.absence, "abandon-after", time.Minute, "how long a player may be away while their clock runs, before the other can claim the game")
	set.DurationVar(&flags.backupEvery, "backup-every", usualBackupEvery, "how often to renew "+store.BackupName+" in the data folder; 0 never")
	set.BoolVar(&flags.verbose, "verbose", false, "log every request")
	cmd.AddCommand(newBackupCommand())
	return cmd
}

func newBackupCommand() *cobra.Command {
	var folder, out string
	cmd := &cobra.Command{
		Use:     "backup --data FOLDER --out FILE",
		Short:   "Copy a site's games and studies to one file, even while it runs",
		Example: "  kelso serve backup --data club --out club-monday.db",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if folder == "" || out == "" {
				return cli.Usagef("--data FOLDER and --out FILE are both required")
			}
			return store.CopyFrom(cmd.Context(), folder, out)
		},
	}
	cmd.Flags().StringVar(&folder, "data", "", "the site's `FOLDER`")
	cmd.Flags().StringVar(&out, "out", "", "write the copy to `FILE`; to restore it, make it "+store.FileName+" in a data folder")
	return cmd
}

func (f serveFlags) run(cmd *cobra.Command) error {
	f.listen = cmp.Or(f.listen, web.UsualAddress) // a proxy must find it where it expects
	// A site has many engines, and each search is short. The user's own options come later, and so win.
	f.options.texts = append([]string{"Hash=16"}, f.options.texts...)
	config, err := f.clubConfig(cmd)
	if err != nil {
		return err
	}
	err = f.serve(cmd, config, func(listener net.Listener, data *store.Store) {
		own, shared := web.URLs(listener)
		fmt.Fprintln(cmd.OutOrStdout(), own)
		if f.publicURL != "" {
			shared = []string{f.publicURL}
		}
		config.Log.Info("serving", "listen", listener.Addr(), "public", shared, "data", data.Folder())
	})
	if err != nil {
		return err
	}
	config.Log.Info("stopped")
	return cli.ErrStopped
}

func (f serveFlags) clubConfig(cmd *cobra.Command) (config web.Config, err error) {
	switch {
	case f.data == "":
		return config, cli.Usagef("--data FOLDER is required: it is where the games are kept")
	case !(f.limitScale >= 0):
		return config, cli.Usagef("--limit-scale must be zero or more, not %v", f.limitScale)
	case f.engines < 0 || f.engines > 1024:
		return config, cli.Usagef("--engines must be from 1 to 1024, not %d", f.engines)
	case f.absence <= 0:
		return config, cli.Usagef("--abandon-after must be more than zero, not %v", f.absence)
	case f.backupEvery < 0:
		return config, cli.Usagef("--backup-every must be zero or more, not %v", f.backupEvery)
	}
	maxStore, err := humanize.ParseBytes(f.maxStore)
	if err != nil || maxStore > math.MaxInt64 {
		return config, cli.Usagef("--max-store takes a size, such as 500MiB or 20GB, not %q", f.maxStore)
	}
	level := slog.LevelInfo
	if f.verbose {
		level = slog.LevelDebug
	}
	if config, err = f.config(cmd, level); err != nil {
		return config, err
	}
	for _, text := range f.proxies {
		proxy, err := web.ParseProxy(text)
		if err != nil {
			return config, cli.Usagef("--trusted-proxy: %v", err)
		}
		config.Proxies = append(config.Proxies, proxy)
	}
	config.LimitScale, config.MaxStore, config.BackupEvery = f.limitScale, int64(maxStore), f.backupEvery
	config.Club.Engines, config.Club.Absence = cmp.Or(f.engines, max(runtime.GOMAXPROCS(0)/2, 1)), f.absence
	return config, nil
}
