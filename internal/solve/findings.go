package solve

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/search"
)

// findings is what the parts of one effort have told it.
type findings struct {
	// long is true once the solvers and the prover have joined in.
	long     bool
	proofs   proofs
	reported int // proofs.facts at the last report

	estimate search.Result       // the leader's latest
	lines    []search.Line       // its lines, corrected by the proofs
	scores   [parts]search.Score // the latest of each kind of search

	open     []question
	hopeless map[question]bool // the prover has given these up
}

// recall takes in what the prover has shown in earlier searches. Without that,
// a short search could not follow up a sacrifice that a long one has begun.
func (e *effort) recall() {
	if !e.usesProofs() {
		return
	}
	for _, side := range [...]board.Color{board.Black, board.White} {
		for _, value := range [...]board.Value{board.Draw, board.Win} {
			e.proofs.noteProver(e.prover(seat{proveWins, 0}), side, value)
		}
	}
}

func (e *effort) usesProofs() bool { return e.experienced && !e.alone }

func (e *effort) guided() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.usesProofs()
}

func (e *effort) loss(m board.Move) (score int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.proofs.loses(m) {
		return int(e.proofs.entry(m).line.Score)
	}
	return 0
}

// note takes in a result of any search. Only the leader's gives the estimate.
func (e *effort) note(at seat, found search.Result) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.scores[at.part] = found.Score(); e.usesProofs() {
		e.proofs.noteSearch(found)
	}
	if at == (seat{}) {
		e.estimate = found
	}
	e.review()
}

// review brings the lines, the questions and the shares up to date. The caller holds the lock.
func (e *effort) review() {
	if e.lines = e.estimate.Lines; e.lines != nil && e.proofs.facts > 0 {
		e.lines = e.proofs.amend(e.lines)
	}
	if e.long {
		e.open = e.proofs.questions(e.lines)
		if e.job.Solve && len(e.open) == 0 && !e.mayWin(board.Black) && !e.mayWin(board.White) {
			e.stop()
		}
	}
	e.weights = e.shares()
}

// mayWin reports whether a win for side is still to be proven or disproven, where that is wanted.
func (e *effort) mayWin(side board.Color) bool {
	for _, m := range e.proofs.subjects(e.lines) {
		if e.proofs.isOpen(question{m, side, board.Win}) {
			return true
		}
	}
	return false
}
