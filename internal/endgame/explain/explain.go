// Package explain reports what the endgame tables say of a position and its moves.
package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
)

// Outcome is where best play leads, for the side to move.
type Outcome struct {
	Value    board.Value `json:"-"`
	Result   string      `json:"result"`
	Distance *int        `json:"distance,omitempty"` // nil for a draw, and where it is not known
}

// Move is the outcome of one move, counted from the position before it.
type Move struct {
	Move string `json:"move"`
	Outcome
}

// Report is the outcome of a position and of its moves, best first. It has no
// moves when the position is beyond the tables.
type Report struct {
	FEN string `json:"fen"`
	Outcome
	Moves []Move `json:"moves"`
}

// Position looks up a position and its moves.
func Position(ctx context.Context, prober *endgame.Prober, p board.Position) Report {
	plies, measured := prober.Distance(ctx, p)
	report := Report{p.String(), newOutcome(prober.Probe(p), plies, measured), []Move{}}
	if report.Value == board.Unknown {
		return report
	}
	for _, m := range p.Moves() {
		next := p.Play(m)
		value := prober.Probe(next).Opposite()
		after, measured := 0, value == board.Win || value == board.Loss
		if p.Reversible(m) {
			after, measured = prober.Distance(ctx, next)
		}
		report.Moves = append(report.Moves, Move{m.String(), newOutcome(value, 1+after, measured)})
	}
	slices.SortStableFunc(report.Moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.delay(), b.delay()))
	})
	return report
}

func newOutcome(value board.Value, plies int, measured bool) Outcome {
	outcome := Outcome{Value: value, Result: value.String()}
	if measured {
		outcome.Distance = &plies
	}
	return outcome
}

// delay orders outcomes of one value: quick wins and slow losses come first.
func (o Outcome) delay() int {
	switch {
	case o.Distance == nil:
		return 1 << 16
	case o.Value == board.Loss:
		return -*o.Distance
	}
	return *o.Distance
}

// String returns a text such as "draw" or "win, distance 13".
func (o Outcome) String() string {
	if o.Distance == nil {
		return o.Result
	}
	return fmt.Sprintf("%s, distance %d", o.Result, *o.Distance)
}
