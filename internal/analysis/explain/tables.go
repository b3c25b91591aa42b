package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
)

// Outcome is where best play leads, for the side to move.
type Outcome struct {
	Value    board.Value `json:"-"`
	Result   string      `json:"result"`
	Distance *int        `json:"distance,omitempty"` // nil for a draw, and where it is not known
}

// TableMove is the outcome of one move, counted from the position before it.
type TableMove struct {
	Move string `json:"move"`
	Outcome
}

// TableReport is the outcome of a position and of its moves, best first. It has no
// moves when the position is beyond the tables.
type TableReport struct {
	FEN string `json:"fen"`
	Outcome
	Moves []TableMove `json:"moves"`

	beyond string // why the tables do not have it
}

// Tables looks up a position and its moves, with a prober of those tables.
func Tables(ctx context.Context, tables *endgame.Tables, prober *endgame.Prober, p board.Position) TableReport {
	plies, measured := prober.Distance(ctx, p)
	report := TableReport{FEN: p.String(), Outcome: newOutcome(prober.Probe(p), plies, measured), Moves: []TableMove{}}
	if report.Value == board.Unknown {
		report.beyond = whyUnknown(tables, p)
		return report
	}
	for _, m := range p.Moves() {
		next := p.Play(m)
		value := prober.Probe(next).Opposite()
		after, measured := 0, value == board.Win || value == board.Loss
		if p.Reversible(m) {
			after, measured = prober.Distance(ctx, next)
		}
		report.Moves = append(report.Moves, TableMove{m.String(), newOutcome(value, 1+after, measured)})
	}
	slices.SortStableFunc(report.Moves, func(a, b TableMove) int {
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.delay(), b.delay()))
	})
	return report
}

func whyUnknown(tables *endgame.Tables, p board.Position) string {
	switch {
	case tables.Covers(p):
		return " (the driver's tables lack all or half of its value)"
	case p.Count() <= tables.MaxPieces():
		return " (tables of this size are there only for sides that are more even)"
	}
	return fmt.Sprintf(" (the tables end at %d pieces)", tables.MaxPieces())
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

// String returns the position's line, and a table of its moves.
func (r TableReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %v%s\n", r.FEN, r.Outcome, r.beyond)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, m := range r.Moves {
		fmt.Fprintf(table, "  %s\t%v\n", m.Move, m.Outcome)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}
