package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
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

func from(client int) []string { return []string{"X-Forwarded-For", fmt.Sprint("192.0.2.", client)} }

// studyOf returns a request for a study with a comment of so many KiB.
func studyOf(kiB int) string { return `{"pdn": "11-15 {` + strings.Repeat("<", kiB<<10) + `} *"}` }

func (s site) newStudy(body string, headers ...string) (path, token string) {
	s.Helper()
	var made struct{ ID, Token string }
	s.must(json.Unmarshal([]byte(s.want(http.StatusCreated, "", "POST /api/studies", body, headers...)), &made))
	return "/api/studies/" + made.ID, made.Token
}

func TestAClassBehindOneAddressTriesAProblemAtOnce(t *testing.T) {
	s := newSite(t, withLimits(1), func(c *web.Config) { c.Club.MoveTime = 10 * time.Millisecond })
	problem, _ := s.newStudy(`{"pdn": "[Event \"White to play and win\"] [FEN \"W:W19,21,23,27,30,31:B1,3,5,7,12,14\"] [Result \"0-1\"] *"}`)
	game := s.create(`{"opponent": "human"}`)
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

func TestStoredBytesAreLimitedForEachClient(t *testing.T) {
	s := newSite(t, withLimits(1.0/32)) // 1 MiB
	study, token := s.newStudy(studyOf(600), from(1)...)
	if answer := s.want(200, "", "GET "+study, "", from(2)...); len(answer) > 2*601<<10 {
		t.Errorf("a comment of 600 KiB, in the tree and in the text, takes %d bytes", len(answer))
	}
	s.want(429, "stored games and studies, 1 MiB", "POST /api/studies", studyOf(600), from(1)...)
	s.newStudy(studyOf(600), from(2)...)
	// Only growth counts.
	s.want(200, "", "POST "+study+"/edit", `{"version": 1, "action": "mark", "at": "1", "text": "!"}`, append(from(1), bearer(token)...)...)
}

func TestAFullStoreRefusesStudiesFirstAndMovesNever(t *testing.T) {
	s := newSite(t, func(c *web.Config) { c.MaxStore = 1 << 20 })
	game := s.create(`{"opponent": "human"}`)
	s.newStudy(studyOf(600))
	s.want(507, "768 KiB", "POST /api/studies", studyOf(200))
	s.create(`{}`)

	s.Stop()
	s.Start(func(c *web.Config) { c.MaxStore = 512 << 10 })
	s.want(507, "--max-store", "POST /api/games", `{}`)
	s.want(200, "", "POST "+game+"/move", `{"version": 1, "move": "11-15"}`)
}

func TestFilesThatAreNewToTheServerAreLimitedForEachClient(t *testing.T) {
	s := newSite(t, withLimits(1.0/256)) // 1 MiB, and three files
	file := "11-15 {" + strings.Repeat("x", 600<<10) + "} *"
	s.want(201, "", "POST /api/collections", file, from(1)...)
	s.want(201, "", "POST /api/collections", file, from(1)...)
	s.want(429, "files of games, 1 MiB", "POST /api/collections", file+"\n", from(1)...)
	s.want(201, "", "POST /api/collections", file+"\n", from(2)...)
}
