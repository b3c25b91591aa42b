// Package solve settles a position: it holds what is proven of one, and shares
// nodes and threads between the search and the prover.
package solve

import (
	"context"
	"math"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
)

// Each round has roundGrowth times the nodes of the one before, so that little
// is lost in starting again, however long the limit.
const firstRound, roundGrowth = 10000, 3

// Run sets out to prove the value of each line of a job that began at start.
func Run(ctx context.Context, searcher *search.Searcher, prover *prove.Prover, job search.Request, start time.Time) search.Result {
	if limit := job.Limits.MoveTime; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, start.Add(limit))
		defer cancel()
	}
	prover.Begin()
	s := scheduler{searcher: searcher, prover: prover, job: job, start: start, proofs: newProofs(job)}
	// The prover knows no history, so the loser might repeat its way out of a win.
	s.mayProveWins = len(claim.Repeated(job.Game)) == 0 && !job.Game.Status().IsDraw()
	return s.run(ctx)
}

// scheduler is the state of one call of Run.
type scheduler struct {
	searcher     *search.Searcher
	prover       *prove.Prover
	job          search.Request
	start        time.Time
	mayProveWins bool

	proofs        proofs
	estimate      search.Result // the search's deepest
	atDepthLimit  bool
	reportedDepth int
	nodes         uint64
	tableHits     uint64
}

func (s *scheduler) run(ctx context.Context) search.Result {
	s.search(ctx, max(min(firstRound, s.nodesLeft()/2), 1), s.job.Threads)
	for round := uint64(firstRound); ; round = min(round*roundGrowth, math.MaxInt64/roundGrowth) {
		questions := s.questions()
		if len(questions) == 0 || ctx.Err() != nil || s.nodesLeft() == 0 {
			break
		}
		if s.nodesLeft() < 2*round {
			round = s.nodesLeft()
		}
		nodes, facts, last := s.nodes, s.proofs.facts, s.atDepthLimit
		s.playRound(ctx, questions, round)
		// A round that learns nothing and spends next to nothing would only be repeated.
		if last || s.proofs.facts == facts && s.nodes-nodes <= round/100 {
			break
		}
	}
	return s.result(s.estimate, 0)
}

func (s *scheduler) nodesLeft() uint64 {
	if limit := s.job.Limits.Nodes; limit > 0 {
		return limit - min(s.nodes, limit)
	}
	return math.MaxUint64
}

func (s *scheduler) search(ctx context.Context, nodes uint64, threads int) {
	job := s.job
	job.Limits, job.Threads = search.Limits{Depth: job.Limits.Depth, Nodes: nodes}, threads
	if job.Report != nil {
		job.Report = s.reportIteration
	}
	facts := s.proofs.facts
	found := s.searcher.Search(ctx, job)
	s.nodes, s.tableHits = s.nodes+found.Nodes, s.tableHits+found.TableHits
	s.atDepthLimit = job.Limits.Depth > 0 && found.Nodes < nodes && ctx.Err() == nil
	s.proofs.noteSearch(found)
	// A turn that is cut short may not get back to the depth of the one before.
	if found.Depth >= s.estimate.Depth || ctx.Err() == nil && nodes > s.estimate.Nodes || s.proofs.facts > facts {
		s.estimate = found
	}
}

// reportIteration passes over the depths that each turn of the search goes through again.
func (s *scheduler) reportIteration(found search.Result) {
	facts := s.proofs.facts
	if s.proofs.noteSearch(found); found.Depth > s.reportedDepth || s.proofs.facts > facts {
		s.reportedDepth = found.Depth
		s.job.Report(s.result(found, found.Nodes))
	}
}

func (s *scheduler) reportProof(q question) {
	s.proofs.noteProof(q, s.prover)
	if s.job.Report != nil {
		s.job.Report(s.result(s.estimate, 0))
	}
}

// result corrects what the search found by what is proven.
func (s *scheduler) result(found search.Result, uncountedNodes uint64) search.Result {
	found.Lines = s.proofs.amend(found.Lines)
	found.Proven, found.AtLeast, found.AtMost = s.proofs.overall().values()
	if found.Proven == board.Draw {
		found.Claim = board.Draw // the draw rules can only add draws
	}
	found.Nodes, found.TableHits, found.Elapsed = s.nodes+uncountedNodes, max(found.TableHits, s.tableHits), time.Since(s.start)
	return found
}
