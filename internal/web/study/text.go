package study

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// The limits of one study. Each edit reads and sends the whole of it.
const (
	maxMoves     = 5000 // in all its lines
	maxDepth     = 50   // of side lines within side lines
	maxTextBytes = 1 << 20
	// maxStoredBytes leaves room for JSON's short escapes, and the record's other fields.
	maxStoredBytes = 2*maxTextBytes + 4<<10
	// maxRequestBytes leaves room for JSON's escapes.
	maxRequestBytes = 4 * maxTextBytes
)

var errNothingToLoad = errors.New("the text holds no game or position")

func overLimit(format string, args ...any) error {
	return reply.Errorf(http.StatusRequestEntityTooLarge, "a study holds at most %s", fmt.Sprintf(format, args...))
}

func checkShape(game *pdn.Game) error {
	switch moves, depth := tree.Size(&game.Main); {
	case moves > maxMoves:
		return overLimit("%d moves, and this would have %d", maxMoves, moves)
	case depth > maxDepth:
		return overLimit("%d side lines one within another, and this would have %d", maxDepth, depth)
	}
	return nil
}

// readOne reads a text that holds one game or position.
func readOne(text string) (*pdn.Game, error) {
	if len(text) > maxTextBytes {
		return nil, overLimit("%d MiB of text", maxTextBytes>>20)
	}
	return readWhole(text)
}

// readWhole is readOne for a stored text, which must open however long it is.
func readWhole(text string) (game *pdn.Game, err error) {
	reader := pdn.NewReader(strings.NewReader(text), "")
	for record, refusal := range reader.All() {
		if refusal != nil {
			return nil, refusal
		}
		if game != nil {
			return nil, errors.New("the text holds several games, and a study is one")
		}
		game = record
	}
	if game == nil {
		return nil, errNothingToLoad
	}
	keepAtEnd(game, reader.Trailer()...)
	return game, nil
}

// keepAtEnd adds lines of text that are no part of the moves after the last of them.
func keepAtEnd(game *pdn.Game, lines ...string) {
	for _, line := range lines {
		addLastNote(game, pdn.Note{Kind: pdn.RemarkNote, Text: line})
	}
}

func addLastNote(game *pdn.Game, note pdn.Note) {
	notes := &game.Main.Notes
	if plies := game.Main.Plies; len(plies) > 0 {
		notes = &plies[len(plies)-1].Notes
	}
	*notes = append(*notes, note)
}
