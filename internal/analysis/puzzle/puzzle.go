// Package puzzle finds problems in games: positions in which exactly one move
// wins, or exactly one saves the game, and a short line of play shows why.
package puzzle

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/analysis/refute"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

// puzzle is a position of a game, with its answer.
type puzzle struct {
	ply   int // of the game, from 0
	start board.Position
	goal  board.Value // a win or a draw
	key   board.Move
	// estimated holds the first moves that a search has judged and no proof, be it the key or others.
	estimated  []board.Move
	solution   []board.Move
	difficulty int
	// played is the game's move, or zero if the game ended here. Natural is the choice at a glance.
	played, natural board.Move
	// refutation answers [puzzle.try], where that is worth showing.
	refutation refute.Refutation
}

func (p puzzle) isProven() bool { return len(p.estimated) == 0 }

// try returns the likeliest wrong move: the game's, or else the natural one. Both may be the key.
func (p puzzle) try() board.Move {
	if p.played.IsZero() || p.played == p.key {
		return p.natural
	}
	return p.played
}

// repeats reports whether a position only goes on with the idea of a puzzle of the same
// game: the same side still has the same task, or the other side is about to allow it.
func (p puzzle) repeats(found puzzle) bool {
	const nearPlies = 4
	return p.start.Turn() == found.start.Turn() && p.goal == found.goal ||
		p.ply >= found.ply-nearPlies && p.ply <= found.ply+len(found.solution)
}

// finder is the work on one game.
type finder struct {
	ctx context.Context
	// The engine knows what is right, and the reader what a person can work out.
	engine, reader *engine.Engine
	glance         review.Glance
	// limits are those of the first look at a position, and nodes what that takes.
	limits engine.Limits
	nodes  uint64
}

// find returns a game's puzzles, in the order of play. Each position is judged
// without the moves before it, as a student gets it.
func find(ctx context.Context, e *engine.Engine, game *board.Game, limits engine.Limits, progress func()) (found []puzzle, err error) {
	f := finder{ctx: ctx, engine: e, reader: problem.NewReader(), limits: limits}
	defer f.reader.Close()
	if f.glance, err = review.NewGlance(); err != nil {
		return nil, err
	}
	defer f.glance.Close()
	candidates := f.scan(game, progress)
	// Wins come first: a stroke makes a better puzzle than the move that would have avoided it.
	slices.SortFunc(candidates, func(a, b puzzle) int { return cmp.Or(cmp.Compare(b.goal, a.goal), a.ply-b.ply) })
	for _, p := range candidates {
		if ctx.Err() == nil && !slices.ContainsFunc(found, p.repeats) && f.complete(&p) {
			found = append(found, p)
		}
	}
	slices.SortFunc(found, func(a, b puzzle) int { return a.ply - b.ply })
	return found, ctx.Err()
}

// scan goes backwards, so that later discoveries inform earlier positions. It begins
// after the last move, since a game is often resigned when the stroke is about to come.
func (f *finder) scan(game *board.Game, progress func()) (candidates []puzzle) {
	f.engine.NewGame()
	played := append(game.Moves(), board.Move{})
	for ply := game.Plies(); ply >= 0 && f.ctx.Err() == nil; ply-- {
		if p := (puzzle{ply: ply, start: game.PositionAt(ply), played: played[ply]}); f.isCandidate(&p) {
			candidates = append(candidates, p)
		}
		progress()
	}
	return candidates
}

// isCandidate takes the first look at a position, and notes its goal and its key.
func (f *finder) isCandidate(p *puzzle) bool {
	if p.start.HasCapture() || len(p.start.Moves()) < 2 { // what the rules demand needs no finding
		return false
	}
	game := board.NewGame(p.start)
	best := f.firstLook(game)
	if p.key, p.goal = best.Moves[0], goalOf(best, likely); p.goal == board.Unknown {
		return false
	}
	p.natural = f.glance.Move(f.ctx, p.start)
	// In many a position something must be parried. That is a puzzle only if the obvious way fails.
	return (p.goal == board.Win || p.natural != p.key) && f.isOnlyMove(game, best, f.limits)
}

// complete fills a candidate in, or reports that it is no puzzle. The cheap tests come first.
func (f *finder) complete(p *puzzle) bool {
	f.engine.NewGame() // so that a position gets the same solution in any game
	for _, step := range []func(*puzzle) bool{f.recheck, f.solve, f.explain, f.confirm, f.prove} {
		if !step(p) {
			return false
		}
	}
	p.difficulty = f.difficulty(*p)
	return true
}
