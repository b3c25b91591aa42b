package collection

import (
	"cmp"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// FirstVisit returns the number of plies after which a game's main line first stands in a position.
func FirstVisit(game *pdn.Game, position board.Position) (ply int, ok bool) {
	return firstWhere(game, position.Count(), func(p board.Position) bool { return p == position })
}

// firstWhere finds the first position of the main line that fits. It gives up
// when fewer than least pieces are left, since they never come back.
func firstWhere(game *pdn.Game, least int, fits func(board.Position) bool) (ply int, ok bool) {
	for position := game.Start; position.Count() >= least; ply++ {
		if fits(position) {
			return ply, true
		}
		if ply == len(game.Main.Plies) {
			break
		}
		position = position.Play(game.Main.Plies[ply].Move)
	}
	return 0, false
}

// Tally counts games by their results. Those with no result are in Games alone.
type Tally struct {
	Games     int `json:"games"`
	BlackWins int `json:"black_wins"`
	WhiteWins int `json:"white_wins"`
	Draws     int `json:"draws"`
}

func (t *Tally) add(result pdn.Result) {
	t.Games++
	switch result {
	case pdn.BlackWins:
		t.BlackWins++
	case pdn.WhiteWins:
		t.WhiteWins++
	case pdn.Drawn:
		t.Draws++
	}
}

// Played is a move, and the games in which it was chosen.
type Played struct {
	Move string `json:"move"`
	Tally
}

// Summary is what was played from a position. Its own tally also counts the games that end there.
type Summary struct {
	FEN string `json:"fen"`
	Tally
	Moves []Played `json:"moves"` // the most played first
}

// Explorer gathers what was played from one position. It keeps counts, and no games.
type Explorer struct {
	position board.Position
	total    Tally
	moves    map[board.Move]Tally
}

// NewExplorer returns an Explorer that has seen no game.
func NewExplorer(position board.Position) *Explorer {
	return &Explorer{position: position, moves: map[board.Move]Tally{}}
}

// Add counts a game once, by its [FirstVisit], which it returns.
func (e *Explorer) Add(game *pdn.Game) (ply int, ok bool) {
	if ply, ok = FirstVisit(game, e.position); ok {
		e.count(game, ply)
	}
	return ply, ok
}

// count adds a game that stands in the position after ply moves. If it stands
// there with the colours reversed, so are its move and its result.
func (e *Explorer) count(game *pdn.Game, ply int) {
	result, reversed := game.Result(), (game.Start.Turn()^board.Color(ply%2)) != e.position.Turn()
	if reversed && (result == pdn.BlackWins || result == pdn.WhiteWins) {
		result = pdn.BlackWins + pdn.WhiteWins - result
	}
	if e.total.add(result); ply == len(game.Main.Plies) {
		return
	}
	move := game.Main.Plies[ply].Move
	if reversed {
		moves, after := e.position.Moves(), e.position.Flip().Play(move).Flip()
		move = moves[slices.IndexFunc(moves, func(m board.Move) bool { return e.position.Play(m) == after })]
	}
	tally := e.moves[move]
	tally.add(result)
	e.moves[move] = tally
}

// Summary returns the counts so far.
func (e *Explorer) Summary() Summary {
	summary := Summary{FEN: e.position.String(), Tally: e.total, Moves: []Played{}}
	for _, move := range e.position.Moves() {
		if tally, played := e.moves[move]; played {
			summary.Moves = append(summary.Moves, Played{move.String(), tally})
		}
	}
	slices.SortStableFunc(summary.Moves, func(a, b Played) int { return cmp.Compare(b.Games, a.Games) })
	return summary
}
