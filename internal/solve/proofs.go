package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
)

// longestWin keeps the score of a long proof among those of wins.
const longestWin = 900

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
	position       board.Position
	entries        []entry
	facts          int // how often a bound has moved or a line grown shorter
	lines          int // how many are wanted
	quietPliesLeft int
	// winPlies is the longest win that the prover may show, or 0 if it may show none.
	winPlies int
	claim    board.Value // that of a search which has proven the position
	// beyondRules is true once a move has lost by a proof that the 40-move rule might spoil.
	beyondRules bool
	// asksAboutPosition lets the prover choose the move, as well as judge the lines.
	asksAboutPosition bool
	// isGame means that a move is to be played, so its own value matters too.
	isGame bool
}

func newProofs(job search.Request) proofs {
	p := proofs{position: job.Game.Position(), lines: max(job.Lines, 1), asksAboutPosition: true, isGame: !job.Analysis && !job.Solve}
	for _, m := range p.position.Moves() {
		allowed := len(job.Moves) == 0 || slices.Contains(job.Moves, m)
		p.entries = append(p.entries, entry{move: m, allowed: allowed})
		p.asksAboutPosition = p.asksAboutPosition && allowed
	}
	p.quietPliesLeft = board.QuietLimit - job.Game.QuietPlies()
	// The prover knows no history, so the loser might repeat its way out of a win.
	// Nor does it know the 40-move rule, which only analysis may ignore.
	if len(claim.Repeated(job.Game)) == 0 && !job.Game.Status().IsDraw() {
		if p.winPlies = p.quietPliesLeft; !p.isGame {
			p.winPlies = math.MaxInt
		}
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

// loses reports whether a move is proven to lose, while another that is allowed is not.
func (p *proofs) loses(m board.Move) bool {
	return p.entry(m).High() == board.Loss && slices.ContainsFunc(p.entries, func(e entry) bool { return e.allowed && e.High() > board.Loss })
}

// show keeps the line of a proof. Of two wins it keeps the nearer, so that play makes progress.
func (p *proofs) show(e *entry, by Bounds, line search.Line) {
	if p.narrow(e, by) || e.line.Moves == nil {
		e.line = line
	} else if by.Exact() == board.Win && line.Score > e.line.Score {
		e.line = line
		p.facts++
	}
}

func (p *proofs) noteSearch(found search.Result) {
	for _, line := range found.Lines {
		if line.Proven != board.Unknown {
			p.show(p.entry(line.Moves[0]), BoundsOfLine(line), line)
		}
	}
	// A search passes over the moves that the prover has shown to lose.
	if found.Claim != board.Loss || !p.beyondRules {
		p.claim = cmp.Or(found.Claim, p.claim)
	}
	if found.Proven != board.Unknown {
		for i := range p.entries {
			p.narrow(&p.entries[i], Between(board.Loss, found.Proven))
		}
	}
}

// noteProver takes in the moves after which the prover knows that side gets at least value.
func (p *proofs) noteProver(prover *prove.Prover, side board.Color, value board.Value) {
	shown := Between(value, board.Win)
	if side != p.position.Turn() {
		shown = shown.Opposite()
	}
	for i := range p.entries {
		e := &p.entries[i]
		after := question{move: e.move, side: side, value: value}.goal(p.position)
		plies, proven := prover.Knows(after)
		switch {
		case !proven || !e.allowed || value == board.Win && plies+1 >= p.winPlies:
		case shown.AtMost != 0:
			p.narrow(e, shown)
		default:
			line := search.Line{Moves: append([]board.Move{e.move}, prover.Line(after)...)}
			if value == board.Win {
				line.Score = search.Score(scale.TableScore(shown.Exact(), min(plies+1, longestWin)))
			}
			p.show(e, shown, line)
			p.beyondRules = p.beyondRules || shown.Exact() == board.Loss && plies+1 >= p.quietPliesLeft
		}
	}
}

// noteAnswer takes in a question that the prover has answered with yes.
func (p *proofs) noteAnswer(q question, prover *prove.Prover) {
	p.noteProver(prover, q.side, q.value)
	// What the opponent can force from the position, it can force after every
	// move, though a crowded memory may have lost the proof of some.
	if q.move.IsZero() && q.side != p.position.Turn() && (q.value == board.Draw || p.winPlies == math.MaxInt) {
		for i := range p.entries {
			p.narrow(&p.entries[i], Between(q.value, board.Win).Opposite())
		}
	}
	// Or it has kept the proof but lost its first move.
	if q.move.IsZero() && p.isOpen(q) {
		p.asksAboutPosition = false
	}
}

// amend returns the best lines, given the search's.
func (p *proofs) amend(found []search.Line) []search.Line {
	var lines []search.Line
	for _, line := range found {
		lines = append(lines, p.entry(line.Moves[0]).amend(line))
	}
	for _, e := range p.entries {
		isListed := slices.ContainsFunc(found, func(line search.Line) bool { return line.Moves[0] == e.move })
		if e.allowed && e.Low() > board.Loss && !isListed && e.line.Moves != nil {
			e.line.Depth = found[0].Depth
			lines = append(lines, e.amend(e.line))
		}
	}
	slices.SortStableFunc(lines, func(a, b search.Line) int {
		x, y := p.entry(a.Moves[0]), p.entry(b.Moves[0])
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(y.Low(), x.Low()), cmp.Compare(y.High(), x.High()))
	})
	return lines[:min(len(lines), p.lines)]
}

// isShownBetter compares a search's line with the one on record, when both prove the same.
func (e *entry) isShownBetter(line search.Line) bool {
	return e.Exact() == board.Win && e.line.Score > line.Score || e.line.Score == line.Score && len(e.line.Moves) > len(line.Moves)
}

// amend gives a line its verdict, and a score that does not contradict it.
func (e *entry) amend(line search.Line) search.Line {
	line.Proven, line.AtLeast, line.AtMost = e.values()
	switch {
	case line.Proven == board.Win || line.Proven == board.Loss:
		if e.line.Score.Proven() == line.Proven && (line.Score.Proven() != line.Proven || e.isShownBetter(line)) {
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
