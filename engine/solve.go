package engine

import (
	"context"
	"math"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
	"github.com/kelso-checkers/kelso/internal/endgame/prove"
	"github.com/kelso-checkers/kelso/search"
)

const (
	// The search gets one part in so many of Hash, and the prover the rest.
	searchHashParts = 4
	// Each round has roundGrowth times the nodes of the one before, so that
	// little is lost in starting again, however long the limit.
	firstRound, roundGrowth = 10000, 3
)

// solve shares the work between the search and the prover, round by round.
func (e *Engine) solve(ctx context.Context, request Request, current settings, arrival time.Time) Result {
	hash := current.hashBytes
	current.hashBytes /= searchHashParts
	e.resources.provide(current)
	if e.resources.prover == nil {
		e.resources.prover = prove.New(hash-current.hashBytes, e.resources.tables)
	}
	e.resources.prover.Begin()
	job := e.job(request, current, arrival)
	if limit := job.Limits.MoveTime; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, arrival.Add(limit))
		defer cancel()
	}
	s := solver{resources: &e.resources, job: job, start: arrival, ledger: newLedger(job)}
	// The prover knows no history, so the loser might repeat its way out of a win.
	s.mayProveWins = len(claim.Repeated(job.Game)) == 0 && !job.Game.Status().IsDraw()
	return s.run(ctx)
}

// seeksProofs reports whether the prover has a part in a request. It has none
// in a game on the clock, or in the search for a mate.
func (r Request) seeksProofs() bool {
	return r.Solve && r.Limits.Clock == nil && r.PonderHit == nil && r.Limits.Mate == 0 && r.Game.Position().HasMove()
}

// solver is the state of one call of solve.
type solver struct {
	resources    *resources
	job          search.Request
	start        time.Time
	mayProveWins bool

	ledger        ledger
	estimate      Result // the search's deepest
	atDepthLimit  bool
	reportedDepth int
	nodes         uint64
	tableHits     uint64
}

func (s *solver) run(ctx context.Context) Result {
	s.search(ctx, max(min(firstRound, s.nodesLeft()/2), 1), s.job.Threads)
	for round := uint64(firstRound); ; round = min(round*roundGrowth, math.MaxInt64/roundGrowth) {
		questions := s.questions()
		if len(questions) == 0 || ctx.Err() != nil || s.nodesLeft() == 0 {
			break
		}
		if s.nodesLeft() < 2*round {
			round = s.nodesLeft()
		}
		nodes, facts, last := s.nodes, s.ledger.facts, s.atDepthLimit
		s.playRound(ctx, questions, round)
		// A round that learns nothing and spends next to nothing would only be repeated.
		if last || s.ledger.facts == facts && s.nodes-nodes <= round/100 {
			break
		}
	}
	return s.result(s.estimate, 0)
}

func (s *solver) nodesLeft() uint64 {
	if limit := s.job.Limits.Nodes; limit > 0 {
		return limit - min(s.nodes, limit)
	}
	return math.MaxUint64
}

func (s *solver) search(ctx context.Context, nodes uint64, threads int) {
	job := s.job
	job.Limits, job.Threads = Limits{Depth: job.Limits.Depth, Nodes: nodes}, threads
	if job.Report != nil {
		job.Report = s.reportIteration
	}
	facts := s.ledger.facts
	found := s.resources.search(ctx, job)
	s.nodes, s.tableHits = s.nodes+found.Nodes, s.tableHits+found.TableHits
	s.atDepthLimit = job.Limits.Depth > 0 && found.Nodes < nodes && ctx.Err() == nil
	s.ledger.noteSearch(found)
	// A turn that is cut short may not get back to the depth of the one before.
	if found.Depth >= s.estimate.Depth || ctx.Err() == nil && nodes > s.estimate.Nodes || s.ledger.facts > facts {
		s.estimate = found
	}
}

// reportIteration passes over the depths that each turn of the search goes through again.
func (s *solver) reportIteration(found Result) {
	facts := s.ledger.facts
	if s.ledger.noteSearch(found); found.Depth > s.reportedDepth || s.ledger.facts > facts {
		s.reportedDepth = found.Depth
		s.job.Report(s.result(found, found.Nodes))
	}
}

func (s *solver) reportProof(q question) {
	s.ledger.noteProof(q, s.resources.prover)
	if s.job.Report != nil {
		s.job.Report(s.result(s.estimate, 0))
	}
}

// result corrects what the search found by what is proven.
func (s *solver) result(found Result, uncountedNodes uint64) Result {
	found.Lines = s.ledger.amend(found.Lines)
	found.Proven, found.AtLeast, found.AtMost = s.ledger.overall().verdict()
	if found.Proven == board.Draw {
		found.Claim = board.Draw // the draw rules can only add draws
	}
	found.Nodes, found.TableHits, found.Elapsed = s.nodes+uncountedNodes, max(found.TableHits, s.tableHits), time.Since(s.start)
	return found
}
