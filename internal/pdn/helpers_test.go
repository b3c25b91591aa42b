package pdn_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

func readAll(text string) (games []*pdn.Game, refusals []*pdn.Error) {
	for game, refusal := range pdn.NewReader(strings.NewReader(text), "test.pdn").All() {
		if refusal != nil {
			refusals = append(refusals, refusal)
		} else {
			games = append(games, game)
		}
	}
	return games, refusals
}

func readOne(t *testing.T, text string) *pdn.Game {
	t.Helper()
	games, refusals := readAll(text)
	if len(games) != 1 || len(refusals) != 0 {
		t.Fatalf("got %d games and errors %v, want one game from:\n%s", len(games), refusals, text)
	}
	return games[0]
}

// strictGame holds the tokens of PDN 3.0's grammar for writers, in their order.
var strictGame = regexp.MustCompile(`^((%.*\n)+\n)?(\[[A-Z]\w* "([^"\\\n]|\\["\\])*"\]\n)+` +
	`([ \n()]|\{[^}]*\}|\$\d+|(\d+\.(\.\.)? )?[1-9]\d?(-[1-9]\d?|(x[1-9]\d?)+)([!?]+|\([!?]+\))?)*\*\n\n$`)

// checkRewrite requires that a game is written strictly, and reads back as itself.
func checkRewrite(t *testing.T, game *pdn.Game) {
	t.Helper()
	text := game.String()
	if !strictGame.MatchString(text) {
		t.Fatalf("not strict PDN:\n%s", text)
	}
	again := readOne(t, text)
	if again.Start != game.Start || again.Result() != game.Result() || !slices.Equal(again.Replay().Moves(), game.Replay().Moves()) {
		t.Fatalf("another game comes back from:\n%s", text)
	}
	if again.String() != text || len(again.Warnings) > 0 && game.CheckResult() == nil {
		t.Fatalf("written as:\n%s\nand then, with warnings %v, as:\n%s", text, again.Warnings, again)
	}
}
