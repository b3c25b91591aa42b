package search

import (
	"sync/atomic"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	maxDepth = 120
	maxPly   = 160
	// maxMoves is room for any list of steps, at most four for each of twelve
	// pieces. A longer list of captures would spill to the heap, and still work.
	maxMoves = 64
	// checkInterval is the number of nodes between looks at the clock, about 0.1 ms.
	checkInterval = 512
	// sharedCheckInterval is shorter, so that a helper soon drops work that another has made useless.
	sharedCheckInterval = 32
)

// step is a position on the current path, and how it was reached.
type step struct {
	position board.Position
	key      uint64
	salt     uint64 // see [frame.tableKey]
	quiet    int    // plies since the last capture or move of a man
	arrival  uint8  // the side and stepIndex of the move that led here
}

// frame is a worker's state for one ply of the current path.
type frame struct {
	step
	forced bool  // the move that led here was the only one
	eval   Score // the network's score, or noEval
	// ruleDraws is the worker's count when the search last stood on the parent.
	ruleDraws uint64

	lineLength int
	line       [maxPly]board.Move // the best play found from here
	moves      [maxMoves]board.Move
	ranks      [maxMoves]int32
}

// worker is one thread of a search. Nothing in it is allocated per node.
type worker struct {
	job       *job
	timer     *timer // nil for a helper
	table     *tt.Table
	evaluator *eval.Evaluator
	style     style

	tables *endgame.Tables
	prober *endgame.Prober
	// tablePieces is the most pieces with which to probe, or 0 for no probes.
	tablePieces int

	nodes, nextCheck uint64
	checkInterval    uint64
	tableHits        uint64
	selDepth         int
	// ruleDraws rises whenever a score rests on a repetition or the 40-move rule.
	ruleDraws uint64
	// mayStop is false until there is a move to play. Once stopped is set,
	// scores mean nothing and the search only unwinds, as far as a split that is still wanted.
	mayStop, stopped bool

	rootMoves []rootMove
	finished  []rootMove          // the lines of the last whole iteration
	scores    [maxDepth + 2]Score // the leader's best after each iteration
	earlier   []uint64            // keys of the game's positions that can still recur, latest first
	history   history
	evals     evalCache
	stack     [maxPly + 1]frame

	// splitDepth is the least depth of a node that is shared with other workers.
	splitDepth int
	split      *split // the innermost one that this worker is working for
	neighbour  int    // the worker among whose splits it last looked for work

	_          [cacheLine]byte // other workers read what follows
	splitCount atomic.Int32
	splits     [maxPly]split
	// published holds the counts for other goroutines to read.
	published struct{ nodes, tableHits atomic.Uint64 }
}

func newWorker(table *tt.Table) *worker { return &worker{table: table, evaluator: eval.New()} }

func (w *worker) prepare(j *job, timer *timer) {
	w.job, w.timer = j, timer
	w.adopt(playingStyle(j.tuning.Play))
	w.nodes, w.nextCheck, w.tableHits, w.selDepth = 0, 0, 0, 0
	w.mayStop, w.stopped = false, false
	w.splitDepth, w.checkInterval = maxDepth+1, checkInterval
	if len(j.workers) > 1 {
		w.splitDepth, w.checkInterval = tuning.SplitDepth, sharedCheckInterval
	}
	w.publishCounts()
	w.useTables()

	root := &w.stack[0]
	root.position = j.Game.Position()
	root.key, root.quiet = root.position.Hash(), j.Game.QuietPlies()
	w.earlier = w.earlier[:0]
	for back := 1; back <= min(root.quiet, board.QuietLimit); back++ {
		w.earlier = append(w.earlier, j.Game.PositionAt(j.Game.Plies()-back).Hash())
	}
}

func (w *worker) publishCounts() {
	w.published.nodes.Store(w.nodes)
	w.published.tableHits.Store(w.tableHits)
}

// play makes a move at ply and fills in the next frame. This is the one place
// where a node is counted, however often it is then searched again.
func (w *worker) play(ply int, m board.Move) {
	parent, child := &w.stack[ply], &w.stack[ply+1]
	child.position = parent.position.Play(m)
	child.key = child.position.Hash()
	child.quiet, child.salt = 0, w.style.salt
	if parent.position.Reversible(m) {
		child.quiet, child.salt = parent.quiet+1, parent.salt
	}
	child.arrival = uint8(parent.position.Turn())<<7 | stepIndex(m)
	child.forced, child.eval = false, noEval
	child.ruleDraws = w.ruleDraws
	if w.nodes++; w.nodes >= w.nextCheck {
		w.checkLimits()
	}
}

// leave ends the search of the frame at ply. Beyond a capture or the move of a
// man the earlier path cannot matter, so draws by rule there are forgotten.
func (w *worker) leave(ply int) {
	if f := &w.stack[ply]; f.quiet == 0 {
		w.ruleDraws = f.ruleDraws
	}
}

func (w *worker) checkLimits() {
	if cooperative {
		w.yield()
	}
	w.publishCounts()
	w.nextCheck = w.nodes + w.checkInterval
	if w.timer != nil && w.overLimit() && w.mayStop {
		w.job.stop.Store(true)
	}
	w.stopped = w.stopped || w.interrupted()
}

func (w *worker) interrupted() bool { return w.job.stop.Load() || w.split.settled() }

// overLimit is for the leader alone, and brings its next check forward to a limit of nodes.
func (w *worker) overLimit() bool {
	over := w.job.ctx.Err() != nil || w.timer.expired()
	if limit := w.job.Limits.Nodes; limit > 0 {
		var total uint64
		for _, other := range w.job.workers {
			total += other.published.nodes.Load()
		}
		over = over || total >= limit
		w.nextCheck = w.nodes + min(limit-min(total, limit), w.checkInterval)
	}
	return over
}

// evaluate returns the static score of a frame, running the network only once.
func (w *worker) evaluate(f *frame) Score {
	if f.eval == noEval {
		f.eval = w.staticScore(f)
		if w.job.Noise > 0 {
			f.eval += misjudgement(f.key, w.job.Seed, w.job.Noise)
		}
	}
	return Score(eval.Fade(int(f.eval), f.quiet))
}

// misjudgement is an error of at most limit, mostly small, and always the same
// for one position and seed, as a player's blind spots are.
func misjudgement(key, seed uint64, limit int) Score {
	mixed := (key ^ seed*0xD1342543DE82EF95) * 0x9E3779B97F4A7C15
	sum := int64(mixed>>48) + int64(mixed>>32&0xFFFF) - 0xFFFF
	return Score(sum * int64(min(limit, maxNoise)) / 0xFFFF)
}

// maxNoise keeps a misjudged score within what a record can hold.
const maxNoise = 4000

// extendLine makes the frame's best line m followed by its child's.
func (w *worker) extendLine(ply int, m board.Move) {
	f, child := &w.stack[ply], &w.stack[ply+1]
	f.line[0] = m
	f.lineLength = 1 + copy(f.line[1:], child.line[:child.lineLength])
}
