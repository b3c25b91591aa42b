package prepare

import (
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// A line's burden is the number of only moves that the side can expect to need
// in it. All lines are measured over the same number of choices, and what is
// unsearched counts too, or the least known would seem the easiest.
const (
	oneOnlyMove    = 1000
	unknownChoice  = oneOnlyMove / 8
	onePointOfDrop = oneOnlyMove / 10 // an only move is worth avoiding at a tenth of a man
	// A line that has been searched twice as widely is so much surer. Without
	// this the choice would flit to thin lines, whose values have yet to fall.
	oneDoubling = 2 * onePointOfDrop

	horizonChoices = 7
)

// horizon is a position, and how many choices of either side are looked at from it.
type horizon struct {
	position board.Position
	choices  int
}

// choice returns the move to recommend: of the sound ones, the easiest to play
// on from. If no sound one is checked, it is the most promising.
func (r *repertoire) choice(e *bookfile.Entry) bookfile.Move {
	sound := soundMoves(e)
	if len(sound) == 0 {
		return e.Moves[0]
	}
	cost := func(m bookfile.Move) int {
		doublings := bits.Len(uint(r.extent(r.after(e.Position, m.Move), horizonChoices)))
		return r.burdenOf(e, m, horizonChoices) - oneDoubling*doublings
	}
	return slices.MinFunc(sound, func(a, b bookfile.Move) int { return cost(a) - cost(b) })
}

// burdenOf counts what the side's move drops as a burden too.
func (r *repertoire) burdenOf(e *bookfile.Entry, m bookfile.Move, choices int) int {
	return int(e.Value()-m.Value)*onePointOfDrop + r.burden(r.after(e.Position, m.Move), choices)
}

// burden takes the side to choose its easiest sound move, and the opponent any sound one.
func (r *repertoire) burden(e *bookfile.Entry, choices int) int {
	if e == nil || choices == 0 {
		return choices * unknownChoice
	}
	burden, known := r.burdens[horizon{e.Position, choices}]
	if known {
		return burden
	}
	sound := slices.DeleteFunc(slices.Clone(e.Moves), func(m bookfile.Move) bool { return !isSound(e, m) })
	switch {
	case r.ends(e):
	case e.Position.Turn() != r.side:
		for _, m := range sound {
			burden += r.burden(r.after(e.Position, m.Move), choices-1) / len(sound)
		}
	default:
		burden = r.burdenOf(e, sound[0], choices-1)
		for _, m := range sound[1:] {
			burden = min(burden, r.burdenOf(e, m, choices-1))
		}
		burden += narrowness(e)
	}
	r.burdens[horizon{e.Position, choices}] = burden
	return burden
}

// narrowness counts a part of an only move where the second best is in trouble,
// but not yet lost. A choice between captures is no burden.
func narrowness(e *bookfile.Entry) int {
	if len(e.Moves) < 2 || e.Position.HasCapture() || isSound(e, e.Moves[1]) {
		return 0
	}
	if hasOnlyMove(e) {
		return oneOnlyMove
	}
	const span = winningLead + safeValue
	return oneOnlyMove * min(max(safeValue-int(e.Moves[1].Value), 0), span) / span
}

// extent counts the searched lines from a position.
func (r *repertoire) extent(e *bookfile.Entry, choices int) int {
	if e == nil || choices == 0 {
		return 0
	}
	lines, known := r.extents[horizon{e.Position, choices}]
	if !known {
		lines = 1
		for _, m := range e.Moves {
			if m.Basis&bookfile.Followed != 0 {
				lines += r.extent(r.after(e.Position, m.Move), choices-1)
			}
		}
		r.extents[horizon{e.Position, choices}] = lines
	}
	return lines
}
