// Package claim decides whether a proof may be claimed in a game. The endgame
// tables judge a position alone, while a game is also drawn by a position that
// stands for the third time, and by the 40-move rule.
package claim

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
)

// fittingPieces is the most pieces with which every win is known to fit the
// 40-move rule once the count has restarted. With six, one needs 82 plies.
const fittingPieces = 5

// Prober looks positions up, as the Prober of the public package endgame does.
type Prober interface {
	Probe(board.Position) board.Value
	Distance(context.Context, board.Position) (plies int, ok bool)
}

// Result returns the mover's result under the draw rules, with best play from
// the end of game. It is Unknown if the tables do not settle that before ctx ends.
func Result(ctx context.Context, prober Prober, game *board.Game) board.Value {
	position := game.Position()
	if game.Status().IsDraw() {
		return board.Draw
	}
	if value := prober.Probe(position); value == board.Unknown || value == board.Draw {
		return value
	}
	judge, result := NewJudge(prober, game), board.Loss
	for _, m := range position.Moves() {
		result = Better(result, judge.Move(ctx, m).Claim)
	}
	return result
}

// Better returns the value of a choice between two moves.
func Better(a, b board.Value) board.Value {
	if min(a, b) == board.Unknown && max(a, b) != board.Win {
		return board.Unknown
	}
	return max(a, b)
}

// AfterRestart returns what may be claimed of a table value that is reached, with
// at most so many pieces, by a capture or the move of a man.
func AfterRestart(value board.Value, pieces int) board.Value {
	if value != board.Draw && pieces > fittingPieces {
		return board.Unknown
	}
	return value
}

// Verdict is the worth of a move to its player.
type Verdict struct {
	// Table is the value with no regard to the game's history.
	Table board.Value
	// Value also heeds the positions that have stood twice, and a draw by rule
	// that the move brings at once. Like the books, it lets a win take any time.
	Value board.Value
	// Claim is the value under all the rules.
	Claim board.Value
	// Drawn is true if the move itself draws by rule.
	Drawn bool
	// Plies is how long a win or loss takes to the next capture or move of a man,
	// this move included. It is 0 if that was not found, and a lower bound if
	// Value was not.
	Plies int
}

// Judge judges the moves at the end of one game.
type Judge struct {
	position board.Position
	quiet    int
	detours  detours
}

// NewJudge returns a judge that uses prober, and keeps no hold on game.
func NewJudge(prober Prober, game *board.Game) *Judge {
	return &Judge{game.Position(), game.QuietPlies(), detours{prober: prober, barred: Repeated(game)}}
}

// Repeated returns the positions that have stood twice and can still recur.
// Whoever wants to win must keep clear of them, and of nothing else in the
// game's past: the quickest win visits no position twice.
func Repeated(game *board.Game) (repeated []board.Position) {
	visits := map[board.Position]int{}
	for ply := game.Plies() - min(game.QuietPlies(), board.QuietLimit); ply <= game.Plies(); ply++ {
		position := game.PositionAt(ply)
		if visits[position]++; visits[position] == 2 {
			repeated = append(repeated, position)
		}
	}
	return repeated
}

// Move judges a legal move. The verdict is zero beyond the tables.
func (j *Judge) Move(ctx context.Context, m board.Move) Verdict {
	child := j.position.Play(m)
	table, room := j.detours.prober.Probe(child).Opposite(), board.QuietLimit-j.quiet-1
	switch {
	case table == board.Unknown:
		return Verdict{}
	case !child.HasMove():
		return Verdict{Table: table, Value: table, Claim: table, Plies: 1}
	case !j.position.Reversible(m):
		return Verdict{Table: table, Value: table, Claim: AfterRestart(table, child.Count()), Plies: 1}
	case room <= 0 || j.detours.bars(child):
		return Verdict{Table: table, Value: board.Draw, Claim: board.Draw, Drawn: true}
	case table == board.Draw:
		return Verdict{Table: table, Value: table, Claim: table}
	}
	return j.kingStep(ctx, child, table, room)
}

// kingStep judges a step to a won or lost position, from which the winner has
// room plies to restart the count.
func (j *Judge) kingStep(ctx context.Context, child board.Position, table board.Value, room int) Verdict {
	direct, ok := j.detours.prober.Distance(ctx, child)
	switch {
	case !ok && len(j.detours.barred) == 0:
		return Verdict{Table: table, Value: table}
	case !ok:
		return Verdict{Table: table}
	case direct > room:
		return Verdict{Table: table, Value: table, Claim: board.Draw, Plies: 1 + direct}
	}
	plies, settled := j.detours.shortest(ctx, child, table == board.Loss, direct, room)
	switch {
	case !settled:
		return Verdict{Table: table, Plies: 1 + plies}
	case plies > room:
		return Verdict{Table: table, Value: board.Draw, Claim: board.Draw}
	}
	return Verdict{Table: table, Value: table, Claim: AfterRestart(table, child.Count()), Plies: 1 + plies}
}
