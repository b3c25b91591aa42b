package tree

import (
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Judgement is what Kelso's review has written about a move.
type Judgement struct {
	review.Note
	// Chances are Black's win, the draw and White's win. A game's text does not hold them.
	Chances *[3]float64 `json:"chances,omitempty"`
}

// judgementOf reads a comment that a review wrote, and returns nil for any other note.
func judgementOf(note pdn.Note) *Judgement {
	if read, ok := review.ParseNote(note.Text); ok && note.Kind == pdn.CommentNote {
		return &Judgement{Note: read}
	}
	return nil
}
