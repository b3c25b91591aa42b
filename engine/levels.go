package engine

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/bitboard"
)

// fullStrength is the highest Level, the only one that is not held back.
const fullStrength = 8

// level is what a player below full strength sees and knows.
type level struct {
	depth int    // how far it looks ahead, forced moves and captures aside
	nodes uint64 // the most positions in one look
	noise int    // the most by which it misjudges a position

	bookPlies   int // how far from the start it knows the book
	tablePieces int // the most pieces with which it knows the endgame tables
}

// levels holds Level 1 to 7. docs/levels.md has the matches that space them.
var levels = [fullStrength - 1]level{
	{depth: 1, nodes: 100, noise: 600},
	{depth: 1, nodes: 100, noise: 150},
	{depth: 2, nodes: 200, noise: 100, bookPlies: 2},
	{depth: 3, nodes: 400, noise: 75, bookPlies: 4},
	{depth: 4, nodes: 800, noise: 55, bookPlies: 6, tablePieces: 3},
	{depth: 6, nodes: 2000, noise: 40, bookPlies: 8, tablePieces: 4},
	{depth: 9, nodes: 6000, noise: 25, bookPlies: 10, tablePieces: 5},
}

// A player who is far ahead concentrates once the opponent is down to its last
// pieces, or when the kings have only been wandering.
const (
	farAhead       = 2 // pieces
	lastPieces     = 2
	wanderingPlies = 4
	finishingNodes = 10000
)

// in returns the level as it plays at this point of a game. Misjudgement would
// hide the small steps by which a won game is won, so a finisher has none.
func (l level) in(game *board.Game) level {
	position := game.Position()
	_, opponent := position.Sides()
	if lead(position) >= farAhead && (bitboard.Count(opponent) <= lastPieces || game.QuietPlies() >= wanderingPlies) {
		l.depth, l.nodes, l.noise = 0, max(l.nodes, finishingNodes), 0
	}
	return l
}

// lead returns how many more pieces the side to move has than its opponent.
func lead(p board.Position) int {
	mover, opponent := p.Sides()
	return bitboard.Count(mover) - bitboard.Count(opponent)
}

// leadAfter returns the mover's lead once m and all captures that follow have been played.
func leadAfter(p board.Position, m board.Move) int {
	next := p.Play(m)
	if !next.HasCapture() {
		return -lead(next)
	}
	worst := p.Count()
	for _, reply := range next.Moves() {
		worst = min(worst, -leadAfter(next, reply))
	}
	return worst
}

// safeMoves leaves out the moves that plainly give a piece away. If all do, it
// keeps those that give least.
func safeMoves(p board.Position, moves []board.Move) []board.Move {
	var safe []board.Move
	best := -p.Count()
	for _, m := range moves {
		kept := min(leadAfter(p, m), lead(p))
		if kept > best {
			best, safe = kept, safe[:0]
		}
		if kept == best {
			safe = append(safe, m)
		}
	}
	return safe
}
