package study

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

const clubGames = `[Black "José Ñúñez"] [White "Ann"] [Event "Round 3"] 11-15 23-19 9-14 1-0
[Black "Bob"] [White "Cy"] 9-14 23-19 11-15 22-17 0-1
[Black "Dee"] [White "Eve"] 11-15 {Fine.} 23-19 15-20 {Lost words.} 22-17 1/2-1/2
[Event "No position"] [FEN "W:W1:B2"] *
`

func TestSearchingACollection(t *testing.T) {
	c := newClient(t)
	id := c.upload(clubGames).ID
	for search, want := range map[string][]int{"": {1, 2, 3, 4}, "jose nunez": {1}, "3": {3, 1}, "#2": {2}, "eve dee": {3}, "Dee vs. Eve": {3}, "Eve v Dee": {3}, "5": nil} {
		var got []int
		for _, game := range call[gameList](c, "GET /api/collections/"+id+"?search="+url.QueryEscape(search), "", nil).List {
			got = append(got, game.Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", search, got, want)
		}
	}
	long := c.upload(strings.Repeat("11-15 *\n", pageLength+2))
	if rest := call[gameList](c, fmt.Sprintf("GET /api/collections/%s?skip=%d", long.ID, len(long.List)), "", nil).List; len(rest) != 2 || rest[0].Number != pageLength+1 {
		t.Errorf("the second page is %v", rest)
	}
}

func TestAFaultyGameOpensUpToItsFault(t *testing.T) {
	c := newClient(t)
	list := c.upload(clubGames)
	if game := list.List[2]; game.Title != "Dee – Eve" || game.Unreadable || !strings.Contains(game.Fault, "15-20") {
		t.Errorf("listed as %+v", game)
	}
	v := call[view](c, "POST /api/studies", "", source{Collection: list.ID, Number: 3})
	if len(v.Moves) != 2 || !strings.Contains(v.PDN, "Fine.") || !strings.Contains(v.PDN, "15-20 (Lost words.) 22-17") {
		t.Errorf("opened as %s", v.PDN)
	}
	c.refused("POST /api/studies", "", source{Collection: list.ID, Number: 4}, 422, "game 4")
	c.refused("POST /api/studies", "", source{Collection: list.ID, Number: 5}, 422, "the file holds 4")
	c.refused("POST /api/collections", "", []byte(`[GameType "20"] 32-28 *`), 422, "another game")
	c.refused("POST /api/collections", "", []byte(" \n"), 422, "no game")
}

func TestExploringFindsAnyOrderOfMoves(t *testing.T) {
	c := newClient(t)
	fen := c.create("11-15 23-19 9-14").Moves[2].FEN
	got := call[struct {
		collection.Summary
		List []visit
	}](c, "GET /api/collections/"+c.upload(clubGames).ID+"/explore?fen="+fen, "", nil)
	want := []collection.Played{{Move: "22-17", Tally: collection.Tally{Games: 1, WhiteWins: 1}}}
	if got.Games != 2 || !slices.Equal(got.Moves, want) || len(got.List) != 2 || got.List[1].Ply != 3 || got.List[1].Move != "22-17" {
		t.Errorf("got %+v", got)
	}
}

func TestAnEncodingCanBeNamed(t *testing.T) {
	c := newClient(t)
	file := []byte("[Event \"\xc8\xe3\xf0\xe0\"] 11-15 *")
	c.upload(string(file))
	if got := call[gameList](c, "POST /api/collections?encoding=windows-1251", "", file).List[0].Title; got != "Игра" {
		t.Errorf("got %q", got)
	}
}

func TestAFullShelfTakesANewFileInPlaceOfPopularOnes(t *testing.T) {
	s := newShelf(2500)
	defer s.Close()
	for i := range 20 {
		id := fmt.Sprint(i)
		s.add(&gameFile{id: id, bytes: 1000})
		for range 50 {
			if _, err := s.find(id); err != nil {
				t.Fatal(err)
			}
			s.Wait()
		}
	}
	held := 0
	for i := range 20 {
		if _, err := s.find(fmt.Sprint(i)); err == nil {
			held++
		}
	}
	if held > 2 {
		t.Errorf("it holds %d files, with room for 2", held)
	}
}

func TestReadingAFileEndsWithItsClient(t *testing.T) {
	left, leave := context.WithCancel(t.Context())
	leave()
	if _, err := readGameFile(left, []byte(clubGames), textfile.Encoding{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func TestALongHeadingIsCutInTheListAlone(t *testing.T) {
	c, event := newClient(t), strings.Repeat("é", 5000)+" end"
	list := c.upload(`[Event "` + event + `"] 11-15 *`)
	found := call[gameList](c, "GET /api/collections/"+list.ID+"?search=end", "", nil).List
	if len(found) != 1 || found[0].Title != strings.Repeat("é", maxListedRunes) {
		t.Errorf("found %.300v", found)
	}
	if opened := call[view](c, "POST /api/studies", "", source{Collection: list.ID, Number: 1}); opened.Title != event {
		t.Errorf("opened as %.300s", opened.Title)
	}
}
