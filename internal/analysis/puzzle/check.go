package puzzle

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

// The chance that an outcome needs: to be looked into, and to be printed without a proof.
const likely, sure = 0.6, 0.9

// The later searches have so many times the nodes of the first look at a position.
const (
	stepTimes  = 4 // for each move of a solution
	proofTimes = 16
	checkTimes = 64
)

// goalOf returns the win or the draw that has at least the given chance, or Unknown.
func goalOf(line review.Line, chance float64) board.Value {
	switch {
	case line.Chances.Win >= chance:
		return board.Win
	case line.Chances.Draw >= chance:
		return board.Draw
	}
	return board.Unknown
}

// chanceOfMissing returns how likely a line is to get less than a goal.
func chanceOfMissing(line review.Line, goal board.Value) float64 {
	if goal == board.Win {
		return 1 - line.Chances.Win
	}
	return line.Chances.Loss
}

func (f *finder) times(factor uint64) engine.Limits {
	const fewest, most = 100, 1 << 50
	return engine.Limits{Nodes: factor * min(max(f.limits.Nodes, f.nodes, fewest), most)}
}

// firstLook also learns what a limit in time or depth comes to in nodes.
func (f *finder) firstLook(game *board.Game) review.Line {
	best, nodes := f.search(game, f.limits)
	if f.limits.Nodes == 0 {
		f.nodes = max(f.nodes, nodes)
	}
	return best
}

// search returns the best of the given moves, or of all. There must be one.
func (f *finder) search(game *board.Game, limits engine.Limits, moves ...board.Move) (best review.Line, nodes uint64) {
	found, _ := f.engine.Search(f.ctx, engine.Request{Game: game, Limits: limits, Moves: moves, Analysis: true}) // the moves are legal
	return review.Line{Line: found.Lines[0], Chances: engine.ChancesOf(game.Position(), found)}, found.Nodes
}

func movesBut(position board.Position, m board.Move) []board.Move {
	return slices.DeleteFunc(position.Moves(), func(other board.Move) bool { return other == m })
}

func (f *finder) isOnlyMove(game *board.Game, line review.Line, limits engine.Limits) bool {
	others := movesBut(game.Position(), line.Moves[0])
	if len(others) == 0 {
		return true
	}
	second, _ := f.search(game, limits, others...)
	return review.IsOnlyMove(line, second)
}

func (f *finder) recheck(p *puzzle) bool { return f.holds(*p, likely, f.times(stepTimes)) }

func (f *finder) confirm(p *puzzle) bool { return f.holds(*p, sure, f.times(checkTimes)) }

// holds reports whether the key reaches the goal and all other moves miss it, each with the given chance.
func (f *finder) holds(p puzzle, chance float64, limits engine.Limits) bool {
	game := board.NewGame(p.start)
	second, _ := f.search(game, limits, movesBut(p.start, p.key)...)
	if chanceOfMissing(second, p.goal) < chance {
		return false
	}
	key, _ := f.search(game, limits, p.key)
	return goalOf(key, chance) == p.goal && review.IsOnlyMove(key, second)
}

// prove notes what the problem checker cannot prove, and reports whether it has nothing against the puzzle.
func (f *finder) prove(p *puzzle) bool {
	s, err := problem.FindKeys(f.ctx, f.engine, p.start, f.times(proofTimes))
	if err != nil || s.Value != p.goal || !slices.Equal(slices.Concat(s.Keys, s.Likely), []board.Move{p.key}) {
		return false
	}
	p.estimated = s.Undecided
	if s.Proven.Exact() != p.goal && !slices.Contains(p.estimated, p.key) { // the key to a draw might even win
		p.estimated = append(p.estimated, p.key)
	}
	return true
}
