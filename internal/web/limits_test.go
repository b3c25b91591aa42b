package web_test

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/web"
)

// withLimits lets a test speak for several addresses, by [from].
func withLimits(scale float64) func(*web.Config) {
	return func(c *web.Config) {
		c.LimitScale, c.Proxies = scale, []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	}
}

func (s site) newStudy(body string, headers ...string) (path, token string) {
	s.Helper()
	var made struct{ ID, Token string }
	s.must(json.Unmarshal([]byte(s.want(http.StatusCreated, "", "POST /api/studies", body, headers...)), &made))
	return "/api/studies/" + made.ID, made.Token
}

func TestAClassBehindOneAddressTriesAProblemAtOnce(t *testing.T) {
	s := newSite(t, withLimits(1), func(c *web.Config) { c.Club.MoveTime = 10 * time.Millisecond })
	problem, _ := s.newStudy(`{"pdn": "[Event \"White to play and win\"] [FEN \"W:W19,21,23,27,30,31:B1,3,5,7,12,14\"] [Result \"0-1\"] *"}`)
	game := s.create("POST /api/games", `{"opponent": "human"}`)
	var class sync.WaitGroup
	for range 30 {
		class.Go(func() {
			s.want(200, "", "GET "+problem, "")
			s.want(200, `"state"`, "POST "+problem+"/attempt", `{"moves": "27-24"}`)
			s.want(200, `"move"`, "POST "+game+"/hint", `{"version": 1}`)
		})
	}
	class.Wait()
}
