package prove

import (
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// outlook says how the logarithm of a proof's size grows, for one kind of goal.
type outlook struct {
	// It grows by 1 for each perScore by which the score falls short of ample, down to bleak.
	ample, bleak, perScore int
	perPiece               float64 // for each piece that must yet come off
	perStep                float64 // for each step from Black's average piece to White's nearest
}

// outlookFor is lenient with the score for a win, which often begins with a sacrifice.
func outlookFor(value board.Value) outlook {
	if value == board.Win {
		return outlook{ample: 400, bleak: -50, perScore: 150, perPiece: 0.3, perStep: 0.2}
	}
	return outlook{ample: 30, bleak: -200, perScore: 30, perPiece: 0.8, perStep: 0.4}
}

// estimate returns the record of a position that has not been searched.
func (w *worker) estimate(p board.Position) record {
	j, o := w.judge(p), &w.outlook
	switch j.score {
	case reached:
		return record{}
	case missed:
		return record{cost: impossible()}
	}
	shortfall := o.ample - min(max(j.score, o.bleak), o.ample)
	logarithm := float64(shortfall)/float64(o.perScore) + o.perPiece*float64(max(j.pieces-w.tablePieces, 0))
	size := math.Exp(logarithm + o.perStep*meanDistance(p.Pieces(board.Black), p.Pieces(board.White)))
	if p.Turn() == board.White && !p.HasCapture() {
		size *= float64(1 + safeSteps(p))
	}
	return record{cost: cost(size)}
}

// meanDistance returns the steps from the average hunter to its nearest prey.
func meanDistance(hunters, prey uint32) float64 {
	count, steps := bitboard.Count(hunters), 0
	for within := prey; hunters != 0 && within != 0; hunters &^= within {
		steps += bitboard.Count(hunters)
		within |= bitboard.Up(within) | bitboard.Down(within)
	}
	return float64(steps) / float64(max(count, 1))
}

// safeSteps counts the moves that offer no capture.
func safeSteps(p board.Position) (count int) {
	var room [stepRoom]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		if !p.Play(m).HasCapture() {
			count++
		}
	}
	return count
}
