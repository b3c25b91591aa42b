package study

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

func TestARetryAcceptsAnyMoveThatHoldsAndRefutesTheRest(t *testing.T) {
	c := newClient(t)
	// By the tables 1-6 wins, 1-5 draws, and the others lose.
	const fen = "B:W30,32:B1,23"
	study := c.create(`[FEN "` + fen + `"] 23-26 30x23 *`)
	route := "POST /api/studies/" + study.ID + "/retry"
	c.refused(route, "", map[string]string{"moves": "1-6"}, 422, "marks no mistake")
	reviewed := call[reviewProgress](c, "POST /api/studies/"+study.ID+"/review", study.Token, nil).Study

	for move, want := range map[string]outcome{
		"1-6":   {holds, "Kelso prefers"},
		"1-5":   {failed, "1-5 fails. "},
		"23-27": {failed, "23-27 fails. "},
		"23-26": {failed, "the move of the game"},
	} {
		got := call[attemptView](c, route, "", map[string]string{"moves": move})
		isRefuted := len(got.Tree.Moves) > 1 && !strings.Contains(got.Text, "1-6")
		if got.State != want.state || !strings.Contains(got.Text, want.text) || isRefuted != (want.state == failed) {
			t.Errorf("%s: got %s %q and %d plies", move, got.State, got.Text, len(got.Tree.Moves))
		}
	}
	for moves, words := range map[string]string{"": "no mistake", "23-26 30x23": "no mistake", "1-6 30-25": "no mistake", "1-10": "illegal"} {
		c.refused(route, "", map[string]string{"moves": moves}, 422, words)
	}
	if c.saved(study.ID) != reviewed.PDN {
		t.Error("the study was changed")
	}

	// All of this king's moves draw, but for the one that gives it away.
	study = c.create(`[FEN "B:WK27:BK18"] 18-23 27x18 *`)
	call[reviewProgress](c, "POST /api/studies/"+study.ID+"/review", study.Token, nil)
	for _, move := range []string{"18-14", "18-15"} {
		if got := call[attemptView](c, "POST /api/studies/"+study.ID+"/retry", "", map[string]string{"moves": move}); got.State != holds {
			t.Errorf("%s: got %s %q", move, got.State, got.Text)
		}
	}
}

func TestATryWithNoSentenceIsToldItsChances(t *testing.T) {
	try := review.Move{Position: board.Start()}
	try.Refutation.Moves = board.Start().Play(board.Start().Moves()[0]).Moves()[:1]
	for want, chances := range map[string][2]engine.Chances{
		"Black's chance of winning falls from 99% to 20%.": {{Win: 0.998, Draw: 0.002}, {Win: 0.2, Draw: 0.8}},
		"Black's chance of losing rises from 0% to 60%.":   {{Draw: 1}, {Draw: 0.4, Loss: 0.6}},
	} {
		try.Best.Chances, try.Played.Chances = chances[0], chances[1]
		if got := whyItFails(try); !strings.HasPrefix(got, "White answers 2") || !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
