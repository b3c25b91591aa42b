package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
)

const (
	// probeCost is about how many nodes a probe is worth in time, if it must decompress a block.
	probeCost = 64
	// smallPieces is the most pieces whose tables are probed at every node. The
	// blocks of larger ones are too many to stay cached.
	smallPieces = 6
	// largeProbeDepth is the least depth at which a probe of those saves more than it costs.
	largeProbeDepth = 6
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

// probe returns the tables' score for the position at ply, if they have one and it is worth the time.
func (w *worker) probe(ply, depth int) (score Score, found bool) {
	position := w.stack[ply].position
	if position.Count() > smallPieces && (depth < largeProbeDepth || !w.tables.Covers(position)) {
		return 0, false
	}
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
	ctx, cancel := w.distanceContext()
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
	w.tablePieces = 0
}

// distanceContext bounds the time for finding distances. In the larger tables
// that may take several moves, so some of each is left to the search.
func (w *worker) distanceContext() (context.Context, context.CancelFunc) {
	t := w.timer
	if w.stack[0].position.Count() <= smallPieces || !t.running() {
		return t.context(w.job.ctx)
	}
	return context.WithDeadline(w.job.ctx, t.clockStart.Add(min(cmp.Or(t.optimum, t.maximum), t.maximum)*3/4))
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
