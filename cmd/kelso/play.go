package main

import (
	"fmt"
	"log/slog"
	"net"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

func playCommands() []*cobra.Command { return []*cobra.Command{newPlayCommand(), newServeCommand()} }

type playFlags struct {
	siteFlags
	noOpen bool
}

func newPlayCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play on a board in the browser",
		Long: `Serve a checkers board, print its address and open it in the browser.
Play a bot or a friend, and study games. Ctrl-C stops the server; its games
are kept, and are there when it starts again. The browser that it opens, and
any that follows the private link that it prints, is shown all of them, and has a
button that builds larger endgame tables.`,
		Example: "  kelso play\n  kelso play --no-open --listen :8080 --time 5s --option Hash=256",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	flags.register(cmd, web.UsualAddress+", or a free port if that is taken")
	cmd.Flags().StringVar(&flags.data, "data", "", "keep games in `FOLDER` (default kelso/games in your configuration folder)")
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "do not open the browser")
	cmd.AddCommand(newTableChildCommand())
	return cmd
}

func (f playFlags) run(cmd *cobra.Command) error {
	f.options.texts = slices.Insert(f.options.texts, 0, fmt.Sprint("Threads=", allCores())) // the user's own comes later, and wins
	config, err := f.config(cmd, slog.LevelInfo)
	if err != nil {
		return err
	}
	config.Starter, config.BuildTables = web.NewStarter(), tableBuild()
	return f.serve(cmd, config, func(listener net.Listener, data *store.Store) {
		own, shared := web.URLs(listener)
		fmt.Fprintln(cmd.OutOrStdout(), own)
		for _, url := range shared {
			cmd.PrintErrf("Anyone who can reach %s can play too.\n", url)
		}
		cmd.PrintErrf("The board is ready at that address. Games are kept in %s. Ctrl-C stops it.\n", data.Folder())
		cmd.PrintErrf("Your private link, which shows all of them: %s\n", config.Starter.Link(own))
		if !f.noOpen {
			go openBrowser(cmd, config.Starter.SingleLink(own))
		}
	})
}

func openBrowser(cmd *cobra.Command, url string) {
	if err := web.OpenBrowser(url); err != nil {
		cmd.PrintErrf("kelso: could not open a browser (%v): open your private link yourself.\n", err)
	}
}
