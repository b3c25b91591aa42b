package study

import (
	"context"
	"net/http"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/limit"
)

// itemBytes is about what a ply or a note takes in memory, besides its text.
const itemBytes = 128

// advise lends an engine for work on a study, which counts against the client while it waits.
func (s *Service) advise(r *http.Request, found *study, span limit.Span, use func(context.Context, *engine.Engine) error) error {
	limit.Keep(r, 2*len(found.PDN)+itemBytes*items(&found.game.Main))
	return s.config.Adviser(r, found.id, 1, span, use)
}

// items counts the plies and notes of a line and its side lines.
func items(line *pdn.Line) int {
	count := len(line.Notes)
	for _, ply := range line.Plies {
		count += 1 + len(ply.Notes)
		for _, note := range ply.Notes {
			if note.Line != nil {
				count += items(note.Line)
			}
		}
	}
	return count
}
