package engine

import (
	"cmp"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/endgame/prove"
	"github.com/kelso-checkers/kelso/search"
)

// bounds are the least and the most that the mover is proven to get.
type bounds struct{ low, high board.Value }

func (b bounds) verdict() (proven, atLeast, atMost board.Value) {
	switch {
	case b.low == b.high:
		proven = b.low
	case b.low == board.Draw:
		atLeast = board.Draw
	case b.high == board.Draw:
		atMost = board.Draw
	}
	return proven, atLeast, atMost
}

// entry is what is proven about one move.
type entry struct {
	bounds
	move    board.Move
	allowed bool // the request lets it be chosen
	// line shows the proof. Its Moves are nil until there is one that it shows.
	line Line
}

// ledger gathers the proofs of the search and the prover, move by move.
type ledger struct {
	position board.Position
	entries  []entry
	facts    int // how often a bound has moved
	lines    int // how many are wanted
	// asksAboutPosition lets the prover choose the move, as well as judge the lines.
	asksAboutPosition bool
}

func newLedger(job search.Request) ledger {
	l := ledger{position: job.Game.Position(), lines: max(job.Lines, 1), asksAboutPosition: true}
	for _, m := range l.position.Moves() {
		allowed := len(job.Moves) == 0 || slices.Contains(job.Moves, m)
		l.entries = append(l.entries, entry{bounds: bounds{board.Loss, board.Win}, move: m, allowed: allowed})
		l.asksAboutPosition = l.asksAboutPosition && allowed
	}
	return l
}

func (l *ledger) entry(m board.Move) *entry {
	return &l.entries[slices.IndexFunc(l.entries, func(e entry) bool { return e.move == m })]
}

// overall returns the bounds of the position.
func (l *ledger) overall() (b bounds) {
	for _, e := range l.entries {
		b = bounds{max(b.low, e.low), max(b.high, e.high)}
	}
	return b
}

func (l *ledger) isOpen(q question) bool {
	b := l.overall()
	if !q.move.IsZero() {
		b = l.entry(q.move).bounds
	}
	if q.side != l.position.Turn() {
		b = bounds{b.high.Opposite(), b.low.Opposite()}
	}
	return b.low < q.value && q.value <= b.high
}

// narrow reports whether the bounds told anything new about a move.
func (l *ledger) narrow(e *entry, by bounds) bool {
	narrower := bounds{max(e.low, by.low), min(e.high, by.high)}
	if narrower == e.bounds {
		return false
	}
	e.bounds = narrower
	l.facts++
	return true
}

func (l *ledger) noteSearch(found Result) {
	for _, line := range found.Lines {
		if e := l.entry(line.Moves[0]); line.Proven != board.Unknown {
			l.narrow(e, bounds{line.Proven, line.Proven})
			e.line = line
		}
	}
	if found.Proven != board.Unknown {
		for i := range l.entries {
			l.narrow(&l.entries[i], bounds{board.Loss, found.Proven})
		}
	}
}

// noteProof takes in a question that the prover has answered with yes.
func (l *ledger) noteProof(q question, prover *prove.Prover) {
	forMover := q.side == l.position.Turn()
	shown := bounds{board.Loss, q.value.Opposite()}
	if forMover {
		shown = bounds{q.value, board.Win}
	}
	for i := range l.entries {
		e := &l.entries[i]
		after := question{move: e.move, side: q.side, value: q.value}.goal(l.position)
		// What the opponent can force from the position, it can force after every move.
		applies := q.move == e.move || q.move.IsZero() && (!forMover || prover.Knows(after))
		if applies && l.narrow(e, shown) && (forMover || q.value == board.Win) {
			e.line = Line{Moves: append([]board.Move{e.move}, prover.Line(after)...)}
		}
	}
	// A crowded memory has kept the proof but lost its first move.
	l.asksAboutPosition = l.asksAboutPosition && !l.isOpen(q)
}

// amend returns the best lines, given the search's.
func (l *ledger) amend(found []Line) []Line {
	var lines []Line
	for _, line := range found {
		lines = append(lines, l.entry(line.Moves[0]).amend(line))
	}
	for _, e := range l.entries {
		isListed := slices.ContainsFunc(found, func(line Line) bool { return line.Moves[0] == e.move })
		if e.allowed && e.low > board.Loss && !isListed {
			e.line.Depth = found[0].Depth
			lines = append(lines, e.amend(e.line))
		}
	}
	slices.SortStableFunc(lines, func(a, b Line) int {
		x, y := l.entry(a.Moves[0]), l.entry(b.Moves[0])
		// The search's order among proven lines stands: it knows which wins make progress.
		if x.low == x.high && x.bounds == y.bounds {
			return 0
		}
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(y.low, x.low), cmp.Compare(y.high, x.high))
	})
	return lines[:min(len(lines), l.lines)]
}

// amend gives a line its verdict, and a score that does not contradict it.
func (e *entry) amend(line Line) Line {
	line.Proven, line.AtLeast, line.AtMost = e.verdict()
	switch {
	case line.Proven == board.Win || line.Proven == board.Loss:
		if line.Score.Proven() == line.Proven {
			break
		}
		if e.line.Moves != nil {
			line.Moves, line.Score = e.line.Moves, e.line.Score
		}
		if line.Score.Proven() != line.Proven {
			line.Score = Score(scale.TableScore(line.Proven, len(line.Moves)))
		}
	case line.Proven == board.Draw:
		line.Score = 0
	case line.AtLeast == board.Draw:
		line.Score = max(line.Score, 0)
	case line.AtMost == board.Draw:
		line.Score = min(line.Score, 0)
	}
	return line
}
