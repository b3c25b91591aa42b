package web

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/limit"
)

// Files are read whole, so only a few large ones are taken at a time, from all clients together.
const (
	largeUpload = 256 << 10
	maxUploads  = 4
	uploadWait  = 10 * time.Second
)

// clients tells who a request is from, and holds each to its limits.
type clients struct {
	proxies  []netip.Prefix
	limits   *limit.Clients
	uploads  *semaphore.Weighted
	log      *slog.Logger
	stranger sync.Once
}

func newClients(config Config) *clients {
	return &clients{
		proxies: config.Proxies,
		limits:  limit.New(config.LimitScale),
		uploads: semaphore.NewWeighted(maxUploads),
		log:     config.Log,
	}
}

// of returns the sender of a request, as the club knows it.
func (c *clients) of(r *http.Request) club.Client {
	client := club.Client{Allowance: c.limits.Of(c.address(r))}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		client.Token = strings.TrimSpace(token)
	}
	return client
}

// address follows X-Forwarded-For back for as long as a trusted proxy vouches
// for it. Whatever stands before that is the client's own word.
func (c *clients) address(r *http.Request) netip.Addr {
	address, _ := parseAddress(r.RemoteAddr)
	hops := r.Header.Values("X-Forwarded-For")
	if len(hops) > 0 && len(c.proxies) == 0 && address.IsLoopback() {
		c.stranger.Do(func() {
			c.log.Warn("a proxy is not named in --trusted-proxy, so all its clients count as one", "proxy", address)
		})
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(hops, ","), ",")) {
		earlier, ok := parseAddress(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(c.proxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
			break
		}
		address = earlier
	}
	return address
}

// parseAddress takes an address with or without a port.
func parseAddress(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone(""), address.IsValid()
}

func (c *clients) admit(next http.Handler) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		done, err := c.limits.Of(c.address(r)).Admit(costOf(r))
		if err != nil {
			w.Header().Set("Retry-After", "2")
			return err
		}
		defer done()
		if isLargeUpload(r) {
			if err := c.awaitUpload(r); err != nil {
				return err
			}
			defer c.uploads.Release(1)
		}
		next.ServeHTTP(w, r)
		return nil
	}
}

func (c *clients) awaitUpload(r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), uploadWait)
	defer cancel()
	if c.uploads.Acquire(ctx, 1) != nil {
		return fmt.Errorf("%w: it is reading %d large files; try again soon", club.ErrBusy, maxUploads)
	}
	return nil
}

func costOf(r *http.Request) limit.Cost {
	switch r.URL.Path {
	case "/api/seek":
		return limit.Cost{Game: true, Stream: true}
	case "/api/games", "/api/studies", "/api/collections":
		return limit.Cost{Game: r.Method == http.MethodPost}
	}
	return limit.Cost{Game: strings.HasSuffix(r.URL.Path, "/rematch"), Stream: strings.HasSuffix(r.URL.Path, "/watch")}
}

// isLargeUpload passes over the routes of play, whose bodies are small whatever they claim.
func isLargeUpload(r *http.Request) bool {
	return (r.ContentLength < 0 || r.ContentLength > largeUpload) &&
		!strings.HasPrefix(r.URL.Path, "/api/games") && r.URL.Path != "/api/seek"
}
