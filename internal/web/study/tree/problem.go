package tree

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// openingPieces is the fewest pieces that a balloted opening leaves on the board.
const openingPieces = 20

// ProblemOf returns a record's task, if it is a problem and no game.
func ProblemOf(game *pdn.Game) (task problem.Statement, ok bool) {
	task = problem.StatementOf(game)
	switch {
	case task.Goal == board.Unknown || !game.Start.HasMove():
		return task, false
	case game.Tag("Task") != "":
		return task, true
	case game.Start == board.Start():
		return task, false
	}
	return task, task.InWords || !looksPlayed(game)
}

// looksPlayed reports whether a Result tells how a game ended: the record has two
// players, says how it was ended, or begins with an opening.
func looksPlayed(game *pdn.Game) bool {
	hasPlayers := PlayerName(game, board.Black) != "" && PlayerName(game, board.White) != ""
	return hasPlayers || game.Tag("Termination") != "" || game.Start.Count() >= openingPieces && len(game.Main.Plies) > 0
}
