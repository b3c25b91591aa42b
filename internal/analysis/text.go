package analysis

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// shownPlies keeps a line short enough for a terminal.
const shownPlies = 10

func (r report) text() ([]byte, error) {
	var out bytes.Buffer
	if heading := Heading(r.label, r.place); heading != "" {
		fmt.Fprintln(&out, heading)
	}
	mover := r.position.Turn()
	fmt.Fprintf(&out, "%v\n\n%s\n\n", r.position, strings.TrimRight(r.position.Diagram(), "\n"))
	if len(r.Lines) == 0 {
		fmt.Fprintf(&out, "Proven: %v has no legal move, and has lost.\n\n", mover)
		return out.Bytes(), nil
	}
	fmt.Fprintf(&out, "%v to move (scores are %[1]v's, in men):\n", mover)
	err := r.writeLines(&out)
	fmt.Fprintf(&out, "\n%s\n", r.verdict())
	if r.status.IsDraw() {
		fmt.Fprintf(&out, "The moves that led here have already drawn the game: %v.\n", r.status)
	}
	searched := "Searched to"
	if r.interrupted {
		searched = "Interrupted at"
	}
	fmt.Fprintf(&out, "%s depth %d: %d nodes in %v.\n\n", searched, r.Depth, r.Nodes, r.Elapsed.Round(time.Millisecond))
	return out.Bytes(), err
}

// writeLines gives each line its chances if there are several. One line's are in the verdict.
func (r report) writeLines(out io.Writer) error {
	table, several := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), len(r.Lines) > 1
	if several {
		fmt.Fprintln(table, "  move\tscore\twin\tdraw\tloss\tline")
	}
	for i, line := range finding.RecordOf(r.position, r.Result).Lines {
		cells, moves := []string{line.Move, worth(r.Lines[i], r.position.Turn())}, line.PV
		if several {
			cells = append(cells, percent(line.Chances.Win), percent(line.Chances.Draw), percent(line.Chances.Loss))
		}
		if len(moves) > shownPlies && !r.wholeLines {
			moves = append(moves[:shownPlies], "...")
		}
		fmt.Fprintf(table, "  %s\t%s\n", strings.Join(cells, "\t"), strings.Join(moves, " "))
	}
	return table.Flush()
}

// worth gives a line's score, or in its place as much as is proven.
func worth(line engine.Line, mover board.Color) string {
	score := finding.Score(line.Score).Text(mover, mover)
	switch {
	case line.Proven == board.Draw:
		return "draw"
	case line.AtLeast != board.Unknown:
		return score + ", at least a draw"
	case line.AtMost != board.Unknown:
		return score + ", at most a draw"
	}
	return score
}

// Heading names a record by its label and its place, as far as it has them.
func Heading(label string, at pdn.Place) string {
	switch place := at.String(); {
	case label == "":
		return place
	case place == "":
		return label
	default:
		return label + " (" + place + ")"
	}
}

// verdict says in words who stands better, and whether that is a fact or a guess.
func (r report) verdict() string {
	mover := r.position.Turn()
	switch r.Proven {
	case board.Draw:
		return "Proven: a draw with best play."
	case board.Win, board.Loss:
		return "Proven: " + finding.Score(r.Score()).Text(mover, mover) + r.winDetail()
	}
	leader, odds := mover, r.chances
	if r.Score() < 0 {
		leader, odds = mover.Other(), odds.Opposite()
	}
	outlook := "about level"
	switch {
	case odds.Win >= 0.85:
		outlook = leader.String() + " should win"
	case odds.Win >= 0.5:
		outlook = leader.String() + " is more likely to win than not"
	case odds.Win >= 0.15:
		outlook = leader.String() + " stands better, but a draw is likelier"
	}
	if half := solve.BoundsOf(r.Result).Text(mover); half != "" {
		return fmt.Sprintf("Half proven: %s.\nEstimate of the rest: %s.\nChances: %s.", half, outlook, r.chancesText())
	}
	return fmt.Sprintf("Estimate, not proven: %s.\nChances: %s.", outlook, r.chancesText())
}

// chancesText leaves out a win that is disproven.
func (r report) chancesText() string {
	mover, parts := r.position.Turn(), []string{"draw " + percent(r.chances.Draw)}
	if r.AtMost == board.Unknown {
		parts = slices.Insert(parts, 0, mover.String()+" wins "+percent(r.chances.Win))
	}
	if r.AtLeast == board.Unknown {
		parts = append(parts, mover.Other().String()+" wins "+percent(r.chances.Loss))
	}
	return strings.Join(parts, ", ")
}

func (r report) winDetail() string {
	switch moves, ok := r.Score().Mate(); {
	case !ok:
		return ", by the endgame tables."
	case moves == 1 || moves == -1:
		return " move."
	}
	return " moves."
}

// percent never rounds an estimate to a certainty.
func percent(chance float64) string {
	switch rounded := math.Round(100 * chance); {
	case rounded == 0 && chance > 0:
		return "<1%"
	case rounded == 100 && chance < 1:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", rounded)
	}
}
