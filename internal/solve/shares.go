package solve

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/search"
)

// part is a kind of work on a position.
type part int

const (
	play       part = iota // the ordinary search
	wideAttack             // the two solvers, for a win for the mover
	deepAttack
	wideCounter // and for the opponent
	deepCounter
	proveWins
	proveDraws
	parts
)

// ShortSearch is the nodes after which the other parts join the ordinary search.
const ShortSearch = 200_000

// longFrom waits longer in a game on the clock, whose positions seldom hide anything.
func longFrom(job search.Request) uint64 {
	switch {
	case job.Solve:
		return 0
	case !job.Analysis && (job.Limits.Clock != nil || job.Limits.MoveTime > 0):
		return 1_000_000
	}
	return ShortSearch
}

// From clearLead a win is worth looking for, and from winningLead it is the likelier result.
const clearLead, winningLead = 25, 70

// The solvers that attack for the mover weigh 4 together. These weights are beside that.
const (
	playWeight, solvingPlayWeight = 4, 0.3
	// The leader has confirmingWeight while a solver scores confirmScore, and confirmGap more than it does.
	confirmingWeight         = 6
	confirmScore, confirmGap = 90, 10
	// The solvers keep defendingShare of their weights when the mover is behind.
	defendingShare = 0.25
	// A draw is two questions, and is wanted most when all is spent on a proof.
	drawsWeight, solvingDrawsWeight = 0.3, 1.4
	// The prover succeeds early or seldom. Its weight halves in fadeNodes of its own, and tends to fadedShare.
	fadeNodes, fadedShare = 10_000, 0.08
)

// shares returns the weight of each part. The caller holds the lock.
func (e *effort) shares() (weights [parts]float64) {
	if weights[play] = playWeight; !e.long {
		return weights
	}
	score, mover := e.estimate.Score(), e.proofs.position.Turn()
	if max(e.scores[wideAttack], e.scores[deepAttack]) >= max(score+confirmGap, confirmScore) {
		weights[play] = confirmingWeight
	} else if e.job.Solve && !e.onClock() {
		weights[play] = solvingPlayWeight
	}
	if e.mayWin(mover) {
		weights[wideAttack] = e.wideWeight(score)
		weights[deepAttack] = 4 - weights[wideAttack]
	}
	if e.mayWin(mover.Other()) {
		counter := byLead(score, 2, 0.6, 0.2, 0, 0)
		weights[wideCounter], weights[deepCounter] = counter, counter
	}
	// The ordinary search is the best at finding the one move that saves a game.
	if score <= -clearLead && !e.job.Solve {
		for p := wideAttack; p <= deepCounter; p++ {
			weights[p] *= defendingShare
		}
	}
	weights[proveWins], weights[proveDraws] = e.proverWeight(proveWins), drawsWeight*e.proverWeight(proveDraws)
	if e.job.Solve {
		weights[proveDraws] = solvingDrawsWeight * e.proverWeight(proveDraws)
	}
	return weights
}

// wideWeight is the wide solver's part of what the mover's solvers have.
func (e *effort) wideWeight(score search.Score) float64 {
	switch wide, deep := e.scores[wideAttack], e.scores[deepAttack]; {
	case max(wide, deep) < tuning.FinishScore:
		// A win that does not show in the score is a sacrifice, which is the wide solver's kind.
		return byLead(score, 3, 3, 3, 2, 2)
	case deep > wide:
		// Both would turn into the same finisher, and one is quicker with all the nodes.
		return 0
	}
	return 4
}

func (e *effort) proverWeight(kind part) (most float64) {
	for _, q := range e.open {
		if q.part() == kind && !e.hopeless[q] {
			most = max(most, e.weight(q))
		}
	}
	return most * (fadedShare + (1-fadedShare)*fadeNodes/(fadeNodes+float64(e.spent[kind])))
}

func (q question) part() part {
	if q.value == board.Win {
		return proveWins
	}
	return proveDraws
}

// weight favours what the score makes likely. A fortress scores like a win, so
// a draw is never given up, and a composer hides a win whatever the score.
func (e *effort) weight(q question) float64 {
	lead := e.lines[0].Score
	for _, line := range e.lines {
		if line.Moves[0] == q.move {
			lead = line.Score
		}
	}
	forMover := q.side == e.proofs.position.Turn()
	if !forMover {
		lead = -lead
	}
	if q.value == board.Draw {
		return byLead(lead, 0.7, 3, 4, 1.5, 0.35)
	}
	if forMover {
		return byLead(lead, 0.4, 0.4, 0.4, 1, 6)
	}
	return byLead(lead, 0, 0, 0.1, 1, 6)
}

func byLead(lead search.Score, losing, behind, level, ahead, winning float64) float64 {
	switch {
	case lead <= -winningLead:
		return losing
	case lead <= -clearLead:
		return behind
	case lead < clearLead:
		return level
	case lead < winningLead:
		return ahead
	}
	return winning
}
