package web_test

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/club"
)

func TestRefusalsChangeNothing(t *testing.T) {
	s := newSite(t)
	game := s.create(`{"opponent": "human", "fen": "B:W14,15,22,23:B10,1"}`)
	before := s.want(200, "", "GET "+game, "")
	for _, c := range []struct {
		action, body string
		status       int
		text         string
	}{
		{"move", `{"version": 1, "move": "1-5"}`, 422, "must capture"},
		{"move", `{"version": 1, "move": "10x26"}`, 422, "10x17x26 or 10x19x26"},
		{"move", `{"version": 1, "move": "10x17"}`, 422, "unfinished capture"},
		{"move", `{"version": 1}`, 422, "is not a move"},
		{"move", `{"version": 0, "move": "10x17x26"}`, 409, "has changed"},
		{"move", `{"move": "10x17x26"}`, 400, "version is missing"},
		{"move", `{"version": "1", "move": "10x17x26"}`, 400, "version cannot be the string"},
		{"move", `{"version": 1, "mvoe": "10x17x26"}`, 400, "mvoe"},
		{"move", `{"version": 1, "move": "10x17x26"} x`, 400, "one JSON object"},
		{"move", `{"version": 1, "move": "10x17x26"}` + strings.Repeat(" ", 4<<10), 413, "4 KiB"},
		{"resign", ``, 400, "one JSON object"},
		{"resign", `null`, 400, "one JSON object"},
		{"resign", `{"version": 2}`, 409, "has changed"},
		{"draw", `{"version": 2}`, 409, "has changed"},
		{"take-back", `{"version": 1}`, 422, "no move to take back"},
	} {
		s.want(c.status, c.text, "POST "+game+"/"+c.action, c.body)
	}
	s.want(405, "", "GET "+game+"/resign", "")
	s.want(422, "from 0 to 0", "GET "+game+"/analysis?ply=1", "")
	s.want(400, "whole number", "GET "+game+"/analysis?ply=x", "")
	s.want(404, "no such game", "GET /api/games/guess", "")
	if after := s.want(200, "", "GET "+game, ""); after != before {
		t.Errorf("the game changed from %s to %s", before, after)
	}
}

func TestForeignHostAndOriginAreRefused(t *testing.T) {
	s := newSite(t)
	game := s.create(`{}`)
	for _, host := range []string{"other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1:80"} {
		s.want(403, "not this server", "GET /", "", "Host", host)
		s.want(403, "not this server", "POST "+game+"/resign", `{"version": 1}`, "Host", host, "Origin", "http://"+host)
	}
	for _, origin := range []string{"http://other.test", "null", "http://127.0.0.1:1", s.URL + ".other.test"} {
		s.want(403, "another origin", "POST "+game+"/resign", `{"version": 1}`, "Origin", origin)
		s.want(403, "another origin", "GET "+game, "", "Origin", origin)
	}
	s.want(403, "another origin", "GET "+game+"/analysis", "", "Sec-Fetch-Site", "cross-site")
	s.want(200, "<title>Kelso", "GET /", "", "Sec-Fetch-Site", "cross-site")
	for _, host := range []string{"localhost:9", "[::1]:9", "127.0.0.1", "BOARD.test:9"} {
		s.want(200, `"version":1,`, "GET "+game, "", "Host", host, "Origin", "http://"+host)
	}
}

func TestWatchTellsOfTheEnginesReply(t *testing.T) {
	s := newSite(t)
	game := s.create(`{"level": 1}`)
	lines := json.NewDecoder(s.send(t.Context(), "GET "+game+"/watch", "").Body)
	s.want(200, `"move":"11-15"`, "POST "+game+"/move", `{"version": 1, "move": "11-15"}`)
	var view club.View
	for view.Version < 3 {
		s.must(lines.Decode(&view))
	}
	if len(view.Positions) != 3 || view.Turn != "black" || len(view.Routes) == 0 {
		t.Errorf("view %+v", view)
	}
}

func TestGamesAndStudiesAreAnalysedAlike(t *testing.T) {
	s := newSite(t)
	game := s.create(`{"opponent": "human", "fen": "W:WK32:BK23", "moves": "32-27 23x32"}`)
	study := "/api/studies/" + s.view(201, "POST /api/studies", `{"game": "`+strings.TrimPrefix(game, "/api/games/")+`"}`).ID
	for _, route := range []string{game + "/analysis?ply=", study + "/analysis?at="} {
		s.want(200, `{"fen":"B:WK27:BK23","bestmove":"23x32","score":{"mate":1},"result":"win","chances":{"win":1,`, "GET "+route+"1", "")
		s.want(200, `"lines":[],"verdict":"Black wins"}`, "GET "+route+"2", "")
	}
}

func TestLeavingStopsAnalysis(t *testing.T) {
	s := newSite(t, longAnalysis)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	line, err := bufio.NewReader(s.send(ctx, "GET "+s.create(`{}`)+"/analysis", "").Body).ReadString('\n')
	s.must(err)
	if got := strings.Count(line, `"pv"`); got != 3 {
		t.Errorf("%d lines in %s", got, line)
	}
	leave()
	s.awaitEndOfAnalysis()
}

func TestStoppingEndsStreamsAndKeepsGames(t *testing.T) {
	s := newSite(t)
	game := s.create(`{"opponent": "human"}`)
	before := s.want(200, "", "POST "+game+"/move", `{"version": 1, "move": "11 - 15"}`)
	watch := s.send(t.Context(), "GET "+game+"/watch", "")
	s.Stop()
	_, err := io.Copy(io.Discard, watch.Body)
	s.must(err)
	s.Start()
	s.want(200, before, "GET "+game, "")
}
