package puzzle

import (
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

const (
	shortestSolution, longestSolution = 3, 13 // plies
	// A free move is one for which another would do. With more of them, the play is technique and no puzzle.
	mostFreeMoves = 1
	defenceNodes  = 4000
)

// solve plays the solution until its point is seen, and reports whether that comes soon enough.
func (f *finder) solve(p *puzzle) bool {
	task := problem.Statement{Mover: p.start.Turn(), Solver: p.start.Turn(), Goal: p.goal}
	game, freeMoves := board.NewGame(p.start), 0
	for m := p.key; game.Play(m) == nil && game.Plies() <= longestSolution && !game.Status().IsDraw(); {
		if p.solution = game.Moves(); isShown(task, game, freeMoves) {
			return game.Plies() >= shortestSolution && f.endsIn(task, game.Position())
		} else if !game.Position().HasMove() {
			return false
		}
		if game.Position().Turn() != task.Solver {
			m = f.defence(game, p.goal)
			continue
		}
		best, _ := f.search(game, f.times(stepTimes))
		if m = best.Moves[0]; !m.IsCapture() && !f.isOnlyMove(game, best, f.times(stepTimes)) {
			freeMoves++
		}
		if goalOf(best, likely) != p.goal || freeMoves > mostFreeMoves {
			return false
		}
	}
	return false
}

// endsIn reports whether the last position of a solution still has its goal.
func (f *finder) endsIn(task problem.Statement, last board.Position) bool {
	if !last.HasMove() {
		return true
	}
	line, _ := f.search(board.NewGame(last), f.times(proofTimes))
	if last.Turn() != task.Solver {
		line.Chances = line.Chances.Opposite()
	}
	return goalOf(line, sure) == task.Goal
}

// isShown reports whether a solution may end. A draw has been shown when the
// sides are level, and an exchange is over or the solver has had a choice again.
func isShown(task problem.Statement, game *board.Game, freeMoves int) bool {
	p := game.Position()
	if !p.HasMove() {
		return p.Turn() != task.Solver && task.Goal == board.Win
	}
	if task.Goal == board.Win {
		return task.IsOver(game)
	}
	own, other := p.Sides()
	return game.Plies() >= shortestSolution && bits.OnesCount32(own) == bits.OnesCount32(other) &&
		(task.IsOver(game) || freeMoves > 0 && !p.HasCapture() && !p.Pass().HasCapture())
}

// defence is the reader's choice, since the tables make all moves that lose or draw look alike.
// A loser often does best to give a piece away, but that would hide the threat from a student.
func (f *finder) defence(game *board.Game, goal board.Value) board.Move {
	position := game.Position()
	best := f.read(game, position.Moves())
	if goal == board.Win {
		return f.withoutGift(game, best, position.Moves())
	}
	return best
}

// withoutGift returns a move, unless it is a gift and one of the moves is not: then the reader chooses among those.
func (f *finder) withoutGift(game *board.Game, m board.Move, moves []board.Move) board.Move {
	gives := func(m board.Move) bool { return isGift(game.Position(), m) }
	if others := slices.DeleteFunc(moves, gives); gives(m) && len(others) > 0 {
		return f.read(game, others)
	}
	return m
}

// isGift reports whether a step offers a piece that was safe, and gets none for it.
func isGift(position board.Position, m board.Move) bool {
	after := position.Play(m)
	return !m.IsCapture() && !position.Pass().HasCapture() && slices.ContainsFunc(after.Moves(), func(reply board.Move) bool {
		return reply.IsCapture() && !after.Play(reply).HasCapture()
	})
}

func (f *finder) read(game *board.Game, moves []board.Move) board.Move {
	if len(moves) == 1 {
		return moves[0]
	}
	f.reader.NewGame()
	found, _ := f.reader.Search(f.ctx, engine.Request{Game: game, Limits: engine.Limits{Nodes: defenceNodes}, Moves: moves, Analysis: true})
	return found.Best()
}

// explain refutes the try, and reports whether a student is left with something to see.
func (f *finder) explain(p *puzzle) bool {
	game := board.NewGame(p.start)
	if p.natural != p.key { // a short search gives a man to put off a loss, but that tempts no student
		p.natural = f.withoutGift(game, p.natural, movesBut(p.start, p.key))
	}
	if p.try() != p.key {
		tried, err := review.Try(f.ctx, f.engine, game, p.try(), f.times(stepTimes))
		if err != nil {
			return false
		}
		// A mistake that a person made deserves its answer. Another is shown only if it teaches something.
		if r := tried.Refutation; p.try() == p.played || r.Reason != "" && len(r.Moves) < longestSolution {
			p.refutation = r
		}
	}
	isSacrifice := p.solution[1].IsCapture() && !p.beginsWithExchange()
	if p.goal == board.Draw {
		return isSacrifice || p.refutation.Reason != ""
	}
	// To attack a piece and take it is too plain, unless it is easily missed.
	return isSacrifice || len(p.solution) > shortestSolution || p.try() != p.key
}

// beginsWithExchange reports whether the key only trades pieces: both sides take as many, and that is all.
func (p puzzle) beginsWithExchange() bool {
	after := p.start.Play(p.solution[0]).Play(p.solution[1]).Play(p.solution[2])
	return bits.OnesCount32(p.solution[1].Captured()) == bits.OnesCount32(p.solution[2].Captured()) && !after.HasCapture()
}
