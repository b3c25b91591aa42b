package solve

import (
	"cmp"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
)

// entry is what is proven about one move.
type entry struct {
	Bounds
	move    board.Move
	allowed bool // the request lets it be chosen
	// line shows the proof. Its Moves are nil until there is one that it shows.
	line search.Line
}

// proofs gathers what the search and the prover have proven, move by move.
type proofs struct {
	position board.Position
	entries  []entry
	facts    int // how often a bound has moved
	lines    int // how many are wanted
	// asksAboutPosition lets the prover choose the move, as well as judge the lines.
	asksAboutPosition bool
}

func newProofs(job search.Request) proofs {
	p := proofs{position: job.Game.Position(), lines: max(job.Lines, 1), asksAboutPosition: true}
	for _, m := range p.position.Moves() {
		allowed := len(job.Moves) == 0 || slices.Contains(job.Moves, m)
		p.entries = append(p.entries, entry{move: m, allowed: allowed})
		p.asksAboutPosition = p.asksAboutPosition && allowed
	}
	return p
}

func (p *proofs) entry(m board.Move) *entry {
	return &p.entries[slices.IndexFunc(p.entries, func(e entry) bool { return e.move == m })]
}

// overall returns the bounds of the position.
func (p *proofs) overall() Bounds {
	b := Between(board.Loss, board.Loss)
	for _, e := range p.entries {
		b = b.Or(e.Bounds)
	}
	return b
}

func (p *proofs) isOpen(q question) bool {
	b := p.overall()
	if !q.move.IsZero() {
		b = p.entry(q.move).Bounds
	}
	if q.side != p.position.Turn() {
		b = b.Opposite()
	}
	return b.Low() < q.value && q.value <= b.High()
}

// narrow reports whether the bounds told anything new about a move.
func (p *proofs) narrow(e *entry, by Bounds) bool {
	narrower := e.And(by)
	if narrower == e.Bounds {
		return false
	}
	e.Bounds = narrower
	p.facts++
	return true
}

func (p *proofs) noteSearch(found search.Result) {
	for _, line := range found.Lines {
		if e := p.entry(line.Moves[0]); line.Proven != board.Unknown {
			p.narrow(e, Between(line.Proven, line.Proven))
			e.line = line
		}
	}
	if found.Proven != board.Unknown {
		for i := range p.entries {
			p.narrow(&p.entries[i], Between(board.Loss, found.Proven))
		}
	}
}

// noteProof takes in a question that the prover has answered with yes.
func (p *proofs) noteProof(q question, prover *prove.Prover) {
	forMover := q.side == p.position.Turn()
	shown := Between(board.Loss, q.value.Opposite())
	if forMover {
		shown = Between(q.value, board.Win)
	}
	for i := range p.entries {
		e := &p.entries[i]
		after := question{move: e.move, side: q.side, value: q.value}.goal(p.position)
		// What the opponent can force from the position, it can force after every move.
		applies := q.move == e.move || q.move.IsZero() && (!forMover || prover.Knows(after))
		if applies && p.narrow(e, shown) && (forMover || q.value == board.Win) {
			e.line = search.Line{Moves: append([]board.Move{e.move}, prover.Line(after)...)}
		}
	}
	// A crowded memory has kept the proof but lost its first move.
	p.asksAboutPosition = p.asksAboutPosition && !p.isOpen(q)
}

// amend returns the best lines, given the search's.
func (p *proofs) amend(found []search.Line) []search.Line {
	var lines []search.Line
	for _, line := range found {
		lines = append(lines, p.entry(line.Moves[0]).amend(line))
	}
	for _, e := range p.entries {
		isListed := slices.ContainsFunc(found, func(line search.Line) bool { return line.Moves[0] == e.move })
		if e.allowed && e.Low() > board.Loss && !isListed {
			e.line.Depth = found[0].Depth
			lines = append(lines, e.amend(e.line))
		}
	}
	slices.SortStableFunc(lines, func(a, b search.Line) int {
		x, y := p.entry(a.Moves[0]), p.entry(b.Moves[0])
		// The search's order among proven lines stands: it knows which wins make progress.
		if x.Exact() != board.Unknown && x.Bounds == y.Bounds {
			return 0
		}
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(y.Low(), x.Low()), cmp.Compare(y.High(), x.High()))
	})
	return lines[:min(len(lines), p.lines)]
}

// amend gives a line its verdict, and a score that does not contradict it.
func (e *entry) amend(line search.Line) search.Line {
	line.Proven, line.AtLeast, line.AtMost = e.values()
	switch {
	case line.Proven == board.Win || line.Proven == board.Loss:
		if line.Score.Proven() == line.Proven {
			break
		}
		if e.line.Moves != nil {
			line.Moves, line.Score = e.line.Moves, e.line.Score
		}
		if line.Score.Proven() != line.Proven {
			line.Score = search.Score(scale.TableScore(line.Proven, len(line.Moves)))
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
