package board_test

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

const shuffle = "1-5 32-28 5-1 28-32 "

func TestThirdOccurrenceDrawsAndBlocksNothing(t *testing.T) {
	game := testgames.Game(t, "B:WK32:BK1,12", shuffle+shuffle)
	if game.Status() != board.Repetition {
		t.Errorf("status is %v", game.Status())
	}
	earlier := game.Clone()
	if !earlier.Undo() || earlier.Status() != board.InPlay {
		t.Errorf("one ply earlier the status is %v", earlier.Status())
	}
	if err := game.PlayText("12-16"); err != nil || game.Status() != board.InPlay || game.QuietPlies() != 0 {
		t.Errorf("after a man's move: %v, %v, %d quiet plies", err, game.Status(), game.QuietPlies())
	}
}

func TestFortyMoves(t *testing.T) {
	// The detour makes sure that the last positions are new.
	game := testgames.Game(t, "B:WK32:BK1", strings.Repeat(shuffle, 19)+"1-6 32-27 6-2")
	if game.QuietPlies() != 79 || game.Status() != board.InPlay {
		t.Errorf("after %d quiet plies: %v", game.QuietPlies(), game.Status())
	}
	if err := game.PlayText("27-31"); err != nil || game.Status() != board.FortyMoves {
		t.Errorf("after 80: %v, %v", err, game.Status())
	}
}

func TestLossOutranksFortyMoves(t *testing.T) {
	// Black's king shuttles between 1 and 5, until White's last step shuts it in on 5.
	game := testgames.Game(t, "B:WK6,9,10,14,K32:BK5", strings.Repeat("5-1 32-28 1-5 28-32 ", 19)+"5-1 32-28 1-5 6-1")
	if game.QuietPlies() != board.QuietLimit || game.Status() != board.NoMoves {
		t.Errorf("after %d quiet plies: %v", game.QuietPlies(), game.Status())
	}
}

func TestGameRefusesWhatItCannotHold(t *testing.T) {
	game := testgames.Game(t, "B:WK32:BK1", strings.Repeat(shuffle, board.MaxPlies/4))
	if err := game.PlayText("1-5"); err == nil || !strings.Contains(err.Error(), "20000 plies") {
		t.Errorf("error is %v", err)
	}
	fresh := board.NewGame(board.Start())
	if fresh.Play(game.Moves()[0]) == nil || fresh.Play(board.Move{}) == nil || fresh.Plies() != 0 || fresh.Undo() {
		t.Error("an illegal move was played")
	}
}
