package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/club"
)

func bearer(token string) []string { return []string{"Authorization", "Bearer " + token} }

// startFriends returns the address of a game between people, and its seats' tokens.
func (s site) startFriends() (game, black, white string) {
	s.Helper()
	made := s.view(201, "POST /api/games", `{"opponent": "friend"}`)
	game = "/api/games/" + made.ID
	s.want(200, "<title>", "GET /games/"+made.ID, "") // a preview of the link
	s.want(200, `"waiting":true`, "GET "+game, "")
	white = s.view(200, "POST "+game+"/join", `{}`).Token
	s.want(409, "taken", "POST "+game+"/join", `{}`)
	return game, made.Token, white
}

func TestOnlyASeatsTokenChangesAGameBetweenPeople(t *testing.T) {
	s := newSite(t)
	game, black, white := s.startFriends()
	_, foreign, _ := s.startFriends()
	version := 2
	act := func(token, action, move string) {
		body := fmt.Sprintf(`{"version": %d, "move": %q}`, version, move)
		version = s.view(200, "POST "+game+"/"+action, body, bearer(token)...).Version
	}
	tryEverything := func() {
		body := fmt.Sprintf(`{"version": %d, "move": "11-15"}`, version)
		for _, action := range strings.Fields("move take-back resign draw rematch decline abort claim") {
			route := "POST " + game + "/" + action
			s.want(401, "only the players", route, body)
			s.want(401, "only the players", route+"?token="+black, body, "Authorization", "Bearer ")
			s.want(403, "not for a seat", route, body, bearer(foreign)...)
			s.want(403, "not for a seat", route, body, bearer(black[1:])...)
		}
		for _, headers := range [][]string{nil, bearer(black), bearer(white)} {
			text := s.want(200, fmt.Sprintf(`"version":%d,`, version), "GET "+game, "", headers...) + s.want(200, "", "GET "+game+"/pdn", "")
			if strings.Contains(text, black) || strings.Contains(text, white) {
				t.Errorf("a token is shown in %s", text)
			}
		}
	}
	tryEverything()
	act(black, "move", "11-15")
	act(black, "take-back", "")
	tryEverything()
	act(white, "resign", "")
	act(white, "rematch", "")
	tryEverything()

	s.Stop()
	if log := s.log.String(); strings.Contains(log, black) || strings.Contains(log, path.Base(game)) || !strings.Contains(log, "{id}/move") {
		t.Errorf("the log reads:\n%s", log)
	}
}

func TestALiveGameBetweenPeopleGetsNoHelp(t *testing.T) {
	s := newSite(t)
	game, black, _ := s.startFriends()
	study := `{"game": "` + path.Base(game) + `"}`
	s.want(200, "", "POST "+game+"/move", `{"version": 2, "move": "11-15"}`, bearer(black)...)
	for _, headers := range [][]string{nil, bearer(black)} {
		s.want(403, "no help", "POST "+game+"/hint", `{"version": 3}`, headers...)
		s.want(403, "no help", "POST /api/studies", study, headers...)
		for _, route := range []string{"analysis", "analysis?ply=0"} {
			s.want(403, "no help", "GET "+game+"/"+route, "", headers...)
		}
	}
	s.want(200, "", "POST "+game+"/resign", `{"version": 3}`, bearer(black)...)
	s.want(201, "11-15", "POST /api/studies", study)
}

// seek returns a channel that gets the answer, unless ctx ends first.
func (s site) seek(ctx context.Context, body string) <-chan club.View {
	answer := make(chan club.View, 1)
	request, err := http.NewRequestWithContext(ctx, "POST", s.URL+"/api/seek", strings.NewReader(body))
	s.must(err)
	go func() {
		defer close(answer)
		if response, err := http.DefaultClient.Do(request); err == nil {
			defer response.Body.Close()
			var view club.View
			_ = json.NewDecoder(response.Body).Decode(&view) // an empty view fails the test
			answer <- view
		}
	}()
	return answer
}

func TestClosingASeekWithdrawsIt(t *testing.T) {
	s := newSite(t)
	const clock = `{"clock_ms":60000,"increment_ms":1000}`
	ctx, leave := context.WithCancel(t.Context())
	s.seek(ctx, clock)
	s.awaitSought("[" + clock + "]")
	leave()
	s.awaitSought("[]")

	first, second := s.seek(t.Context(), clock), s.seek(t.Context(), clock)
	one, other := <-first, <-second
	if one.ID != other.ID || one.Token == other.Token {
		t.Errorf("paired as %+v and %+v", one, other)
	}
	s.want(200, `"id":"`+one.ID, "GET /api/games?ids=unknown,"+one.ID, "")
	s.want(422, "clock_ms must be", "POST /api/seek", `{"clock_ms": -1}`)
}

func TestBehindAProxy(t *testing.T) {
	s := newSite(t, func(c *web.Config) {
		c.PublicURL, _ = web.ParsePublicURL("https://Club.test:443/")
		c.Proxies, c.LimitScale = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}, 0.003 // two games, one stream and two open requests
	})
	from := func(hops string) []string {
		return []string{"Host", "club.test", "Origin", "https://club.test", "X-Forwarded-For", hops}
	}
	game := "/api/games/" + s.view(201, "POST /api/games", `{}`, from("192.0.2.1")...).ID
	s.want(201, "", "POST /api/games", `{}`, from("192.0.2.1")...)
	s.want(429, "new games", "POST /api/games", `{}`, from("192.0.2.99, 192.0.2.1")...)
	s.want(201, "", "POST /api/games", `{}`, from("192.0.2.2")...)

	s.send(t.Context(), "GET "+game+"/watch", "", from("192.0.2.1")...)
	s.want(429, "open streams", "GET "+game+"/watch", "", from("192.0.2.1")...)
	s.want(200, "", "POST "+game+"/move", `{"version": 1, "move": "11-15"}`, from("192.0.2.1")...)
	s.want(403, "another origin", "GET "+game, "", "Host", "club.test", "Origin", "https://other.test")
	s.want(200, "ok", "GET /healthz", "", "Host", "monitor.test")
}

func TestAnUntrustedClientCannotNameItself(t *testing.T) {
	s := newSite(t, func(c *web.Config) { c.LimitScale = 0.001 }) // one game
	s.want(201, "", "POST /api/games", `{}`, "X-Forwarded-For", "192.0.2.1")
	s.want(429, "new games", "POST /api/games", `{}`, "X-Forwarded-For", "192.0.2.2")
}
