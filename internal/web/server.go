// Package web serves the browser board: one embedded page, and the routes
// through which it plays in a [club.Club]. docs/play.md describes the routes.
package web

import (
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/widgets"
)

//go:embed assets
var assets embed.FS

// Handler returns the page and its routes. It answers to localhost, to the
// address that a request arrived at, and to hostname unless that is empty.
func Handler(club *club.Club, hostname string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /games/{id}", servePage)
	mux.Handle("GET /web/", Assets())
	mux.Handle("GET /widgets/", Assets())
	api{club}.register(mux)
	return guard(mux, hostname)
}

// Assets serves the scripts and styles that every page shares.
func Assets() http.Handler {
	mux := http.NewServeMux()
	// The addresses mirror the repository, so that one import path suits both the browser and the type checker.
	mux.Handle("GET /web/assets/{file}", http.StripPrefix("/web", http.FileServerFS(assets)))
	for _, prefix := range []string{"/web/widgets", "/widgets"} {
		mux.Handle("GET "+prefix+"/assets/{file}", http.StripPrefix(prefix, http.FileServerFS(widgets.Files())))
	}
	return mux
}

func servePage(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, assets, "assets/index.html")
}

// Serve answers requests until ctx ends, and then returns nil.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: patience,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
