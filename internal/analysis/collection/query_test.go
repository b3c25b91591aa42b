package collection_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/collection"
)

const club = `[Event "Club night 1946"] [Black "Ñúñez, José"] [White "O'Neill"] [Result "1-0"]
11-15 23-19 9-14 *
[Event "Open, round 12"] [Site "Łódź"] [Date "1950.05.12"] [Red "Søren"] [White "Jose Nunez"] [Result "1/2-1/2"]
9-14 23-19 11-15 22-18 *
[Event "Open, round 2"] [Date "5/12/1950"] [Black "ONeill"] [White "Soren"]
9-13 (11-15 23-19 9-14) 21-17 5-9 *
[FEN "W:WK1,21:BK30,K31,5"] 0-2
`

func TestQueries(t *testing.T) {
	type query = collection.Query
	for _, c := range []struct {
		query query
		want  string // each game, and the ply of its match
	}{
		{query{}, "[{1 0} {2 0} {3 0} {4 0}]"},
		{query{Moves: "1. 11-15 23-19 2. 9-14"}, "[{1 3} {2 3}]"},
		{query{Moves: "11-15 23-19 9-14", InOrder: true}, "[{1 3}]"},
		{query{Ballot: "1"}, "[{3 3}]"},
		{query{Players: []string{"jose nunez"}}, "[{1 0} {2 0}]"},
		{query{Players: []string{"NUNEZ", "oneill"}}, "[{1 0}]"},
		{query{Players: []string{"jose oneill"}}, "[]"},
		{query{Black: "soren"}, "[{2 0}]"},
		{query{White: "søren"}, "[{3 0}]"},
		{query{Event: "round 2"}, "[{3 0}]"},
		{query{Tags: []string{"site=lodz"}}, "[{2 0}]"},
		{query{Tags: []string{"FEN"}}, "[{4 0}]"},
		{query{Date: "1950"}, "[{2 0} {3 0}]"},
		{query{Date: "1950-05"}, "[{2 0}]"},
		{query{Date: "..1949"}, "[{1 0}]"},
		{query{Date: "1946-1950"}, "[{1 0} {2 0} {3 0}]"},
		{query{Date: "1950.05.13.."}, "[]"},
		{query{Results: []string{"draw", "0-1"}}, "[{2 0} {4 0}]"},
		{query{Results: []string{"*"}}, "[{3 0}]"},
		{query{Players: []string{"nunez"}, Results: []string{"Win"}}, "[{1 0}]"},
		{query{Players: []string{"nunez"}, Results: []string{"loss"}}, "[]"},
		{query{Players: []string{"nunez"}, Results: []string{"loss", "draw"}}, "[{2 0}]"},
		{query{Players: []string{"oneill", "nunez"}, Results: []string{"lost"}}, "[{1 0}]"},
		{query{Players: []string{"oneill", "nunez"}, Results: []string{"won"}}, "[]"},
		{query{White: "oneill", Results: []string{"losses"}}, "[{1 0}]"},
		{query{Material: "3v2"}, "[{4 0}]"},
		{query{Material: "1k1m-2k1m"}, "[]"},
		{query{Material: "1k1m-2k1m", Reversed: true}, "[{4 0}]"},
		{query{Moves: "11-15 23-19 9-14", Results: []string{"black"}}, "[{1 3}]"},
	} {
		if got := fmt.Sprint(find(t, club, c.query, false)); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.query, got, c.want)
		}
	}
}

func TestAnOutcomeIsThatOfThePlayerMeant(t *testing.T) {
	const games = `[Black "Ann Lee"] [White "Joanna Lee"] 11-15 1-0
[Black "Ann Lee"] [White "Joanna Lee"] 11-15 0-1
`
	for want, query := range map[string]collection.Query{
		"[{1 0}]": {Players: []string{"ann"}, Results: []string{"win"}},
		"[{2 0}]": {Players: []string{"ann"}, Results: []string{"loss"}},
	} {
		if got := fmt.Sprint(find(t, games, query, false)); got != want {
			t.Errorf("%+v: got %s, want %s", query, got, want)
		}
	}
}

func TestFaultyQueries(t *testing.T) {
	for cause, query := range map[string]collection.Query{
		"invalid FEN":       {FEN: "B:W33:B1"},
		"illegal move":      {Moves: "11-15 11-15"},
		"accepted ballot":   {Ballot: "3"},
		"not both":          {Ballot: "1", FEN: "B:W32:B1"},
		"--in-order needs":  {InOrder: true},
		"--reversed needs":  {Reversed: true},
		`"13-1" is not mat`: {Material: "13-1"},
		`"3" is not mat`:    {Material: "3"},
		"no letter":         {Black: "?"},
		"year first":        {Date: "5/12/1950"},
		"is not a date":     {Date: "1950.13"},
		"run backwards":     {Date: "1950..1946"},
		"is not a result":   {Results: []string{"victory"}},
		"whose win":         {Results: []string{"won"}},
	} {
		if _, err := query.Filter(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want %q", query, err, cause)
		}
	}
}
