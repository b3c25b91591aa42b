package solve

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/team"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/search"
)

// escapeNodes is enough to choose another move, with a warm table, when the
// best is proven to lose at the last moment.
const escapeNodes = 4000

// effort is one call of [Scheduler.Search].
type effort struct {
	*Scheduler
	job      search.Request
	deadline *deadline
	ctx      context.Context
	stop     context.CancelFunc
	// alone is true where other parts have nothing to add: in the tables, or in a search for a mate.
	alone bool
	// longFrom is the nodes after which the solvers and the prover join in.
	longFrom uint64

	nodes, tableHits atomic.Uint64
	threads          sync.WaitGroup

	mu sync.Mutex // guards the rest, and the Scheduler
	rota
	findings
}

func newEffort(s *Scheduler, job search.Request) *effort {
	if job.Threads < 1 || team.Cooperative {
		job.Threads = 1
	}
	return &effort{
		Scheduler: s, job: job, deadline: newDeadline(job), longFrom: longFrom(job), findings: findings{proofs: newProofs(job)},
		alone: job.Limits.Mate > 0 || job.Tables != nil && tablesDecide(job),
	}
}

// tablesDecide reports whether the tables know every move, or a win. Another
// program's may lack values within their range, and leave those to be proven.
func tablesDecide(job search.Request) bool {
	root := job.Game.Position()
	if own := job.Tables.HasDistances(root); own || !job.Tables.Covers(root) {
		return own
	}
	prober := job.Tables.NewProber()
	var values []board.Value
	for _, m := range root.Moves() {
		values = append(values, prober.Probe(root.Play(m)).Opposite())
	}
	return slices.Contains(values, board.Win) || !slices.Contains(values, board.Unknown)
}

func (e *effort) run(ctx context.Context) search.Result {
	e.ctx, e.stop = context.WithCancel(ctx)
	defer e.stop()
	leader, job := e.searcher(seat{}), e.job
	job.Report = func(found search.Result) {
		e.note(seat{}, found)
		e.report()
	}
	e.recall()
	e.lead(leader, job)

	if e.proofs.loses(e.lines[0].Moves[0]) {
		job.Limits, job.Report, job.PonderHit = search.Limits{Nodes: escapeNodes, Depth: job.Limits.Depth}, nil, nil
		found := leader.SearchAs(context.WithoutCancel(ctx), job, team.Role{Loss: e.loss})
		e.count(found.Nodes, found.TableHits)
		e.note(seat{}, found)
	}
	return e.result()
}

// lead runs the whole team, and returns once all of it has stopped.
func (e *effort) lead(leader *search.Searcher, job search.Request) {
	e.begin()
	defer e.dismiss()
	found := leader.SearchAs(e.ctx, job, team.Role{Pause: e.pauseLeader, Guided: e.guided, Loss: e.loss})
	if e.note(seat{}, found); e.outlastsLeader(found) {
		e.goOnWithoutLeader()
	}
}

// outlastsLeader reports whether the other parts may use what is left of the
// limits. A line that ends in a repetition can take the leader to its last depth at once.
func (e *effort) outlastsLeader(last search.Result) bool {
	if e.onClock() || e.over() {
		return false
	}
	return e.job.Solve || e.job.Limits.Depth == 0 && last.Depth >= tuning.MaxDepth-1
}

func (e *effort) goOnWithoutLeader() {
	e.mu.Lock()
	e.lengthen()
	e.retire(play)
	e.mu.Unlock()
	var yielder team.Yielder // the prover does not give way by itself
	// A depth limits the solvers, and the prover ends with them.
	for (e.job.Limits.Depth == 0 || e.solversAreLive()) && e.lend() {
		e.reportNews()
		yielder.Yield()
	}
}

// onClock reports whether a move is awaited, and the leader decides when.
func (e *effort) onClock() bool { return e.job.Limits.Clock != nil || e.job.PonderHit != nil }

// count adds up the work of all parts, and returns how many nodes are left.
func (e *effort) count(nodes, tableHits uint64) (left uint64) {
	e.tableHits.Add(tableHits)
	if e.nodes.Add(nodes); e.deadline.passed() {
		e.stop()
	}
	return e.left()
}

func (e *effort) left() uint64 {
	total, limit := e.nodes.Load(), e.job.Limits.Nodes
	switch {
	case e.ctx.Err() != nil:
		return 0
	case limit > 0:
		return limit - min(total, limit)
	}
	return math.MaxUint64
}

func (e *effort) over() bool { return e.count(0, 0) == 0 }

// lengthen lets the other parts join in, once the leader has a line. The caller holds the lock.
func (e *effort) lengthen() {
	if !e.long && !e.alone && e.lines != nil {
		e.long, e.experienced, e.hopeless = true, true, map[question]bool{}
		e.prover(seat{proveDraws, 0}).Begin()
		e.proofs.noteSearch(e.estimate)
		e.review()
	}
}

func (e *effort) reportNews() {
	e.mu.Lock()
	news := e.proofs.facts != e.reported && e.lines != nil
	e.mu.Unlock()
	if news {
		e.report()
	}
}

// report is called only on the caller's goroutine. It holds back a move that is about to be dropped.
func (e *effort) report() {
	if e.job.Report == nil {
		return
	}
	e.mu.Lock()
	e.reported = e.proofs.facts
	result, dropped := e.result(), e.proofs.loses(e.lines[0].Moves[0])
	e.mu.Unlock()
	if !dropped {
		e.job.Report(result)
	}
}

// result corrects the leader's estimate by what is proven.
func (e *effort) result() search.Result {
	r := e.estimate
	if e.proofs.facts > 0 {
		r.Lines = e.lines
		r.Proven, r.AtLeast, r.AtMost = e.proofs.overall().values()
		if r.Claim = e.proofs.claim; r.Proven == board.Draw {
			r.Claim = board.Draw // the draw rules can only add draws
		}
	}
	r.Nodes, r.TableHits, r.Elapsed = e.nodes.Load(), e.tableHits.Load(), time.Since(e.deadline.start)
	return r
}
