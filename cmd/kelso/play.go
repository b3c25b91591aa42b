package main

import (
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/club"
)

type playFlags struct {
	listen   string
	noOpen   bool
	moveTime time.Duration
	options  []string
}

func playCommands() []*cobra.Command { return []*cobra.Command{newPlayCommand()} }

func newPlayCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play on a board in the browser",
		Long: `Serve a checkers board, print its address and open it in the browser.
Play the engine or a friend, analyse, and review games. Ctrl-C stops the
server and forgets its games, so save those you want to keep.`,
		Example: "  kelso play\n  kelso play --no-open --listen :8080 --time 5s --option Threads=4",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	set := cmd.Flags()
	set.StringVar(&flags.listen, "listen", "", "serve on `HOST:PORT` (default "+web.UsualAddress+", or a free port if that is taken)")
	set.BoolVar(&flags.noOpen, "no-open", false, "do not open the browser")
	set.DurationVar(&flags.moveTime, "time", time.Second, "the longest that the engine thinks about a move or a hint")
	set.StringArrayVar(&flags.options, "option", nil, "set an engine option as `NAME=VALUE`; may be repeated: "+engineOptionNames())
	return cmd
}

func (f playFlags) run(cmd *cobra.Command) error {
	hostname, _, err := net.SplitHostPort(f.listen)
	if err != nil && f.listen != "" {
		return cli.Usagef("--listen takes HOST:PORT, such as 127.0.0.1:8080, not %q", f.listen)
	}
	if f.moveTime <= 0 {
		return cli.Usagef("--time must be more than zero, not %v", f.moveTime)
	}
	if _, err := f.newEngine(cmd); err != nil {
		return cli.Usagef("--option: %v", err)
	}
	listener, err := web.Listen(f.listen)
	if err != nil {
		return err
	}
	club := club.NewClub(club.Config{MoveTime: f.moveTime, NewEngine: func() (*engine.Engine, error) { return f.newEngine(cmd) }})
	defer club.Close()

	f.announce(cmd, listener)
	return web.Serve(cmd.Context(), listener, web.Handler(club, hostname))
}

func (f playFlags) newEngine(cmd *cobra.Command) (*engine.Engine, error) {
	e := engine.New()
	e.OnWarning(func(err error) { cmd.PrintErrf("kelso: warning: %v\n", err) })
	for _, option := range f.options {
		name, value, ok := strings.Cut(option, "=")
		if !ok {
			return nil, fmt.Errorf("write NAME=VALUE, not %q", option)
		}
		if found, _ := engine.FindOption(name); found.Name == "Level" || found.Name == "MultiPV" {
			return nil, fmt.Errorf("%s is set by the page", found.Name)
		}
		if err := e.SetOption(name, value); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (f playFlags) announce(cmd *cobra.Command, listener net.Listener) {
	own, shared := web.URLs(listener)
	fmt.Fprintln(cmd.OutOrStdout(), own)
	for _, url := range shared {
		cmd.PrintErrf("Anyone who can reach %s can play too.\n", url)
	}
	cmd.PrintErrln("The board is ready at that address. Ctrl-C stops it.")
	if f.noOpen {
		return
	}
	go func() {
		if err := web.OpenBrowser(own); err != nil {
			cmd.PrintErrf("kelso: could not open a browser (%v): open the address yourself.\n", err)
		}
	}()
}
