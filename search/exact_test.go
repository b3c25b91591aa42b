package search

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// exactSolver solves a small ending backwards, under the draw rules. It shares
// nothing with the search or the tables but the move generator.
type exactSolver struct {
	index     map[board.Position]int
	positions []board.Position
	moves     []int32   // by position, how many
	parents   [][]edge  // by position
	fresh     []outcome // by position, with no history
}

type edge struct {
	from     int32
	restarts bool // the 40-move count
}

// newExactSolver takes in every position that can follow start.
func newExactSolver(start board.Position) *exactSolver {
	s := &exactSolver{index: map[board.Position]int{start: 0}, positions: []board.Position{start}, parents: [][]edge{nil}}
	for from := 0; from < len(s.positions); from++ {
		p := s.positions[from]
		moves := p.Moves()
		s.moves = append(s.moves, int32(len(moves)))
		for _, m := range moves {
			to, found := s.index[p.Play(m)]
			if !found {
				to, s.index[p.Play(m)] = len(s.positions), len(s.positions)
				s.positions, s.parents = append(s.positions, p.Play(m)), append(s.parents, nil)
			}
			s.parents[to] = append(s.parents[to], edge{int32(from), !p.Reversible(m)})
		}
	}
	s.fresh = s.solve(board.NewGame(start), false)
	return s
}

// outcome is a value for the mover, or Unknown for a draw, and the plies that it takes.
type outcome struct {
	value board.Value
	plies int
}

// solve returns every position's outcome if those that the game has repeated
// are draws. The plies count to the end, or else to a restart of the count.
func (s *exactSolver) solve(game *board.Game, toRestart bool) []outcome {
	outcomes, left, barred := make([]outcome, len(s.positions)), slices.Clone(s.moves), map[int32]bool{}
	visits := map[board.Position]int{}
	for ply := range game.Plies() {
		p := game.PositionAt(ply)
		if visits[p]++; visits[p] == 2 && p != game.Position() {
			barred[int32(s.index[p])] = true
		}
	}
	var queue []int32
	tell := func(parent int32, child outcome) {
		if left[parent]--; outcomes[parent].value == board.Unknown && (child.value == board.Loss || left[parent] == 0) && !barred[parent] {
			outcomes[parent], queue = outcome{child.value.Opposite(), child.plies + 1}, append(queue, parent)
		}
	}
	for i, moves := range s.moves {
		if moves == 0 {
			outcomes[i], queue = outcome{board.Loss, 0}, append(queue, int32(i))
		}
	}
	for child, edges := range s.parents {
		for _, e := range edges {
			if toRestart && e.restarts && s.fresh[child].value != board.Unknown {
				tell(e.from, outcome{s.fresh[child].value, 0})
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range s.parents[queue[0]] {
			if !toRestart || !e.restarts {
				tell(e.from, outcomes[queue[0]])
			}
		}
	}
	return outcomes
}

// toEnd returns the game's outcome with no regard to the 40-move rule.
func (s *exactSolver) toEnd(game *board.Game) outcome {
	return s.solve(game, false)[s.index[game.Position()]]
}

// value returns the game's value under both rules.
func (s *exactSolver) value(game *board.Game) board.Value {
	o := s.solve(game, true)[s.index[game.Position()]]
	if o.value == board.Unknown || game.Status().IsDraw() || game.QuietPlies()+o.plies > board.QuietLimit {
		return board.Draw
	}
	return o.value
}

// winsWithin and losesWithin are a plain minimax by the game's own rules.
func winsWithin(game *board.Game, plies int) bool {
	return plies > 0 && game.Status() == board.InPlay && anyMove(game, func() bool { return losesWithin(game, plies-1) })
}

func losesWithin(game *board.Game, plies int) bool {
	return !game.Status().IsDraw() && !anyMove(game, func() bool { return !winsWithin(game, plies-1) })
}

func anyMove(game *board.Game, test func() bool) bool {
	for _, m := range game.Position().Moves() {
		_ = game.Play(m) // it is legal
		passed := test()
		if game.Undo(); passed {
			return true
		}
	}
	return false
}
