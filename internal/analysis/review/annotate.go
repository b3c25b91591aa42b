package review

import (
	"regexp"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// variationPlies is how much of the better line is written. Its tail is the least reliable part.
const variationPlies = 10

var (
	markNames = map[string]string{Dubious: "dubious", Mistake: "a mistake", Blunder: "a blunder"}
	// ownComment matches what Annotate writes, and captures the name of a mark
	// and the sign that follows it if the move had the user's mark already.
	ownComment = regexp.MustCompile(`^Kelso: (?:[-+]?\d+\.\d\d|(?:Black|White) wins(?: in \d+)?)` +
		`(?:, (dubious|a mistake|a blunder)( \([?!]+\))?)?(?:, the losing move)?$`)
)

// Annotate writes the review of a game's main line into the game: a score after
// each move, and for a mistake its mark and the better line. All that the user
// wrote stays, while the notes of an earlier review are replaced.
func Annotate(game *pdn.Game, moves []Move, limits engine.Limits) {
	game.SetTag("ScoredBy", "Kelso at "+analysis.DescribeLimits(limits)+"; scores are Black's, in men")
	for i, m := range moves {
		ply := &game.Main.Plies[i]
		removeOwnNotes(ply)
		comment := scoreComment(m.Played, m.Position.Turn())
		if m.Mark != "" {
			if comment += ", " + markNames[m.Mark]; ply.Mark == "" {
				ply.Mark = m.Mark
			} else {
				comment += " (" + m.Mark + ")"
			}
		}
		if m.Losing {
			comment += ", the losing move"
		}
		// Glyphs stay beside their move; the user's variations follow the score.
		firstVariation := slices.IndexFunc(ply.Notes, func(n pdn.Note) bool { return n.Kind == pdn.VariationNote })
		if firstVariation < 0 {
			firstVariation = len(ply.Notes)
		}
		ply.Notes = slices.Insert(ply.Notes, firstVariation, pdn.Comment(comment))
		if m.Mark != "" {
			ply.Notes = append(ply.Notes, betterLine(m))
		}
	}
}

// scoreComment gives Black's score, so that the sign holds from one move to the next.
func scoreComment(line Line, mover board.Color) string {
	return "Kelso: " + analysis.Score(line.Score).Text(mover, board.Black)
}

func betterLine(m Move) pdn.Note {
	line := pdn.LineOf(m.Best.opening())
	line.Plies[0].Notes = []pdn.Note{pdn.Comment(scoreComment(m.Best, m.Position.Turn()))}
	return pdn.Variation(line)
}

func (l Line) opening() []board.Move { return l.Moves[:min(len(l.Moves), variationPlies)] }

func removeOwnNotes(ply *pdn.Ply) {
	ply.Notes = slices.DeleteFunc(ply.Notes, func(note pdn.Note) bool {
		if note.Kind == pdn.VariationNote {
			return isOwnVariation(note.Line)
		}
		match := ownComment.FindStringSubmatch(note.Text)
		if match != nil && match[2] == "" && match[1] == markNames[ply.Mark] && match[1] != "" {
			ply.Mark = ""
		}
		return match != nil
	})
}

// isOwnVariation reports whether a line is as betterLine wrote it. Once the user adds a note, it is theirs.
func isOwnVariation(line *pdn.Line) bool {
	for i, ply := range line.Plies {
		if ply.Mark != "" || i > 0 && len(ply.Notes) > 0 {
			return false
		}
	}
	first := line.Plies[0].Notes
	return len(line.Notes) == 0 && len(first) == 1 && ownComment.MatchString(first[0].Text)
}
