package main

import (
	"errors"
	"log/slog"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

const usualBackupEvery = time.Hour

// siteFlags are those that play and serve share.
type siteFlags struct {
	data, listen, publicURL string
	origins                 []string
	moveTime                time.Duration
	options                 optionFlag
}

func (f *siteFlags) register(cmd *cobra.Command, usualAddress string) {
	set := cmd.Flags()
	set.StringVar(&f.listen, "listen", "", "serve on `HOST:PORT` (default "+usualAddress+")")
	set.StringVar(&f.publicURL, "public-url", "", "the `URL` at which other people find the site, through a proxy or a tunnel")
	set.StringArrayVar(&f.origins, "allow-origin", nil, "let the pages of another site, at this `URL` or * for any, use POST /api/query; may be repeated")
	set.DurationVar(&f.moveTime, "time", time.Second, "the longest that the engine thinks about a move or a hint")
	f.options.declare(cmd, "Level", "MultiPV", "Ponder") // the page sets the first two
}

func (f siteFlags) config(cmd *cobra.Command, level slog.Level) (config web.Config, err error) {
	if config.Hostname, _, err = net.SplitHostPort(f.listen); err != nil && f.listen != "" {
		return config, cli.Usagef("--listen takes HOST:PORT, such as 127.0.0.1:8080, not %q", f.listen)
	}
	if f.publicURL != "" {
		if config.PublicURL, err = web.ParsePublicURL(f.publicURL); err != nil {
			return config, cli.Usagef("--public-url: %v", err)
		}
	}
	for _, text := range f.origins {
		origin, err := web.ParseOrigin(text)
		if err != nil {
			return config, cli.Usagef("--allow-origin: %v", err)
		}
		config.QueryOrigins = append(config.QueryOrigins, origin)
	}
	if f.moveTime <= 0 {
		return config, cli.Usagef("--time must be more than zero, not %v", f.moveTime)
	}
	options, err := f.options.parse(cmd)
	if err != nil {
		return config, err
	}
	if _, err := newSiteEngine(cmd, options); err != nil {
		return config, cli.Usagef("--option: %v", err)
	}
	config.Club.MoveTime, config.BackupEvery = f.moveTime, usualBackupEvery
	config.Club.NewEngine = func() (*engine.Engine, error) { return newSiteEngine(cmd, options) }
	config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
	return config, nil
}

func newSiteEngine(cmd *cobra.Command, options []analysis.Option) (*engine.Engine, error) {
	e := engine.New()
	e.OnWarning(func(err error) { cmd.PrintErrf("kelso: warning: %v\n", err) })
	for _, option := range options {
		if err := e.SetOption(option.Name, option.Value); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// serve runs the site until the command is stopped, and calls ready once it has its store and its port.
func (f siteFlags) serve(cmd *cobra.Command, config web.Config, ready func(net.Listener, *store.Store)) (err error) {
	var data *store.Store
	if f.data == "" {
		data, err = web.OpenOwnStore(config.Log)
	} else {
		data, err = store.Open(f.data, config.Log)
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	listener, err := web.Listen(f.listen)
	if err != nil {
		return err
	}
	web.TuneRuntime(config.Club)
	ready(listener, data)
	return web.Serve(cmd.Context(), listener, data, config)
}
