package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
)

const (
	// claimablePieces is the most pieces with which every win is known to fit
	// the 40-move rule after a capture. With six, one needs 82 plies.
	claimablePieces = 5
	// probeCost is about how many nodes a probe is worth in time, if it must decompress a block.
	probeCost = 16
)

// Ranks of root moves.
const (
	mateRank    = 2000
	winRank     = 1000 // less the distance
	trapGrades  = 3    // draws rank from 0 up to this
	outlastRank = -1   // a loss that the 40-move rule will save
	lossRank    = -2

	// unknownDistance stands in when there was no time to solve one.
	unknownDistance = 900
)

// useTables makes the worker probe the job's tables, keeping its prober if it can.
func (w *worker) useTables() {
	w.tablePieces = 0
	if w.job.Tables == nil {
		return
	}
	if w.tables != w.job.Tables {
		w.tables, w.prober = w.job.Tables, w.job.Tables.NewProber()
	}
	w.tablePieces = w.tables.MaxPieces()
}

// probe returns the tables' score for the position at ply.
func (w *worker) probe(ply int) (score Score, found bool) {
	position := w.stack[ply].position
	if !position.HasMove() {
		return lostAt(ply), true
	}
	w.nextCheck -= min(w.nextCheck, probeCost)
	value := w.prober.Probe(position)
	if value == board.Unknown {
		return 0, false
	}
	w.tableHits++
	return tableScore(value, ply), true
}

func tableScore(value board.Value, plies int) Score { return Score(scale.TableScore(value, plies)) }

// rankByTables sorts the root moves by the tables, if they know them all.
//
// A value alone would let the engine shuffle a win into a draw, so wins are
// ranked by their distance to the next capture or move of a man. The search
// then only chooses among equals, and does so with the tables off: they would
// tell it that all its choices are the same.
func (w *worker) rankByTables() {
	root := w.stack[0].position
	values := make([]board.Value, 0, 16)
	for _, m := range w.rootMoves {
		child := root.Play(m.move)
		if child.Count() > w.tablePieces {
			return
		}
		values = append(values, w.prober.Probe(child).Opposite())
	}
	if slices.Contains(values, board.Unknown) {
		return
	}
	ctx, cancel := w.timer.context(w.job.ctx)
	defer cancel()
	for i := range w.rootMoves {
		m := &w.rootMoves[i]
		m.value = values[i]
		// Moves that cannot be chosen or shown need no distance.
		if m.value == slices.Max(values) || w.lineCount() > 1 {
			w.rank(ctx, m)
		} else {
			m.rank = lossRank
		}
	}
	slices.SortStableFunc(w.rootMoves, func(a, b rootMove) int { return cmp.Compare(b.rank, a.rank) })
	w.tableHits += uint64(len(values))
	w.tablePieces = 0
}

func (w *worker) rank(ctx context.Context, m *rootMove) {
	w.play(0, m.move)
	child := &w.stack[1]
	m.drawn = child.quiet >= 4 && w.drawnByRule(1)
	m.distance = 1
	if m.value != board.Draw && child.quiet > 0 {
		m.distance += w.distance(ctx, child.position)
	}
	switch {
	case m.drawn:
		m.rank = 0
	case m.value == board.Draw:
		m.rank = w.trapGrade(child.position)
	case m.value == board.Win:
		m.rank = winRank - m.distance
	case m.distance <= unknownDistance && w.stack[0].quiet+m.distance > board.QuietLimit:
		m.rank = outlastRank
	default:
		// The search resists better than a distance, which sees only to the next capture.
		m.rank = lossRank
	}
}

func (w *worker) distance(ctx context.Context, p board.Position) int {
	if plies, ok := w.prober.Distance(ctx, p); ok {
		return min(plies, unknownDistance)
	}
	return unknownDistance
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

// seekMate lets any winning move take the lead by forcing the end of the game,
// since the nearest capture is not always the nearest end.
func (w *worker) seekMate(depth int) {
	wins := 0
	for wins < len(w.rootMoves) && w.rootMoves[wins].rank > trapGrades {
		wins++
	}
	if wins < 2 {
		return
	}
	w.searchRoot(w.rootMoves[:wins], depth, max(w.rootMoves[0].score, mateBound), infinity)
	if best := &w.rootMoves[0]; best.score >= mateBound {
		best.rank = mateRank
	}
}

// shownScore is the move's score, with what the tables know in place of an estimate.
func (m *rootMove) shownScore() Score {
	switch {
	case m.value == board.Unknown || m.score.abs() >= mateBound:
		return m.score
	case m.drawn:
		return 0
	}
	return tableScore(m.value, m.distance)
}
