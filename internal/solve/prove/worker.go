package prove

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/core/team"
)

const (
	// checkInterval is the most nodes between pauses.
	checkInterval = 256
	// stepRoom holds any list of steps. A longer list of captures spills to the heap.
	stepRoom = 48
	// reached and missed are scores beyond every estimate.
	reached, missed = 1 << 14, -1 << 14
)

// worker is one thread. It always works for Black.
type worker struct {
	number    int
	memory    memory
	evaluator *eval.Evaluator
	tables    *endgame.Tables
	prober    *endgame.Prober

	value       board.Value // what Black must get at least
	outlook     outlook
	tablePieces int

	pause                         team.Pause
	nodes, told, limit, nextCheck uint64
	stopped                       bool

	path     []uint64     // keys of the positions being searched
	branches []branch     // their moves, one list after another
	captures []board.Move // the captures being judged, at every depth
}

func newWorker(number int, m memory, tables *endgame.Tables) *worker {
	w := &worker{number: number, memory: m, evaluator: eval.New(), tables: tables}
	if tables != nil {
		w.prober = tables.NewProber()
	}
	return w
}

func (w *worker) aim(value board.Value) {
	w.value, w.outlook = value, outlookFor(value)
	if w.tables != nil {
		w.tablePieces = w.tables.MaxPieces()
	}
}

func (w *worker) start(nodes uint64, pause team.Pause) {
	w.pause, w.nodes, w.told, w.limit, w.nextCheck, w.stopped = pause, 0, 0, nodes, 0, false
}

func (w *worker) checkIn() {
	allowed := w.pause(w.nodes-w.told, 0)
	w.told, w.nextCheck, w.stopped = w.nodes, w.nodes+min(allowed, checkInterval), allowed == 0
}

// spent reports whether to stop, given a limit on the attempt's nodes so far.
func (w *worker) spent(limit uint64) bool {
	if w.nodes >= w.nextCheck && !w.stopped {
		w.checkIn()
	}
	return w.stopped || w.nodes >= limit
}

// play makes a move. This is the one place where a node is counted.
func (w *worker) play(p board.Position, m board.Move) board.Position {
	w.nodes++
	return p.Play(m)
}

// key keeps the records of wins apart from those of draws.
func (w *worker) key(p board.Position) uint64 {
	return canonical(p).Hash() ^ uint64(w.value)*0x9E3779B97F4A7C15
}

// judgement is a position's score for Black once the captures are played out,
// and the pieces then left. Only the rules and the tables give reached or missed.
type judgement struct{ score, pieces int }

func (w *worker) judge(p board.Position) judgement {
	switch value := w.valueOf(p); {
	case value >= w.value:
		return judgement{score: reached}
	case value != board.Unknown:
		return judgement{score: missed}
	}
	sign := 1 - 2*int(p.Turn())
	if !p.HasCapture() {
		return judgement{sign * w.evaluator.Evaluate(p), p.Count()}
	}
	start := len(w.captures)
	w.captures = p.AppendMoves(w.captures)
	var best judgement
	for i, m := range w.captures[start:] {
		if next := w.judge(w.play(p, m)); i == 0 || sign*next.score > sign*best.score {
			best = next
		}
		if sign*best.score == reached {
			break
		}
	}
	w.captures = w.captures[:start]
	return best
}

// valueOf returns Black's value by the rules or the tables, or Unknown.
func (w *worker) valueOf(p board.Position) (value board.Value) {
	if !p.HasMove() {
		value = board.Loss
	} else if p.Count() <= w.tablePieces {
		value = w.prober.Probe(p)
	}
	if p.Turn() == board.White {
		return value.Opposite()
	}
	return value
}
