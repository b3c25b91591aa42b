package explain

import (
	"regexp"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

var (
	// A FEN's ranges look like moves, but each follows a colon, a comma or a letter.
	moveWord   = regexp.MustCompile(`^\d+([-xX]\d+)+$`)
	moveNumber = regexp.MustCompile(`^\d+\.+`)
)

// ParseGame reads an optional FEN and then moves, which may have numbers and
// commas as in books: "1. 11-15, 23-19".
func ParseGame(text string) (*board.Game, error) {
	start, words := board.Start(), strings.Fields(text)
	if strings.Contains(text, ":") {
		end := fenLength(words)
		var err error
		if start, err = board.ParseFEN(strings.Join(words[:end], " ")); err != nil {
			return nil, err
		}
		words = words[end:]
	}
	game := board.NewGame(start)
	return game, pdn.PlayMoves(game, strings.Join(words, " "))
}

// fenLength returns how many words belong to a FEN that may be written with spaces.
func fenLength(words []string) int {
	for i := 1; i < len(words); i++ {
		before := words[i-1]
		complete := strings.ContainsAny(before[len(before)-1:], `0123456789."]`) && !strings.Contains(strings.Join(words[i:], ""), ":")
		if complete && (moveWord.MatchString(strings.TrimSuffix(words[i], ",")) || moveNumber.MatchString(words[i])) {
			return i
		}
	}
	return len(words)
}
