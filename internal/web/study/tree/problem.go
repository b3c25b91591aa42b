package tree

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// openingPieces is the fewest pieces that a balloted opening leaves on the board.
const openingPieces = 20

// ProblemOf returns a record's task, if it is a problem and no game. A task in
// words holds whatever the Result, which may only tell how a game ended.
func ProblemOf(game *pdn.Game) (task problem.Statement, ok bool) {
	if task = problem.StatementInWords(game); task.Goal != board.Unknown {
		ok = true
	} else {
		task, ok = problem.StatementOf(game), !looksPlayed(game)
	}
	isSet := game.Start != board.Start() || game.Tag("Task") != ""
	return task, ok && isSet && task.Goal != board.Unknown && game.Start.HasMove()
}

// looksPlayed reports whether a Result tells how a game ended: the record has two
// players, says how it was ended, or begins with an opening.
func looksPlayed(game *pdn.Game) bool {
	hasPlayers := PlayerName(game, board.Black) != "" && PlayerName(game, board.White) != ""
	return hasPlayers || game.Tag("Termination") != "" || game.Start.Count() >= openingPieces && len(game.Main.Plies) > 0
}
