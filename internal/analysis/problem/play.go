package problem

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

const (
	// A line is cut off at longestLine plies, or after longestGuess that are not proven.
	longestLine, longestGuess = 200, 30
	mostVariations            = 4
	readerNodes               = 20000
	// A defence is a main one if it scores within defenceMargin of the best.
	defenceMargin = 60
)

// NewReader returns an engine that has no tables, and so weighs moves more as a person
// does. It scores its three best.
func NewReader() *engine.Engine {
	e := engine.New()
	for _, option := range [][2]string{{"Hash", "1"}, {"EndgamePieces", "0"}, {"MultiPV", "3"}} {
		if err := e.SetOption(option[0], option[1]); err != nil {
			panic(err)
		}
	}
	return e
}

// statementOf returns the task in a position that has a value for the side to move.
func statementOf(mover board.Color, value board.Value) Statement {
	if value == board.Loss {
		return Statement{Mover: mover, Solver: mover.Other(), Goal: board.Win}
	}
	return Statement{Mover: mover, Solver: mover, Goal: value}
}

// play is a line being played out.
type play struct {
	game   *board.Game
	proven int // plies
	// others holds the main defences that were passed over, by ply.
	others map[int][]board.Move
}

func (x *inquiry) playSolution(ctx context.Context, game *board.Game, best board.Move, s *Solution) {
	t := statementOf(game.Position().Turn(), s.Value)
	main := play{game: game.Clone(), others: map[int][]board.Move{}}
	isProven := s.Proven.Low() >= s.Value && (s.Value > board.Loss || s.Proven.High() == board.Loss)
	if t.Solver == t.Mover {
		if len(s.Keys) > 0 && !slices.Contains(s.Keys, best) {
			best = s.Keys[0]
		}
		main.add(best, isProven)
	}
	x.overspent = x.allowance(solutionTimes)
	s.Finished = x.playOn(ctx, t, &main, isProven)
	moves := main.game.Moves()
	s.Line, s.ProvenPlies = pdn.LineOf(moves), main.proven

	variations := 0
	for ply, m := range moves {
		if ply > 0 && ply < main.proven && game.Position().Turn() == t.Solver {
			s.Duals = append(s.Duals, x.duals(ctx, t, game, m)...)
		}
		for _, defence := range main.others[ply] {
			if variations++; variations <= mostVariations && !x.overspent() {
				s.Line.Plies[ply].Notes = append(s.Line.Plies[ply].Notes, x.variation(ctx, t, game, defence, ply < main.proven))
			}
		}
		_ = game.Play(m) // it has been played once
	}
	s.Overspent = x.overspent()
	if main.proven > 0 && main.proven < len(moves) {
		markEstimate(&s.Line, main.proven)
	}
}

func (p *play) add(m board.Move, isProven bool) {
	if _ = p.game.Play(m); isProven { // the engine's moves are legal
		p.proven = p.game.Plies()
	}
}

// playOn reports whether it got to a position that is plainly over.
func (x *inquiry) playOn(ctx context.Context, t Statement, p *play, isProven bool) bool {
	for !t.IsOver(p.game) {
		if plies := p.game.Plies(); plies >= longestLine || plies-p.proven >= longestGuess || p.game.Status().IsDraw() || x.overspent() || ctx.Err() != nil {
			return false
		}
		if p.game.Position().Turn() == t.Solver {
			found := x.ask(ctx, p.game, stepPart, settles(t.Goal))
			isProven = isProven && lineBounds(found).Low() >= t.Goal
			p.add(found.Best(), isProven)
			continue
		}
		defences := x.defences(ctx, p.game)
		p.others[p.game.Plies()] = defences[1:]
		p.add(defences[0], isProven)
	}
	return true
}

// defences returns the moves that look best, in order.
func (x *inquiry) defences(ctx context.Context, game *board.Game) (moves []board.Move) {
	if moves := game.Position().Moves(); len(moves) == 1 {
		return moves
	}
	limits := partOf(x.limits, readerPart)
	limits.Depth, limits.Nodes = 0, min(cmp.Or(limits.Nodes, readerNodes), readerNodes)
	found, _ := x.reader.Search(ctx, engine.Request{Game: game, Limits: limits, Analysis: true})
	x.nodes += found.Nodes
	for _, line := range found.Lines {
		if line.Score >= found.Score()-defenceMargin {
			moves = append(moves, line.Moves[0])
		}
	}
	return moves
}

func (x *inquiry) variation(ctx context.Context, t Statement, before *board.Game, defence board.Move, isProven bool) pdn.Note {
	side := play{game: before.Clone(), proven: before.Plies(), others: map[int][]board.Move{}}
	side.add(defence, isProven)
	x.playOn(ctx, t, &side, isProven)
	line := pdn.LineOf(side.game.Moves()[before.Plies():])
	if isProven && side.proven < side.game.Plies() {
		markEstimate(&line, side.proven-before.Plies())
	}
	return pdn.Variation(line)
}

func markEstimate(line *pdn.Line, provenPlies int) {
	last := &line.Plies[provenPlies-1]
	last.Notes = append(last.Notes, ownComment("the rest is an estimate"))
}

func (x *inquiry) duals(ctx context.Context, t Statement, game *board.Game, played board.Move) (duals []Dual) {
	for _, m := range game.Position().Moves() {
		if m != played && !takesBack(game, m) && !x.overspent() && lineBounds(x.ask(ctx, game, dualPart, settles(t.Goal), m)).Low() >= t.Goal {
			duals = append(duals, Dual{game.Plies(), m})
		}
	}
	return duals
}

// takesBack reports whether m undoes the mover's last move, which only loses time.
func takesBack(game *board.Game, m board.Move) bool {
	if game.QuietPlies() < 2 {
		return false
	}
	last := game.Moves()[game.Plies()-2]
	return m.From() == last.To() && m.To() == last.From()
}
