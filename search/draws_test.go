package search

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

const (
	twoKingsAgainstOne = "B:WK32:BK1,K2"
	shuffle            = "1-5 32-28 5-1 28-32 "
)

func TestLosingSideTakesTheThirdRepetition(t *testing.T) {
	result := run(t, newSearcher(), Request{Game: testgames.Game(t, twoKingsAgainstOne, shuffle+"1-5 32-28 5-1"), Limits: Limits{Depth: 8}})
	if result.Best().String() != "28-32" || result.Score() != 0 || result.Proven != board.Unknown {
		t.Errorf("%v, %v, proven %v", result.Best(), result.Score(), result.Proven)
	}
}

func TestSecondOccurrenceInTheGameIsNoDraw(t *testing.T) {
	result := run(t, newSearcher(), Request{Game: testgames.Game(t, twoKingsAgainstOne, "1-5 32-28 5-1"), Limits: Limits{Depth: 8}})
	if result.Score() >= 0 {
		t.Errorf("%v, %v", result.Best(), result.Score())
	}
}

func TestFortyMoveRule(t *testing.T) {
	late := strings.Repeat(shuffle, 19)
	if score := run(t, newSearcher(), Request{Game: testgames.Game(t, twoKingsAgainstOne, late), Limits: Limits{Depth: 8}}).Score(); score != 0 {
		t.Errorf("four plies from the limit the score is %v", score)
	}
	// With a man to move, Black can restart the count.
	result := run(t, newSearcher(), Request{Game: testgames.Game(t, twoKingsAgainstOne+",3", late+"2-6 32-27"), Limits: Limits{Depth: 8}})
	if result.Best().From() != 3 || result.Score() < 100 {
		t.Errorf("%v, %v", result.Best(), result.Score())
	}
}

func TestWinOnTheLastPlyOutranksTheDraw(t *testing.T) {
	game := testgames.Game(t, "B:WK6,9,10,14,K32:BK5", strings.Repeat("5-1 32-28 1-5 28-32 ", 19)+"5-1 32-28 1-5")
	if result := run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 4}}); result.Best().String() != "6-1" || result.Score().String() != "mate 1" {
		t.Errorf("%v, %v", result.Best(), result.Score())
	}
}

func TestDrawsOfAnotherHistoryDoNotHideAWin(t *testing.T) {
	const cornered = "B:WK32:BK19,K23" // Black wins in a few moves
	late := testgames.Game(t, cornered, strings.Repeat("19-15 32-28 15-19 28-32 ", 19))
	repeated := testgames.Game(t, cornered, "19-24 32-28 24-19 28-32 19-24 32-28 24-19 28-32")
	for _, spoiled := range []*board.Game{late, repeated} {
		s := newSearcher()
		run(t, s, Request{Game: spoiled, Limits: Limits{Depth: 50, Nodes: 300000}})
		run(t, s, Request{Game: testgames.Game(t, cornered, ""), Limits: Limits{Depth: 30}, Report: func(r Result) {
			if r.Score() < 100 || r.Depth == 30 && r.Score() < mateBound {
				t.Errorf("after a search with %d quiet plies, depth %d scores %v", spoiled.QuietPlies(), r.Depth, r.Score())
			}
		}})
	}
}

func TestAWinThatNoLongerFitsIsNotReused(t *testing.T) {
	const cornered = "B:WK32:BK19,K23"
	s := newSearcher()
	run(t, s, Request{Game: testgames.Game(t, cornered, ""), Limits: Limits{Depth: 20}})
	late := testgames.Game(t, cornered, strings.Repeat("19-15 32-28 15-19 28-32 ", 19))
	if score := run(t, s, Request{Game: late, Limits: Limits{Depth: 20}}).Score(); score != 0 {
		t.Errorf("four plies from the limit the score is %v", score)
	}
}
