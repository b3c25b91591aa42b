package solve

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/team"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
)

const (
	// Each attempt of the prover has attemptShare of its nodes so far, so that
	// little is lost in going from one question to another.
	firstAttempt, attemptShare = 256, 0.2
)

// work returns what a seat does. The caller holds the lock, and the work runs without it.
func (e *effort) work(at seat) func(team.Pause) {
	if at.part == proveWins || at.part == proveDraws {
		prover := e.prover(at)
		return func(pause team.Pause) { e.prove(at, prover, pause) }
	}
	searcher, job := e.searcher(at), e.job
	job.Limits = search.Limits{Depth: job.Limits.Depth, Mate: job.Limits.Mate}
	job.PonderHit, job.Report = nil, func(found search.Result) { e.note(at, found) }
	role := team.Role{Copy: at.copy, Aside: true, Attacker: job.Game.Position().Turn(), Guided: e.guided, Loss: e.loss}
	switch at.part {
	case wideAttack, deepAttack:
		role.Solver = 1 + int(at.part-wideAttack)
	case wideCounter, deepCounter:
		role.Solver, role.Attacker = 1+int(at.part-wideCounter), role.Attacker.Other()
	}
	return func(pause team.Pause) {
		role.Pause = pause
		searcher.SearchAs(e.ctx, job, role)
	}
}

// prove takes the open questions of its kind in turn, each by its weight.
func (e *effort) prove(at seat, prover *prove.Prover, pause team.Pause) {
	spent, total := map[question]uint64{}, uint64(0)
	futile := map[question]bool{}
	for !e.over() {
		q, found := e.nextQuestion(at.part, spent, futile)
		if !found && at.copy > 0 {
			return
		} else if !found {
			pause(0, 0) // the part has no share now, so this ends its turn before long
			continue
		}
		outcome := prover.Attempt(q.goal(e.proofs.position), firstAttempt+uint64(attemptShare*float64(total)), func(nodes, _ uint64) uint64 {
			spent[q], total = spent[q]+nodes, total+nodes
			return pause(nodes, 0)
		})
		e.mu.Lock()
		if outcome == prove.Proven {
			e.proofs.noteAnswer(q, prover)
		} else {
			e.proofs.noteProver(prover, q.side, q.value) // it may hold for some moves
		}
		// Only the first prover has a fortress to try. A proof may be of no use, if it is too long.
		if futile[q] = outcome != prove.Unfinished; futile[q] && at.copy == 0 {
			e.hopeless[q] = true
		}
		e.review()
		e.mu.Unlock()
	}
}

// nextQuestion returns the one that is furthest behind its share.
func (e *effort) nextQuestion(kind part, spent map[question]uint64, futile map[question]bool) (next question, found bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	open := slices.DeleteFunc(slices.Clone(e.open), func(q question) bool { return q.part() != kind || futile[q] || e.weight(q) == 0 })
	for _, q := range open {
		if !found || float64(spent[q]+1)/e.weight(q) < float64(spent[next]+1)/e.weight(next) {
			next, found = q, true
		}
	}
	return next, found
}
