package review

import (
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

// AuthorsMark returns the mark that a record's author gave a move, or "". It is
// "?" alike for "?", "(?)" and "$2". A mark that a review put there is not the author's.
func AuthorsMark(ply *pdn.Ply) string {
	if ply.Mark != "" && !hasOwnMark(ply) {
		return strings.Trim(ply.Mark, "()")
	}
	for _, note := range ply.Notes {
		if mark := GlyphMark(note); mark != "" {
			return mark
		}
	}
	return ""
}

// IsTry reports whether the author shows a move while knowing it to be bad.
func IsTry(ply *pdn.Ply) bool { return strings.HasPrefix(AuthorsMark(ply), "?") }

// GlyphMark returns the mark that a note stands for, if it is one of $1 to $6, or "".
func GlyphMark(note pdn.Note) string {
	if number := strings.TrimLeft(note.Text, "0"); note.Kind == pdn.GlyphNote && len(number) == 1 && number <= "6" {
		return [...]string{"!", "?", "!!", "??", "!?", "?!"}[number[0]-'1']
	}
	return ""
}

// hasOwnMark reports whether the mark beside a move is a review's. Where the
// author's stood there first, the review spelled its own out in the comment.
func hasOwnMark(ply *pdn.Ply) bool {
	return slices.ContainsFunc(pdn.Comments(ply.Notes), func(comment string) bool {
		own, ok := ParseNote(comment)
		return ok && own.Mark == ply.Mark && !strings.ContainsAny(own.Words, "?!")
	})
}
