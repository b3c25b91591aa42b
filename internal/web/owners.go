package web

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// cookieLife is the longest that browsers allow. Each visit begins it anew.
const cookieLife = 400 * 24 * time.Hour

// Starter tells the person who started a server from its visitors, who may come
// from loopback too. Its links lead to the list that shows the whole store.
type Starter struct {
	key, singleKey string
	used           atomic.Bool
}

// NewStarter returns links that last until the server stops.
func NewStarter() *Starter { return &Starter{key: rand.Text(), singleKey: rand.Text()} }

// Link returns the link to a site, whose address ends with a slash.
func (s *Starter) Link(site string) string { return site + "start/" + s.key }

// SingleLink works only once, so it may stand in a command line, which other users can read.
func (s *Starter) SingleLink(site string) string { return site + "start/" + s.singleKey }

func (s *Starter) admits(key string) bool {
	is := func(other string) bool { return subtle.ConstantTimeCompare([]byte(key), []byte(other)) == 1 }
	return s != nil && (is(s.key) || is(s.singleKey) && !s.used.Swap(true))
}

// cookieFor returns the cookie, still without its secret, by which the sender of a request is known.
func (s *site) cookieFor(r *http.Request) *http.Cookie {
	cookie := &http.Cookie{Name: "kelso", Path: "/", MaxAge: int(cookieLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if s.PublicURL == nil || s.PublicURL.Scheme != "https" {
		return cookie
	}
	// A proxy may pass on a Host of its own.
	if r.Header.Get("X-Forwarded-For") != "" || strings.EqualFold((&url.URL{Host: r.Host}).Hostname(), s.PublicURL.Hostname()) {
		cookie.Name, cookie.Secure = "__Host-kelso", true // which no neighbouring site can set
	}
	return cookie
}

func (s *site) secretOf(r *http.Request) owner.Secret {
	for _, cookie := range r.CookiesNamed(s.cookieFor(r).Name) {
		if secret := owner.Secret(cookie.Value); secret.Valid() {
			return secret
		}
	}
	return ""
}

// identify gives a secret to whoever has none, and renews a browser's with each page.
func (s *site) identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cookie := s.cookieFor(r)
		switch cookie.Value = string(s.secretOf(r)); {
		case strings.HasPrefix(r.URL.Path, "/web/"), r.URL.Path == queryPath: // scripts, styles and queries are no one's
		case cookie.Value == "":
			cookie.Value = string(owner.NewSecret())
			r.AddCookie(cookie)
			http.SetCookie(w, cookie)
		case !strings.HasPrefix(r.URL.Path, "/api/"):
			http.SetCookie(w, cookie)
		}
		next.ServeHTTP(w, r)
	})
}

func (s *site) ownerOf(r *http.Request) (owner.ID, error) { return s.lists.OwnerOf(s.secretOf(r)) }

// entryOf returns who sent a request, and their entry for a game or a study.
func (s *site) entryOf(r *http.Request, kind owner.Kind, id string) (who owner.ID, entry owner.Entry, listed bool, err error) {
	if who, err = s.ownerOf(r); err == nil {
		entry, listed, err = s.lists.Find(who, kind, id)
	}
	return who, entry, listed, err
}

// playerOf returns the sender of a request, with their seats in a game.
func (s *site) playerOf(r *http.Request, game string) (club.Client, error) {
	client := s.clients.of(r)
	who, entry, _, err := s.entryOf(r, owner.Game, game)
	client.Owner, client.SeatKeys, client.Unseen = who, entry.Seats, r.URL.Query().Has("unseen")
	return client, err
}

func (s *site) seesAll(who owner.ID) bool { return who == owner.Starter && s.Starter != nil }

// welcomeStarter follows a [Starter]'s link.
func (s *site) welcomeStarter(w http.ResponseWriter, r *http.Request) error {
	who, err := s.ownerOf(r)
	if err != nil {
		return err
	}
	if s.Starter.admits(r.PathValue("key")) {
		if err := s.lists.Join(who, owner.Starter); err != nil {
			return err
		}
	} else if who != owner.Starter {
		http.Error(w, "This link is out of date. Use the private link that kelso play printed when it last started.", http.StatusForbidden)
		return nil
	}
	http.Redirect(w, r, "/", http.StatusSeeOther)
	return nil
}

type linkKey struct {
	Key owner.Secret `json:"key"`
}

func (s *site) makeLink(w http.ResponseWriter, r *http.Request) error {
	who, err := s.ownerOf(r)
	if err != nil {
		return err
	}
	key, err := s.lists.Link(s.secretOf(r), who)
	if err == nil {
		reply.JSON(w, http.StatusOK, struct {
			linkKey
			SeesAll bool `json:"sees_all,omitempty"`
		}{linkKey{key}, s.seesAll(who)})
	}
	return err
}

func (s *site) followLink(w http.ResponseWriter, r *http.Request) error {
	var link linkKey
	if err := reply.ReadJSON(w, r, maxJSONBytes, &link); err != nil {
		return err
	}
	from, fromErr := s.ownerOf(r)
	to, toErr := s.lists.LinkedBy(link.Key)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	if from == owner.Starter && to != from {
		return errors.New("this browser is that of whoever started Kelso: open its private link on the other device instead")
	}
	return done(w, s.lists.Join(from, to))
}

// done answers a request that has nothing to tell but its success.
func done(w http.ResponseWriter, err error) error {
	if err == nil {
		reply.JSON(w, http.StatusOK, struct{}{})
	}
	return err
}
