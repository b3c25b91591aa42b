package search

import (
	"cmp"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// Line is a first move with its score and the play expected to follow.
type Line struct {
	Score Score
	Depth int
	Moves []board.Move
	// Proven, AtLeast and AtMost are as in [Result], for a mover who chooses this line.
	Proven, AtLeast, AtMost board.Value
}

// Result is what a search has found so far.
type Result struct {
	// Lines holds the best line first. It is empty only when there is no legal move.
	Lines []Line
	// Depth is that of the best line, and SelDepth the farthest ply reached.
	Depth, SelDepth int
	// Growth is how much the score has risen since the search was half as deep,
	// or 0 if either score is a proof. A win's keeps growing; a fortress's stops.
	Growth Score
	// HashFull is how much of the table this search has filled, in thousandths.
	HashFull int
	// Nodes counts the positions visited: one for each move made.
	Nodes     uint64
	TableHits uint64
	Elapsed   time.Duration
	// Proven is the position's value when the endgame tables, or a search that
	// left no defence out, have shown it. It heeds the positions that the game
	// has repeated, but as in the books a win by the tables may take any time.
	Proven board.Value
	// AtLeast or AtMost is Draw when no more than that bound is proven, which
	// only an engine sets out to do. Otherwise they are Unknown.
	AtLeast, AtMost board.Value
	// Claim is the value under all the draw rules, given this game's history, when
	// that is proven. It is Draw when the 40-move rule will save the loser.
	Claim board.Value
}

// Best returns the move to play, or the zero Move if there is none.
func (r Result) Best() board.Move { return r.expected(0) }

// Ponder returns the expected reply, or the zero Move if there is none.
func (r Result) Ponder() board.Move { return r.expected(1) }

func (r Result) expected(ply int) board.Move {
	if len(r.Lines) == 0 || len(r.Lines[0].Moves) <= ply {
		return board.Move{}
	}
	return r.Lines[0].Moves[ply]
}

// Score returns the best line's score, or mate 0 when there is no legal move.
func (r Result) Score() Score {
	if len(r.Lines) == 0 {
		return lostAt(0)
	}
	return r.Lines[0].Score
}

func (w *worker) result() Result {
	r := Result{SelDepth: w.selDepth, HashFull: w.table.Fullness(), Nodes: w.nodes, TableHits: w.tableHits, Elapsed: time.Since(w.job.start)}
	for _, root := range w.rootMoves[:w.lineCount()] {
		r.Lines = append(r.Lines, Line{Score: w.shownScore(&root), Depth: root.depth, Moves: w.shownLine(&root), Proven: root.proven()})
	}
	// The tables' scores need not follow the order in which the moves were searched.
	slices.SortStableFunc(r.Lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	r.Depth = r.Lines[0].Depth
	r.SelDepth = max(r.SelDepth, r.Depth)
	if now, then := r.Score(), w.scores[r.Depth/2]; r.Depth >= 2 && !now.isDecisive() && !then.isDecisive() {
		r.Growth = now - then
	}
	r.Proven, r.Claim = w.proven(), w.claim()
	return r
}
