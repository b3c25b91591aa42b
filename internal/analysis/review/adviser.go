package review

import (
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// replyNodes is enough to find a sensible reply to a move that has none in its line.
const replyNodes = 2000

// Line is a move with the play expected to follow it.
type Line struct {
	engine.Line
	Chances engine.Chances
	nodes   uint64 // of the search that found it
}

// after returns the line as the player of the move before it sees it.
func (l Line) after(m board.Move) Line {
	score := -l.Score
	switch score.Proven() { // a proof's score counts its plies
	case board.Win:
		score--
	case board.Loss:
		score++
	}
	line := engine.Line{Score: score, Depth: l.Depth + 1, Moves: append([]board.Move{m}, l.Moves...), Proven: l.Proven.Opposite()}
	return Line{line, l.Chances.Opposite(), l.nodes}
}

// adviser searches the positions of one game.
type adviser struct {
	ctx    context.Context
	engine *engine.Engine
	game   *board.Game // taken back and played on as needed
	played []board.Move
	// ruled is false if the game went on past a draw by rule. Its players did not
	// count repetitions or moves, and so its positions are judged alone.
	ruled bool

	searches, nodes uint64
}

func newAdviser(ctx context.Context, e *engine.Engine, game *board.Game) *adviser {
	a := &adviser{ctx: ctx, engine: e, game: board.NewGame(game.PositionAt(0)), played: game.Moves(), ruled: true}
	for ply := 0; ply < len(a.played) && a.ruled; ply++ {
		a.seek(ply)
		a.ruled = !a.game.Status().IsDraw()
	}
	return a
}

func (a *adviser) seek(ply int) {
	for a.game.Plies() > ply {
		a.game.Undo()
	}
	for a.game.Plies() < ply {
		_ = a.game.Play(a.played[a.game.Plies()]) // it was played before
	}
}

func (a *adviser) positionAt(ply int) board.Position {
	a.seek(ply)
	return a.game.Position()
}

// gameAt returns a copy of the history that counts at a ply.
func (a *adviser) gameAt(ply int) *board.Game {
	if a.seek(ply); !a.ruled {
		return board.NewGame(a.game.Position())
	}
	return a.game.Clone()
}

// best returns the best of the given moves at a ply, or of all.
func (a *adviser) best(ply int, limits engine.Limits, only ...board.Move) (Line, error) {
	game := a.gameAt(ply)
	line, err := a.search(game, limits, only)
	if err != nil || len(line.Moves) > 1 {
		return line, err
	}
	// A lone move explains nothing.
	if err := game.Play(line.Moves[0]); err != nil {
		return line, nil // the game is as long as a game can be
	}
	reply, err := a.search(game, engine.Limits{Nodes: replyNodes}, nil)
	line.Moves = append(line.Moves, reply.Moves...)
	return line, err
}

// try returns the line that follows one move at a ply.
func (a *adviser) try(ply int, m board.Move, limits engine.Limits) (Line, error) {
	game := a.gameAt(ply)
	if err := game.Play(m); err != nil {
		return Line{}, err
	}
	reply, err := a.search(game, limits, nil)
	return reply.after(m), err
}

// alternatives returns the legal moves at a ply that were not played.
func (a *adviser) alternatives(ply int) []board.Move {
	return slices.DeleteFunc(a.positionAt(ply).Moves(), func(m board.Move) bool { return m == a.played[ply] })
}

// search returns a line with no moves if the game is over.
func (a *adviser) search(game *board.Game, limits engine.Limits, only []board.Move) (Line, error) {
	if game.Status().IsDraw() {
		return drawn(nil), nil
	}
	result, err := a.engine.Search(a.ctx, engine.Request{Game: game, Limits: limits, Moves: only, Analysis: true})
	if err == nil {
		err = a.ctx.Err()
	}
	if err != nil {
		return Line{}, err
	}
	a.searches, a.nodes = a.searches+1, a.nodes+result.Nodes
	line := engine.Line{Score: result.Score(), Proven: result.Proven}
	if len(result.Lines) > 0 {
		line = result.Lines[0]
	}
	if result.Claim == board.Draw { // also a win for which the 40-move rule leaves no time
		return drawn(line.Moves), nil
	}
	return Line{line, engine.ChancesOf(game.Position(), result), result.Nodes}, nil
}

func drawn(moves []board.Move) Line {
	return Line{Line: engine.Line{Moves: moves, Proven: board.Draw}, Chances: engine.Chances{Draw: 1}}
}
