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

var markNames = map[string]string{Dubious: "dubious", Mistake: "a mistake", Blunder: "a blunder"}

// Annotate writes the review of a game's main line into the game: a score after
// each move, and for a mistake its mark and the better line. All that the user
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
		if m.Mark != "" {
			if !authorMarked {
				ply.Mark = m.Mark
			}
			// CheckerBoard shows only what follows a move's last variation.
			ply.Notes = slices.Insert(ply.Notes, closingComments(ply.Notes), betterLine(m))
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
	if m.Probably {
		text += ", probably the losing move"
	} else if m.Losing {
		text += ", the losing move"
	}
	return text + "; " + m.Best.Moves[0].String() + " was better"
}

// scoreComment gives Black's score, so that the sign holds from one move to the
// next. It stands after the line's first move, and so counts a win from there.
func scoreComment(line Line, mover board.Color) string {
	return "Kelso: " + finding.Score(line.scoreAfter()).Text(mover.Other(), board.Black)
}

func betterLine(m Move) pdn.Note {
	line := pdn.LineOf(m.Best.Moves[:min(len(m.Best.Moves), variationPlies)])
	line.Plies[0].Notes = []pdn.Note{pdn.Comment(scoreComment(m.Best, m.Position.Turn()) + extentOf(line))}
	return pdn.Variation(line)
}

// extentOf says how far a better line goes, so that a later review can tell whether the user has played on.
func extentOf(line pdn.Line) string {
	return fmt.Sprintf("; %d-ply line to %v", len(line.Plies), line.Plies[len(line.Plies)-1].Move)
}

func removeOwnNotes(ply *pdn.Ply) {
	if hasOwnMark(ply) {
		ply.Mark = ""
	}
	better := ownVariation(ply)
	ply.Notes = slices.DeleteFunc(ply.Notes, func(note pdn.Note) bool {
		if note.Kind == pdn.VariationNote {
			return note.Line == better
		}
		_, own := ParseNote(note.Text)
		return own
	})
}

// ownVariation returns the better line that a review gave a move, or nil.
func ownVariation(ply *pdn.Ply) *pdn.Line {
	for _, comment := range pdn.Comments(ply.Notes) {
		own, _ := ParseNote(comment)
		for _, note := range slices.Backward(ply.Notes) {
			if own.Mark != "" && note.Kind == pdn.VariationNote && isBetterLine(note.Line, own.Better) {
				return note.Line
			}
		}
	}
	return nil
}

// isBetterLine reports whether a line is as betterLine wrote it, for the move
// named if one is. Once the user adds a move or a note, it is theirs.
func isBetterLine(line *pdn.Line, named string) bool {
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
	isAsWritten := note.extent == extentOf(*line) || note.extent == "" && len(line.Plies) <= variationPlies
	return own && isAsWritten && (named == "" || named == line.Plies[0].Move.String())
}
