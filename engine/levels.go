package engine

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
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

// levels holds Level 1 to 7. docs/reference/measurements.md has the matches that space them.
var levels = [fullStrength - 1]level{
	{depth: 1, nodes: 100, noise: 700},
	{depth: 1, nodes: 100, noise: 110},
	{depth: 2, nodes: 200, noise: 85, bookPlies: 2},
	{depth: 3, nodes: 400, noise: 65, bookPlies: 4},
	{depth: 4, nodes: 1000, noise: 48, bookPlies: 6, tablePieces: 3},
	{depth: 6, nodes: 2500, noise: 30, bookPlies: 8, tablePieces: 4},
	{depth: 10, nodes: 8000, noise: 18, bookPlies: 10, tablePieces: 5},
}

const (
	farAhead       = 2 // pieces
	wanderingPlies = 4
	// finishingNodes is what any level may spend on one look when it is finishing.
	finishingNodes = 30000
)

// finishing reports whether the game needs care to end: the mover is hunting
// the last piece or two, or is far ahead with its kings wandering.
func finishing(game *board.Game) bool {
	_, opponent := game.Position().Sides()
	ahead, left := lead(game.Position()), bitboard.Count(opponent)
	// The quickest win may give up spare pieces, and must then be seen through.
	return left == 1 || left == 2 && ahead > 0 || ahead >= farAhead && game.QuietPlies() >= wanderingPlies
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
