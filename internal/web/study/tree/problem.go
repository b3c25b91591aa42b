package tree

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// openingPieces is the fewest pieces that a balloted opening leaves on the board.
const openingPieces = 20

// Problem is a set position with a stated result.
type Problem struct {
	Task   string      // such as "White to play and win"
	Solver board.Color // who has to reach the result; not always the side to move
	Goal   board.Value // the solver's: a win or a draw
}

// ProblemOf tells a problem from a game, which begins with an opening, has two
// players, or says how it was ended.
func ProblemOf(game *pdn.Game) (p Problem, ok bool) {
	mover, stated := game.Start.Turn(), problem.Stated(game)
	wasPlayed := PlayerName(game, board.Black) != "" && PlayerName(game, board.White) != "" || game.Tag("Termination") != ""
	isOpening := game.Start.Count() >= openingPieces && len(game.Main.Plies) > 0 || game.Start == board.Start()
	if stated == board.Unknown || wasPlayed || isOpening || !game.Start.HasMove() {
		return Problem{}, false
	}
	if stated == board.Loss {
		return Problem{mover.String() + " to play, and " + mover.Other().String() + " to win", mover.Other(), board.Win}, true
	}
	return Problem{mover.String() + " to play and " + stated.String(), mover, stated}, true
}
