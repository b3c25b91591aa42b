package review

import (
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// variationPlies is how much of the better line is written. Its tail is the least reliable part.
const variationPlies = 10

// The kinds of variation, as their comments name them.
const (
	betterKind     = "line"
	refutationKind = "refutation"
)

var markNames = map[string]string{Good: "the only move", Dubious: "dubious", Mistake: "a mistake", Blunder: "a blunder"}

// Annotate writes the review of a game's main line into the game: a score after
// each move, and for a mistake its mark, its refutation and the better line. All that the user
// wrote stays, while the notes of an earlier review are replaced.
func Annotate(game *pdn.Game, moves []Move, limits engine.Limits) {
	game.SetTag("ScoredBy", "Kelso at "+analysis.DescribeLimits(limits)+"; scores are Black's, in men")
	annotateLine(&game.Main, moves)
}

func annotateLine(line *pdn.Line, moves []Move) {
	for i, m := range moves {
		ply := &line.Plies[i]
		removeOwnNotes(ply)
		authorMarked := AuthorsMark(ply) != ""
		comment := pdn.Comment(m.comment(authorMarked))
		if m.Mark != "" && !authorMarked {
			ply.Mark = m.Mark
		}
		if !m.Holds() {
			// CheckerBoard shows only what follows a move's last variation.
			ply.Notes = slices.Insert(ply.Notes, closingComments(ply.Notes), m.variations(line.Plies[i+1:])...)
		}
		ply.Notes = append(ply.Notes, comment)
	}
}

// closingComments returns where the comments at the end of notes begin.
func closingComments(notes []pdn.Note) int {
	start := len(notes)
	for start > 0 && notes[start-1].Kind == pdn.CommentNote {
		start--
	}
	return start
}

// comment spells the mark out too if the author's stands beside the move.
func (m Move) comment(authorMarked bool) string {
	text := scoreComment(m.Played, m.Position.Turn())
	if m.Mark == "" {
		return text
	}
	if text += ", " + markNames[m.Mark]; authorMarked {
		text += " (" + m.Mark + ")"
	}
	if m.Holds() {
		return text
	}
	if m.Probably {
		text += ", probably the losing move"
	} else if m.Losing {
		text += ", the losing move"
	}
	if text += "; " + m.Best.Moves[0].String() + " was better"; m.Refutation.Reason != "" {
		text += ". " + m.Refutation.Reason
	}
	return text
}

// scoreComment gives Black's score, so that the sign holds from one move to the
// next. It stands after the line's first move, and so counts a win from there.
func scoreComment(line Line, mover board.Color) string {
	return "Kelso: " + finding.Score(line.scoreAfter()).Text(mover.Other(), board.Black)
}

// variations returns a mistake's refutation, unless the game goes on with just
// those moves, and the better line. The refutation begins with the mistake, since
// a variation stands for the move before it, which may be the game's last.
func (m Move) variations(sequel []pdn.Ply) (notes []pdn.Note) {
	refutation := m.Refutation.Moves
	if !slices.EqualFunc(refutation, sequel[:min(len(sequel), len(refutation))], func(m board.Move, ply pdn.Ply) bool { return m == ply.Move }) {
		notes = append(notes, m.variation(m.Played, slices.Concat(m.Played.Moves[:1], refutation), refutationKind))
	}
	return append(notes, m.variation(m.Best, m.Best.Moves[:min(len(m.Best.Moves), variationPlies)], betterKind))
}

func (m Move) variation(scored Line, moves []board.Move, kind string) pdn.Note {
	line := pdn.LineOf(moves)
	line.Plies[0].Notes = []pdn.Note{pdn.Comment(scoreComment(scored, m.Position.Turn()) + extentOf(line, kind))}
	return pdn.Variation(line)
}

// extentOf says how far a variation goes, so that a later review can tell whether the user has played on.
func extentOf(line pdn.Line, kind string) string {
	return fmt.Sprintf("; %d-ply %s to %v", len(line.Plies), kind, line.Plies[len(line.Plies)-1].Move)
}

func removeOwnNotes(ply *pdn.Ply) {
	if hasOwnMark(ply) {
		ply.Mark = ""
	}
	variations := ownVariations(ply)
	ply.Notes = slices.DeleteFunc(ply.Notes, func(note pdn.Note) bool {
		if note.Kind == pdn.VariationNote {
			return slices.Contains(variations, note.Line)
		}
		_, own := ParseNote(note.Text)
		return own
	})
}

// ownVariations returns the refutation and the better line that a review gave a move.
func ownVariations(ply *pdn.Ply) (lines []*pdn.Line) {
	addLast := func(kind, named string) {
		for _, note := range slices.Backward(ply.Notes) {
			if note.Kind == pdn.VariationNote && isAsWritten(note.Line, kind, named) {
				lines = append(lines, note.Line)
				return
			}
		}
	}
	addLast(refutationKind, ply.Move.String())
	for _, comment := range pdn.Comments(ply.Notes) {
		if own, _ := ParseNote(comment); IsMistake(own.Mark) {
			addLast(betterKind, own.Better)
		}
	}
	return lines
}

// isAsWritten reports whether a line is as [Move.variation] wrote it, for the move
// named if one is. Once the user adds a move or a note, it is theirs.
func isAsWritten(line *pdn.Line, kind, named string) bool {
	if len(line.Notes) > 0 || len(line.Plies) == 0 || len(line.Plies[0].Notes) != 1 {
		return false
	}
	for i, ply := range line.Plies {
		if ply.Mark != "" || i > 0 && len(ply.Notes) > 0 {
			return false
		}
	}
	note, own := ParseNote(line.Plies[0].Notes[0].Text)
	// Reviews before 0.3.0 gave no extent.
	isWhole := note.extent == extentOf(*line, kind) || note.extent == "" && kind == betterKind && len(line.Plies) <= variationPlies
	return own && isWhole && (named == "" || named == line.Plies[0].Move.String())
}
