package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
)

const (
	// probeCost is about how many nodes a probe is worth in time, if it must decompress a block.
	probeCost = 64
	// smallPieces is the most pieces whose tables are probed down to the horizon.
	// Beyond it lie most of the nodes, so only smaller tables are probed there.
	smallPieces = 6
	// largeProbeDepth is the least depth at which a probe of larger tables, whose
	// blocks are too many to stay cached, saves more than it costs.
	largeProbeDepth = 6
	// diskProbeDepth is the least depth at which a driver may read the disk for one.
	diskProbeDepth = 12

	// stalledPlies is how long a win without distances may go with no capture or move of a man.
	stalledPlies = 20
	// likelyWin is the score of a win by the tables that a repetition might spoil.
	likelyWin Score = 5000
)

// useTables makes the worker probe the job's tables, keeping its prober if it can.
func (w *worker) useTables() {
	w.tablePieces, w.converting = 0, false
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
	pieces := position.Count()
	if pieces == smallPieces && depth == 0 || pieces > smallPieces && (depth < largeProbeDepth || !w.tables.Covers(position)) {
		return 0, false
	}
	if !position.HasMove() {
		return lostAt(ply), true
	}
	w.nextCheck -= min(w.nextCheck, probeCost)
	var value board.Value
	if pieces > smallPieces && depth < diskProbeDepth {
		value = w.prober.ProbeCached(position)
	} else {
		value = w.prober.Probe(position)
	}
	if value == board.Unknown {
		return 0, false
	}
	w.tableHits++
	if value != board.Draw && !w.tables.HasDistances(position) {
		return w.scoreWithoutDistance(ply, value)
	}
	return tableScore(value, ply), true
}

// scoreWithoutDistance is probe for a win or a loss in another program's tables.
func (w *worker) scoreWithoutDistance(ply int, value board.Value) (score Score, found bool) {
	rootWins := (value == board.Win) == (ply%2 == 0)
	restarted := w.stack[ply].quiet < ply // the 40-move count, since the root
	switch {
	case w.converting && rootWins && (!restarted || !w.isStalled()):
		return 0, false // that is no nearer to the end than the root is
	case restarted || w.job.historySalt == 0:
		return tableScore(value, ply), true
	// Kings' steps alone lead here, so the win might need a position that has stood twice.
	case value == board.Win:
		return likelyWin, true
	}
	return -likelyWin, true
}

func tableScore(value board.Value, plies int) Score { return Score(scale.TableScore(value, plies)) }

// isStalled reports whether a win without distances should settle for any capture or
// move of a man that keeps it. Until then the search chooses, as some only make it harder.
func (w *worker) isStalled() bool { return w.stack[0].quiet >= stalledPlies }

// mustFindTheWay reports whether the search has to choose among wins that the tables cannot tell apart.
func (w *worker) mustFindTheWay() bool {
	return w.converting && len(w.rootMoves) > 1 && w.rootMoves[0].rank == w.rootMoves[1].rank
}
