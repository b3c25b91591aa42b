package problem

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// shownDuals is the most turns whose duals the text names. Late in an ending nearly every turn has some.
const shownDuals = 4

func (r report) text() ([]byte, error) {
	var out bytes.Buffer
	start := r.record.Start
	if heading := analysis.Heading(analysis.LabelOf(r.record), r.record.Place); heading != "" {
		fmt.Fprintln(&out, heading)
	}
	fmt.Fprintf(&out, "%v\n\n%s\n\n%v to move.\n", start, strings.TrimRight(start.Diagram(), "\n"), start.Turn())
	for _, sentence := range r.summary() {
		fmt.Fprintln(&out, sentence)
	}
	for _, sentence := range r.findings {
		fmt.Fprintln(&out, sentence)
	}
	if len(r.Line.Plies) > 0 {
		fmt.Fprintf(&out, "\n%s:\n%s", r.solutionTitle(), indent(pdn.LineOf(r.Moves()).Text(int(start.Turn()))))
	}
	for ply, line := range r.variations {
		fmt.Fprintf(&out, "If %s:\n%s", moveName(start, ply, line.Plies[0].Move), indent(line.Text(int(start.Turn())+ply)))
	}
	if r.ProvenPlies > 0 && (!r.interrupted || len(r.Duals) > 0) {
		fmt.Fprintf(&out, "Duals: %s.\n", r.dualsText())
		if r.Overspent {
			fmt.Fprintln(&out, "The limit ended the search for duals and variations.")
		}
	}
	return append(out.Bytes(), '\n'), nil
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n" }

// summary gives the result and the keys, a sentence each.
func (r report) summary() (sentences []string) {
	mover := r.record.Start.Turn()
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if r.interrupted {
		say("Interrupted after %d nodes: the check is not complete.", r.Nodes)
	}
	switch proven := r.Proven.Text(mover); {
	case r.Proven.Exact() != board.Unknown:
		say("Proven: %s.", proven)
	case proven != "":
		say("Half proven: %s. Estimate of the rest: %s.", proven, outcome(mover, r.Value))
	default:
		say("Estimate, not proven: %s.", outcome(mover, r.Value))
	}
	switch claim := Stated(r.record); {
	case claim == board.Unknown || r.Proven.Excludes(claim):
	case claim == r.Value:
		say("That is the stated result.")
	default:
		say("Doubtful: the stated result is %s. A longer search may bear it out.", outcome(mover, claim))
	}
	if r.Value == board.Loss {
		return sentences
	}
	unlikely := slices.DeleteFunc(slices.Clone(r.Undecided), func(m board.Move) bool { return slices.Contains(r.Likely, m) })
	switch {
	case len(r.Keys) == 1 && len(r.Undecided) == 0:
		say("Key: %v, and no other move.", r.Keys[0])
	case len(r.Keys) == 1:
		say("Key: %v.", r.Keys[0])
	case len(r.Keys) > 1:
		say("Keys: %s.", list(r.Keys))
	}
	if r.interrupted && len(r.Undecided) > 0 {
		say("Not settled: %s.", list(r.Undecided))
		return sentences
	}
	if len(r.Likely) > 0 {
		say("Likely to %v, but not proven: %s.", r.Value, list(r.Likely))
	}
	if len(unlikely) > 0 {
		say("Unlikely to %v, but not ruled out: %s.", r.Value, list(unlikely))
	}
	return sentences
}

// findings yields a sentence on each fault and doubt, with its ply.
func (r report) findings(yield func(int, string) bool) {
	for i, f := range slices.Concat(r.faults, r.doubts) {
		kind := "Unsound: "
		if i >= len(r.faults) {
			kind = "Doubtful: "
		}
		if !yield(f.Ply, kind+f.Text+".") {
			return
		}
	}
}

func list(moves []board.Move) string { return strings.Join(finding.MoveTexts(moves), ", ") }

func (r report) solutionTitle() string {
	title := "Solution"
	if last := r.ProvenPlies - 1; last < 0 {
		title = "Estimated solution"
	} else if r.ProvenPlies < len(r.Line.Plies) {
		title += ", an estimate after " + moveName(r.record.Start, last, r.Line.Plies[last].Move)
	}
	if !r.Finished {
		title += ", cut short"
	}
	return title
}

// dualsAt returns the moves that do as well as the solution's at one ply.
func (s Solution) dualsAt(ply int) (moves []board.Move) {
	for _, d := range s.Duals {
		if d.Ply == ply {
			moves = append(moves, d.Move)
		}
	}
	return moves
}

func (r report) dualsText() string {
	var turns []string
	for i, ply := range r.Line.Plies {
		if moves := r.dualsAt(i); len(moves) > 0 {
			turns = append(turns, list(moves)+" for "+moveName(r.record.Start, i, ply.Move))
		}
	}
	if len(turns) == 0 {
		return "none found"
	}
	if more := len(turns) - shownDuals; more > 1 {
		turns = append(turns[:shownDuals], fmt.Sprintf("and others at %d later moves", more))
	}
	return strings.Join(turns, ";\n  ")
}
