package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
)

// Ranks of root moves.
const (
	mateRank    = 2000
	winRank     = 1000 // less the distance
	trapGrades  = 3    // draws rank from 0 up to this
	outlastRank = -1   // a loss that a draw rule will save
	lossRank    = -2

	// unknownDistance stands in when there was no time to solve one.
	unknownDistance = 900
)

// rankByTables sorts the root moves by the tables, if they know them all, or a win.
//
// A value alone would let the engine shuffle a win into a draw, so wins are
// ranked by their distance to the next capture or move of a man. The search
// then only chooses among equals, and does so with the tables off: they would
// tell it that all its choices are the same.
//
// Another program's tables have no distances. The search must then find the way
// to Kelso's own, and the values only keep it from the lines that let the win go.
func (w *worker) rankByTables() {
	root := w.stack[0].position
	values := make([]board.Value, 0, 16)
	measured := true
	for _, m := range w.rootMoves {
		child := root.Play(m.move)
		if child.Count() > w.tablePieces {
			return
		}
		values = append(values, w.prober.Probe(child).Opposite())
		measured = measured && w.tables.HasDistances(child)
	}
	w.converting = slices.Max(values) == board.Win && !measured
	if slices.Contains(values, board.Unknown) && !w.converting {
		return
	}
	ctx, cancel := w.timer.distanceContext(w.job.ctx, root.Count())
	defer cancel()
	judge := claim.NewJudge(w.prober, w.job.Game)
	if w.needsOnlyNearestWin(ctx, slices.Max(values)) {
		cancel() // the prober has that move's distance now, and the others' are not worth any time
	}
	for i := range w.rootMoves {
		m := &w.rootMoves[i]
		// A loss that can be neither chosen nor shown needs no closer look.
		m.verdict = claim.Verdict{Table: board.Loss, Value: board.Loss, Claim: board.Loss}
		if values[i] != board.Loss || slices.Max(values) == board.Loss || w.lineCount() > 1 {
			m.verdict = judge.Move(ctx, m.move)
		}
		m.rank = w.rank(m)
	}
	slices.SortStableFunc(w.rootMoves, func(a, b rootMove) int { return cmp.Compare(b.rank, a.rank) })
	w.tableHits += uint64(len(values))
	if !w.converting {
		w.tablePieces = 0
	}
}

// needsOnlyNearestWin reports whether the root is won in the larger tables, its
// distance is found, and nothing keeps the engine from simply following it.
func (w *worker) needsOnlyNearestWin(ctx context.Context, best board.Value) bool {
	root := w.stack[0].position
	if best != board.Win || root.Count() <= smallPieces || w.lineCount() > 1 || !w.job.allMoves || len(claim.Repeated(w.job.Game)) > 0 {
		return false
	}
	_, found := w.prober.Distance(ctx, root)
	return found
}

func (w *worker) rank(m *rootMove) int {
	switch v := m.verdict; {
	case v.Drawn:
		return 0
	case v.Table == board.Unknown:
		return outlastRank
	case w.converting && v.Table == board.Win && !w.isStalled() && !w.tables.HasDistances(w.stack[0].position.Play(m.move)):
		return winRank - unknownDistance
	case v.Table == board.Draw:
		return w.trapGrade(w.stack[0].position.Play(m.move))
	case v.Table == board.Loss && v.Claim == board.Draw:
		return outlastRank
	case v.Table == board.Loss:
		// The search resists better than a distance, which sees only to the next capture.
		return lossRank
	case v.Value == board.Draw:
		return trapGrades // the opponent must still find the repetition
	case v.Value == board.Unknown || v.Claim == board.Draw:
		return winRank - m.distance() - board.QuietLimit
	}
	return winRank - m.distance()
}

func (m *rootMove) distance() int {
	return min(cmp.Or(m.verdict.Plies, unknownDistance), unknownDistance)
}

// trapGrade grades a drawn position by the share of its moves that lose.
func (w *worker) trapGrade(p board.Position) int {
	replies, losing := p.AppendMoves(w.stack[1].moves[:0]), 0
	for _, reply := range replies {
		if w.prober.Probe(p.Play(reply)) == board.Win {
			losing++
		}
	}
	return (trapGrades*losing + len(replies) - 1) / max(len(replies), 1)
}
