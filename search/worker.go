package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/core/team"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	maxDepth = tuning.MaxDepth
	maxPly   = 160
	// maxMoves is room for any list of steps, at most four for each of twelve
	// pieces. A longer list of captures would spill to the heap, and still work.
	maxMoves = 64
	// checkInterval is the number of nodes between looks at the clock, about 0.1 ms.
	checkInterval = 512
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

// worker is the state of a search. Nothing in it is allocated per node.
type worker struct {
	job       *job
	timer     *timer
	table     *tt.Table
	evaluator *eval.Evaluator
	style     style

	tables *endgame.Tables
	prober *endgame.Prober
	// tablePieces is the most pieces with which to probe, or 0 for no probes.
	tablePieces int
	// converting is true when the root is won by values that come without distances.
	converting bool

	nodes, nextCheck uint64
	tableHits        uint64
	// told is what the role's Pause has been told of those counts.
	told     struct{ nodes, tableHits uint64 }
	selDepth int
	// ruleDraws rises whenever a score rests on a repetition or the 40-move rule.
	ruleDraws uint64
	// mayStop is false until there is a move to play. Once stopped is set,
	// scores mean nothing and the search only unwinds.
	mayStop, stopped bool

	rootMoves []rootMove
	finished  []rootMove          // the lines of the last whole iteration
	scores    [maxDepth + 2]Score // the best after each iteration
	earlier   []uint64            // keys of the game's positions that can still recur, latest first
	history   history
	evals     evalCache
	stack     [maxPly + 1]frame
}

func newWorker(table *tt.Table) *worker { return &worker{table: table, evaluator: eval.New()} }

func (w *worker) prepare(j *job) {
	w.job, w.timer = j, newTimer(j.Limits, j.start, j.PonderHit)
	w.nodes, w.nextCheck, w.tableHits, w.selDepth = 0, 0, 0, 0
	w.told.nodes, w.told.tableHits = 0, 0
	w.mayStop, w.stopped = j.role.Aside, false
	w.useTables()

	root := &w.stack[0]
	root.position = j.Game.Position()
	root.key, root.quiet = root.position.Hash(), j.Game.QuietPlies()
	w.earlier = w.earlier[:0]
	for back := 1; back <= min(root.quiet, board.QuietLimit); back++ {
		w.earlier = append(w.earlier, j.Game.PositionAt(j.Game.Plies()-back).Hash())
	}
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
	if team.Cooperative && (w.job.ctx.Done() != nil || w.job.PonderHit != nil) {
		w.job.yielder.Yield()
	}
	allowed := w.pause()
	if limit := w.job.Limits.Nodes; limit > 0 {
		allowed = min(allowed, limit-min(w.nodes, limit))
	}
	w.nextCheck = w.nodes + min(allowed, checkInterval)
	if over := allowed == 0 || w.job.ctx.Err() != nil || w.timer.expired(); over && w.mayStop {
		w.stopped = true
	}
}

// pause lets the other parts of a team have their turn, and returns the nodes allowed until the next.
func (w *worker) pause() uint64 {
	if w.job.role.Pause == nil {
		return checkInterval
	}
	nodes, tableHits := w.nodes-w.told.nodes, w.tableHits-w.told.tableHits
	w.told.nodes, w.told.tableHits = w.nodes, w.tableHits
	return w.job.role.Pause(nodes, tableHits)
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
