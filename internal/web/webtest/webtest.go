// Package webtest runs the real site for a test, on loopback and with small engines.
package webtest

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// Site is a running site. It stops when its test ends.
type Site struct {
	URL string // without a final slash

	t               *testing.T
	config          web.Config
	folder, address string
	stop            func()
}

// NewEngine makes an engine that needs little memory and no files.
func NewEngine() (*engine.Engine, error) {
	e := engine.New()
	return e, errors.Join(e.SetOption("Hash", "1"), e.SetOption("EndgamePath", ""))
}

// WithTables adjusts a site so that its engines look for endgame tables in a folder.
func WithTables(dir string) func(*web.Config) {
	return func(c *web.Config) {
		c.Club.NewEngine = func() (*engine.Engine, error) {
			e, err := NewEngine()
			return e, errors.Join(err, e.SetOption("EndgamePath", dir))
		}
	}
}

// NewSite starts a site, after any adjustments to its settings.
func NewSite(t *testing.T, adjust ...func(*web.Config)) *Site {
	t.Helper()
	s := &Site{t: t, folder: t.TempDir(), address: "127.0.0.1:0", config: web.Config{
		Club: club.Config{MoveTime: 30 * time.Millisecond, NewEngine: NewEngine},
		Log:  slog.New(slog.DiscardHandler),
	}}
	s.Start(adjust...)
	t.Cleanup(s.Stop)
	return s
}

// Folder returns where the site keeps its store.
func (s *Site) Folder() string { return s.folder }

// Start starts a stopped site again, with the same address and store, after any adjustments.
func (s *Site) Start(adjust ...func(*web.Config)) {
	s.t.Helper()
	for _, change := range adjust {
		change(&s.config)
	}
	data, err := store.Open(s.folder, s.config.Log)
	if err != nil {
		s.t.Fatal(err)
	}
	listener, err := web.Listen(s.address)
	if err != nil {
		s.t.Fatal(err)
	}
	url, _ := web.URLs(listener)
	s.URL, s.address = strings.TrimSuffix(url, "/"), listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- web.Serve(ctx, listener, data, s.config) }()
	s.stop = func() {
		cancel()
		if err := errors.Join(<-done, data.Close()); err != nil {
			s.t.Error(err)
		}
	}
}

// Stop stops the site, if it runs.
func (s *Site) Stop() {
	if s.stop != nil {
		s.stop()
		s.stop = nil
	}
}
