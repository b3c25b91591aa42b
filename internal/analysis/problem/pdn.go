package problem

import (
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// signature begins each comment that is ours, so that a second check can replace it.
const signature = "Kelso's check: "

// solutionLabel stands at the head of a solution that is ours.
const solutionLabel = "solution"

func ownComment(text string) pdn.Note { return pdn.Comment(signature + text) }

// pdn returns the record with all that the composer wrote, and our findings among it.
func (r report) pdn() ([]byte, error) {
	record, main := r.record, &r.record.Main
	removeOwnNotes(main)
	summary := r.summary()
	for ply, sentence := range r.findings {
		if ply == 0 {
			summary = append(summary, sentence)
		} else {
			main.Plies[ply-1].Notes = append(main.Plies[ply-1].Notes, ownComment(sentence))
		}
	}
	main.Notes = append(main.Notes, ownComment(strings.Join(summary, "\n")))
	r.addSolution(main)
	if value := r.Proven.Exact(); value != board.Unknown && strings.Trim(record.Tag("Result"), "*? ") == "" && Stated(record) == board.Unknown {
		record.SetResult(resultOf(record.Start.Turn(), value))
	}
	return []byte(record.String()), nil
}

func resultOf(mover board.Color, value board.Value) pdn.Result {
	switch value {
	case board.Win:
		return pdn.WinFor(mover)
	case board.Loss:
		return pdn.WinFor(mover.Other())
	}
	return pdn.Drawn
}

// addSolution makes ours the main line if there is none. A composer's stays the
// main line, and ours is then a variation of it, unless it is the same.
func (r report) addSolution(main *pdn.Line) {
	ours := r.Line
	for i := range ours.Plies {
		if duals := r.dualsAt(i); len(duals) > 0 {
			ours.Plies[i].Notes = append(ours.Plies[i].Notes, ownComment("or "+list(duals)))
		}
	}
	switch theirs := movesOf(*main); {
	case len(ours.Plies) == 0:
	case len(theirs) == 0:
		main.Plies = ours.Plies
	case slices.Equal(theirs, r.Moves()):
		for i := range main.Plies {
			main.Plies[i].Notes = withNewNotes(main.Plies[i].Notes, ours.Plies[i].Notes)
		}
	default:
		ours.Notes = []pdn.Note{ownComment(solutionLabel)}
		main.Plies[0].Notes = append(main.Plies[0].Notes, pdn.Variation(ours))
	}
}

// withNewNotes leaves out our variations on a move that has one already.
func withNewNotes(notes, ours []pdn.Note) []pdn.Note {
	for _, note := range ours {
		if note.Kind != pdn.VariationNote || !slices.ContainsFunc(notes, func(n pdn.Note) bool {
			return n.Kind == pdn.VariationNote && len(n.Line.Plies) > 0 && n.Line.Plies[0].Move == note.Line.Plies[0].Move
		}) {
			notes = append(notes, note)
		}
	}
	return notes
}

func removeOwnNotes(line *pdn.Line) {
	line.Notes = slices.DeleteFunc(line.Notes, isOwn)
	for i := range line.Plies {
		line.Plies[i].Notes = slices.DeleteFunc(line.Plies[i].Notes, isOwn)
	}
}

// isOwn reports whether a note is as we wrote it. A solution that the user has added to is theirs.
func isOwn(note pdn.Note) bool {
	if note.Kind != pdn.VariationNote {
		return note.Kind == pdn.CommentNote && strings.HasPrefix(note.Text, signature)
	}
	return slices.Equal(pdn.Comments(note.Line.Notes), []string{signature + solutionLabel}) && !hasUsersNotes(*note.Line)
}

func hasUsersNotes(line pdn.Line) bool {
	return slices.ContainsFunc(line.Plies, func(ply pdn.Ply) bool {
		return review.AuthorsMark(&ply) != "" || slices.ContainsFunc(ply.Notes, func(note pdn.Note) bool {
			if note.Kind == pdn.VariationNote {
				return len(note.Line.Notes) > 0 || hasUsersNotes(*note.Line)
			}
			_, reviewed := review.ParseNote(note.Text)
			return !reviewed && !isOwn(note)
		})
	})
}
