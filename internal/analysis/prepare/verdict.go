package prepare

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/analysis/refute"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// verdict is what a tree says of a move. Values are the mover's.
type verdict struct {
	value  int16
	proven board.Value
	played collection.Tally
	// only says that every other move fails.
	only bool
	// fails says that the move loses or lets a win go, and trap that it is a reply that loses.
	fails, loses, trap bool
	// better and refutation are those of a move that fails.
	better     board.Move
	refutation refute.Refutation
	// untried says that the move is sound, and that the games chose others.
	untried bool
	// unchecked says that only the survey of all moves has scored it.
	unchecked bool
}

func (v verdict) isPublishedError() bool { return v.fails && v.played.Games > 0 }

// judge returns the verdict on a move that is forced, or that the book lists.
func (r *repertoire) judge(from *node, move board.Move) verdict {
	v := verdict{played: r.games.with(from.position, move)}
	e, next := r.find(from.position), r.after(from.position, move)
	if e == nil || e.Find(move) == nil {
		v.value = r.forcedValue(from, move)
		v.proven = provenValue(v.value, from.proven != board.Unknown || next != nil && isProven(next))
		return v
	}
	m, isBest := r.valued(e, move), move == e.Moves[0].Move
	v.value, v.proven = m.Value, provenValue(m.Value, isBest && isProven(e) || next != nil && isProven(next))
	v.only, v.unchecked = isBest && hasOnlyMove(e), !m.Checked() && next == nil && v.proven == board.Unknown
	v.untried = r.games.isUntried(e.Position, move) && !v.unchecked && isSound(e, m)
	if v.fails = fails(e, m); v.fails {
		v.loses, v.better = loses(e, m), e.Moves[0].Move
		v.trap = v.loses && e.Position.Turn() != r.side && !from.isAside(r.side)
		if e.Position.Turn() == r.side {
			v.better = r.choice(e).Move
		}
	}
	return v
}

// valued returns a listed move. Nothing is backed up into a proven position, so
// there a move other than the best takes its value from what follows.
func (r *repertoire) valued(e *bookfile.Entry, move board.Move) bookfile.Move {
	m := *e.Find(move)
	if next := r.after(e.Position, move); next != nil && e.Nodes == bookfile.Proven && !m.Checked() {
		successor, _ := bookfile.Reach(e.Position, move)
		m.Value = min(successor.Back(next.Value()), e.Value())
	}
	return m
}

func (r *repertoire) forcedValue(from *node, move board.Move) int16 {
	successor, goesOn := bookfile.Reach(from.position, move)
	switch next := r.find(successor.Position); {
	case !goesOn && successor.Plies > 0:
		return successor.Back(-bookfile.Decided)
	case next != nil:
		return successor.Back(next.Value())
	}
	return -from.value
}

// provenValue names a value that is a win or a loss, or that is known to be proven.
func provenValue(value int16, known bool) board.Value {
	switch {
	case value >= bookfile.Decided:
		return board.Win
	case value <= -bookfile.Decided:
		return board.Loss
	case known && value == 0:
		return board.Draw
	}
	return board.Unknown
}

// isFollowed reports whether a move that the book lists ends the game, or leads to a searched position.
func (r *repertoire) isFollowed(p board.Position, m board.Move) bool {
	successor, goesOn := bookfile.Reach(p, m)
	e := r.find(p)
	return e != nil && e.Find(m) != nil && (!goesOn || r.find(successor.Position) != nil)
}
