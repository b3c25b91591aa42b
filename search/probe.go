package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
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
