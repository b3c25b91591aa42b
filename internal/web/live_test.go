package web_test

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web"
)

func ownUse(c *web.Config) { c.Starter = web.NewStarter() }

func TestAnalysisOfAllMovesGivesEachItsChances(t *testing.T) {
	s := newSite(t)
	// Only 27-23 wins.
	game := s.create(`{"opponent": "human", "fen": "W:W27,31,K1:B5,17,19"}`)
	updates := strings.Split(strings.TrimSpace(s.want(200, "", "GET "+game+"/analysis?all", "")), "\n")
	var last struct {
		Lines []struct {
			Move    string
			Chances engine.Chances
		}
	}
	s.must(json.Unmarshal([]byte(updates[len(updates)-1]), &last))
	if len(last.Lines) != 4 || last.Lines[0].Chances.Win != 1 || last.Lines[3].Chances.Win > 0.5 {
		t.Errorf("got %+v", last.Lines)
	}
}

func TestOnlyPlaySearchesWithoutEnd(t *testing.T) {
	s := newSite(t)
	s.want(403, "only for kelso play", "GET "+s.create(`{}`)+"/analysis?endless", "")
	if site := s.want(200, "", "GET /api/site", ""); strings.Contains(site, "endless") {
		t.Errorf("the site offers it: %s", site)
	}
}

func TestASearchWithoutEndLeavesRoomForGamesAndStopsWithItsPage(t *testing.T) {
	const moveTime = time.Millisecond // so any other analysis ends before its first report
	s := newSite(t, ownUse, func(c *web.Config) { c.Club.MoveTime = moveTime })
	s.want(200, `"endless":true`, "GET /api/site", "")
	endless := "GET " + s.create(`{"opponent": "human"}`) + "/analysis?endless"
	first := bufio.NewReader(s.send(t.Context(), endless, "").Body)
	_, err := first.ReadString('\n')
	s.must(err)

	game := s.create(`{"level": 8, "moves": "11-15 23-19 8-11 22-17"}`)
	s.want(200, `"move"`, "POST "+game+"/hint", `{"version": 1}`)
	s.want(200, "", "POST "+game+"/move", `{"version": 1, "move": "4-8"}`)
	s.await("Orion's move", func() bool { return s.view(200, "GET "+game, "").Version == 3 })

	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	s.send(ctx, endless, "")
	rest, err := io.ReadAll(first)
	if s.must(err); !strings.Contains(string(rest), "another window has begun") {
		t.Errorf("the first search ended with %.300s", rest)
	}
	leave()
	s.await("both searches to end", func() bool { return strings.Count(s.log.String(), "/analysis") == 2 })
}
