package web

import (
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// What play is taken to add to the store, in bytes: a new record, besides what its request brings, and a move.
const recordBytes, moveBytes = 1 << 10, 16

// clients tells who a request is from, and holds each to its limits.
type clients struct {
	proxies  []netip.Prefix
	limits   *limit.Clients
	data     *store.Store
	maxStore int64
	log      *slog.Logger
	stranger sync.Once
}

func newClients(data *store.Store, config Config) *clients {
	return &clients{
		proxies:  config.Proxies,
		limits:   limit.New(config.LimitScale),
		data:     data,
		maxStore: config.MaxStore,
		log:      config.Log,
	}
}

// of returns the sender of a request, as the club knows it.
func (c *clients) of(r *http.Request) club.Client {
	var client club.Client
	if allowance := c.limits.Of(c.address(r)); allowance != nil {
		client.Allowance = allowance
	}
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
	charged := route(func(w http.ResponseWriter, r *http.Request) error {
		if err := c.chargeForPlay(r); err != nil {
			return err
		}
		next.ServeHTTP(w, r)
		return nil
	})
	return func(w http.ResponseWriter, r *http.Request) error {
		err := c.limits.Serve(c.limits.Of(c.address(r)), costOf(r), charged, w, r)
		if err != nil {
			w.Header().Set("Retry-After", "2")
		}
		return err
	}
}

// costOf takes every route for slow, but those of the pages and of play.
func costOf(r *http.Request) limit.Cost {
	path, posts := r.URL.Path, r.Method == http.MethodPost
	switch {
	case path == "/api/seek":
		return limit.Cost{Game: true, Stream: true}
	case path == "/api/games":
		return limit.Cost{Game: posts, Slow: !posts}
	case strings.HasPrefix(path, "/api/games/"):
		return limit.Cost{Game: strings.HasSuffix(path, "/rematch"), Stream: strings.HasSuffix(path, "/watch")}
	case path == "/api/studies" || path == "/api/collections":
		return limit.Cost{Game: posts, Slow: true}
	}
	return limit.Cost{Slow: strings.HasPrefix(path, "/api/") && path != "/api/site"}
}

// chargeForPlay counts what games add to the store. A game that is under way is never refused for it.
func (c *clients) chargeForPlay(r *http.Request) error {
	switch path := r.URL.Path; {
	case r.Method != http.MethodPost:
	case path == "/api/games" || path == "/api/seek" || strings.HasSuffix(path, "/rematch") || strings.HasPrefix(path, "/api/mine/"):
		sent := int(min(uint64(r.ContentLength), maxJSONBytes)) // an unknown length counts as the longest
		return c.reserve(r, recordBytes+2*sent, c.maxStore)     // an opening is kept as the setup and as the moves
	case strings.HasSuffix(path, "/move"):
		c.limits.Of(c.address(r)).Owe(moveBytes)
	}
	return nil
}

// studyLimits is the site's [study.Limits].
type studyLimits struct{ *clients }

// Store keeps the last quarter of the store for games.
func (c studyLimits) Store(r *http.Request, bytes int) error {
	return c.reserve(r, bytes, c.maxStore/4*3)
}

func (c studyLimits) Load(r *http.Request, bytes int) error {
	return c.limits.Of(c.address(r)).Load(bytes)
}

// reserve lets a request add so many bytes to the store, if that stays within room and the client's share.
func (c *clients) reserve(r *http.Request, bytes int, room int64) error {
	if c.maxStore > 0 && c.data.Size()+int64(bytes) > room {
		return reply.Errorf(http.StatusInsufficientStorage,
			"the server's store has reached its limit for this, %s: its host can raise --max-store", humanize.IBytes(uint64(room)))
	}
	return c.limits.Of(c.address(r)).Store(bytes)
}
