package web

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// guard keeps other web sites out. The Origin check stops their requests. The
// Host check stops a site that points its own name at this machine, which the
// browser would take for the same origin.
func guard(next http.Handler, hostname string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // a game's address is its only key
		header.Set("Cache-Control", "no-store")
		switch {
		case !ownHost(r, hostname):
			refuse(w, http.StatusForbidden, fmt.Errorf(
				"the host %q is not this server: use the address that kelso play printed", excerpt.Of(r.Host)))
		case !ownOrigin(r):
			refuse(w, http.StatusForbidden, fmt.Errorf("requests from another origin than http://%s are refused", r.Host))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// ownHost ignores the port, which a tunnel may change.
func ownHost(r *http.Request, hostname string) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if strings.EqualFold(name, "localhost") || hostname != "" && strings.EqualFold(name, hostname) {
		return true
	}
	ip := net.ParseIP(name)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || ok && ip.Equal(local.IP)
}

func ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return strings.EqualFold(origin, "http://"+r.Host)
	}
	// Images and links send no Origin. Another site may link to the page, but not to the API.
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "cross-site" && site != "same-site" || !strings.HasPrefix(r.URL.Path, "/api/")
}
