package web

import (
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/time/rate"
)

// logged logs each request by its route. It logs no address of a game, since
// that can be the game's key, and no header or body, which may hold a token.
func (s *site) logged(next http.Handler) http.Handler {
	warnings := rate.NewLimiter(rate.Every(time.Second), 10) // a flood must not fill the disk
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, began := &statusWriter{w, http.StatusOK}, time.Now()
		next.ServeHTTP(answer, r)
		level := slog.LevelDebug
		trouble := answer.status >= http.StatusInternalServerError || answer.status == http.StatusTooManyRequests
		if trouble && r.Context().Err() == nil && warnings.Allow() {
			level = slog.LevelWarn
		}
		if s.Log.Enabled(r.Context(), level) {
			s.Log.Log(r.Context(), level, "request", "route", r.Pattern, "status", answer.status,
				"client", s.clients.address(r), "took", time.Since(began).Round(time.Millisecond))
		}
	})
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap serves [http.ResponseController].
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
