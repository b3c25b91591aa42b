package web

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// guard keeps other web sites out. The Origin check stops their requests. The
// Host check stops a site that points its own name at this machine, which the
// browser would take for the same origin.
func (s *site) guard(next http.Handler) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // a game's address may be its only key
		header.Set("Cache-Control", "no-store")
		if !s.ownHost(r) {
			return reply.Errorf(http.StatusForbidden,
				"the host %q is not this server: use the address that it printed, or name this one in --public-url", excerpt.Of(r.Host))
		}
		if !s.ownOrigin(r) && !s.allowQueryOrigin(w, r) {
			return reply.Errorf(http.StatusForbidden,
				"requests from another origin are refused: behind a proxy, name the site's address in --public-url; "+
					"--allow-origin opens POST /api/query to another site")
		}
		next.ServeHTTP(w, r)
		return nil
	}
}

// ownHost ignores the port, which a tunnel may change.
func (s *site) ownHost(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if strings.EqualFold(name, "localhost") || s.Hostname != "" && strings.EqualFold(name, s.Hostname) {
		return true
	}
	if s.PublicURL != nil && strings.EqualFold(name, s.PublicURL.Hostname()) {
		return true
	}
	ip := net.ParseIP(name)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || ok && ip.Equal(local.IP)
}

func (s *site) ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return strings.EqualFold(origin, "http://"+r.Host) || s.PublicURL != nil && strings.EqualFold(origin, s.PublicURL.String())
	}
	// Images and links send no Origin. Another site may link to the page, but not to the API.
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "cross-site" && site != "same-site" || !strings.HasPrefix(r.URL.Path, "/api/")
}
