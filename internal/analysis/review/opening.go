package review

import (
	"slices"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/internal/book/embedded"
)

const ballotPlies = 3

// ballotPositions holds every position on the way to a ballot. The barred ones
// count too, since matches from the whole deck impose them.
var ballotPositions = sync.OnceValue(func() map[board.Position]bool {
	positions := map[board.Position]bool{}
	for _, ballot := range book.Ballots() {
		game := ballot.Game()
		for ply := 1; ply <= ballotPlies; ply++ {
			positions[game.PositionAt(ply)] = true
		}
	}
	return positions
})

// imposedPlies returns how many of a game's first moves are a ballot's.
func imposedPlies(game *board.Game) int {
	plies := min(game.Plies(), ballotPlies)
	if game.PositionAt(0) != board.Start() || !ballotPositions()[game.PositionAt(plies)] {
		return 0
	}
	return plies
}

// bookOutweighs reports whether the book plays a line's first move, on the
// strength of more nodes than the search that speaks against it.
func bookOutweighs(position board.Position, played Line) bool {
	b, move := book.Embedded(), played.Moves[0]
	if played.Proven == board.Loss || !slices.ContainsFunc(b.Moves(position), func(m book.Move) bool { return m.Move == move && m.Selection != book.None }) {
		return false
	}
	return embedded.Pages().NodesBehind(position, append([]board.Move{move}, b.Line(position.Play(move))...)) >= played.nodes
}
