package club

import (
	"errors"
	"regexp"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// betweenSquares matches whatever people put between the squares of a move.
var betweenSquares = regexp.MustCompile(`\b(\s*[-–—×:]\s*|\s+[xX]?\s*)|[xX]\s+`)

// parseTyped reads a move as a player types it, and explains a refusal to one who has the board in view.
func parseTyped(position board.Position, text string) (board.Move, error) {
	move, err := position.ParseMove(betweenSquares.ReplaceAllString(strings.TrimSpace(text), "-"))
	if err != nil {
		return move, errors.New(strings.Replace(err.Error(), " in "+position.String(), "", 1))
	}
	return move, nil
}
