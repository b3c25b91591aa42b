// Package web serves the browser board: its embedded pages, and the routes
// through which they play in a [club.Club]. docs/reference/web.md describes them.
// Its folder holds all that a browser needs: games and seats, the lobby, studies,
// the store, every page and the JavaScript tooling.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/store"
	"github.com/kelso-checkers/kelso/internal/web/tables"
)

const (
	// maxConnections bounds the memory that clients can take. More wait to be accepted.
	maxConnections = 16_000
	// farewell is how long a stopping server waits for the answers under way.
	farewell = 2 * time.Second
)

// Config says how a site runs.
type Config struct {
	// Club is the games' settings, but for the store.
	Club club.Config
	// Hostname is a name to answer to, besides localhost and the address that a request arrived at.
	Hostname string
	// PublicURL is where people find the site, or nil.
	PublicURL *url.URL
	// Starter is nil unless one person runs the site for their own use.
	Starter *Starter
	// BuildTables, if not nil, lets the Starter build endgame tables from the page.
	BuildTables tables.Build
	// QueryOrigins are the other sites whose pages may POST /api/query, from [ParseOrigin].
	QueryOrigins []string
	// Proxies may name the client in X-Forwarded-For.
	Proxies []netip.Prefix
	// LimitScale multiplies the limits on each client. Zero sets none.
	LimitScale float64
	// MaxStore is the size in bytes at which the store takes nothing new. Zero sets none.
	MaxStore int64
	// BackupEvery is how often the store's backup is renewed. Zero makes none.
	BackupEvery time.Duration
	// Log gets each request at the debug level.
	Log *slog.Logger
}

// Serve answers requests until ctx ends, and then returns nil. It stops with an
// error if the store proves damaged. It closes the listener, but not the store.
func Serve(ctx context.Context, listener net.Listener, data *store.Store, config Config) error {
	defer listener.Close()
	s, err := openSite(data, config, shareURL(listener, config.PublicURL))
	if err != nil {
		return err
	}
	defer s.close()

	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:        s.handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx }, // so streams end with it
		ReadTimeout:    reply.Patience,
		WriteTimeout:   2 * reply.Patience, // answers that may take longer set their own
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       slog.NewLogLogger(config.Log.Handler(), slog.LevelError),
	}
	group.Go(func() error { return data.Maintain(ctx, config.BackupEvery) })
	group.Go(func() error {
		s.tables.Watch(ctx)
		return nil
	})
	group.Go(func() error {
		if err := server.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	<-ctx.Done()
	stop(server)
	return group.Wait()
}

// TuneRuntime fits the whole process to running a site.
func TuneRuntime(config club.Config) {
	// A search never yields, so requests would wait for its preemption unless they have threads of their own.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + config.SearchThreads() + limit.Turns)
	// The heap is mostly hash tables and connections' buffers, which last and cost
	// the collector little. By default it would let as much again pile up as garbage.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(35)
	}
}

func stop(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		server.Close()
	}
}
