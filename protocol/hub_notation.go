package protocol

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// hubArguments reads name=value pairs. A value may be quoted, or left out with its sign.
func hubArguments(text string) (map[string]string, error) {
	quoted := false
	pairs := strings.FieldsFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && unicode.IsSpace(r)
	})
	if quoted {
		return nil, errors.New("a quotation mark is not closed")
	}
	arguments := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		// To pass over this as an unknown name would cut a game short without a word.
		if strings.IndexAny(name, "0123456789") == 0 {
			return nil, fmt.Errorf("%q has no name: a value with spaces needs quotation marks", excerpt.Of(pair))
		}
		arguments[strings.ToLower(name)] = unquote(value)
	}
	return arguments, nil
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

// hubValue quotes a value that needs it. Hub has no escape for a quotation mark.
func hubValue(text string) string {
	if text != "" && !strings.ContainsAny(text, ` ="`) {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, "'") + `"`
}

// parseHubPosition reads the side to move and a letter for each square. Unless
// the frame is plain, the board is turned round and the colours are exchanged.
func parseHubPosition(text string, plainFrame bool) (board.Position, error) {
	if len(text) != 33 || !strings.Contains("BW", text[:1]) || strings.Trim(text[1:], "bBwWe") != "" {
		return board.Position{}, fmt.Errorf("invalid position %q: expected B or W, then one of b, B, w, W and e for each of 32 squares", excerpt.Of(text))
	}
	sideOf := func(letter rune) board.Color {
		if (unicode.ToUpper(letter) == 'B') == plainFrame {
			return board.Black
		}
		return board.White
	}
	var pieces [2]uint32
	var kings uint32
	for i, letter := range text[1:] {
		square := uint32(1) << i
		if !plainFrame {
			square = 1 << (31 - i)
		}
		if letter != 'e' {
			pieces[sideOf(letter)] |= square
		}
		if unicode.IsUpper(letter) {
			kings |= square
		}
	}
	position, err := board.NewPosition(pieces[board.Black], pieces[board.White], kings, sideOf(rune(text[0])))
	if err != nil {
		return board.Position{}, fmt.Errorf("invalid position %q: %w", text, err)
	}
	return position, nil
}

// hubSquares returns a move's two ends, then the captured squares in ascending order.
func hubSquares(m board.Move) []int {
	squares := []int{int(m.From()), int(m.To())}
	for square := 1; square <= 32; square++ {
		if m.Captured()>>(square-1)&1 != 0 {
			squares = append(squares, square)
		}
	}
	return squares
}

func hubMove(m board.Move) string {
	if !m.IsCapture() {
		return m.String()
	}
	return joinNumbers(hubSquares(m), "x")
}

func joinNumbers(numbers []int, separator string) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.Itoa(number)
	}
	return strings.Join(texts, separator)
}

// parseHubMove takes the captured squares in any order. It leaves a move
// without any to the usual notation.
func parseHubMove(position board.Position, text string) (board.Move, error) {
	fields := strings.Split(strings.ReplaceAll(text, "-", "x"), "x")
	if len(fields) <= 2 {
		return position.ParseMove(text)
	}
	squares := make([]int, len(fields))
	for i, field := range fields {
		squares[i], _ = strconv.Atoi(field) // what is not a number matches no move
	}
	slices.Sort(squares[2:])
	legal := position.Moves()
	for _, m := range legal {
		if slices.Equal(hubSquares(m), squares) {
			return m, nil
		}
	}
	return board.Move{}, fmt.Errorf("illegal move %s in %v: the legal moves are [%s]", excerpt.Of(text), position, formatMoves(legal, hubMove))
}

// hubScore gives a score in men. Clients read anything past 90 as a win in a
// known number of plies, so table wins are brought under it.
func hubScore(score engine.Score) string {
	const hubWin, hubTableWin, hubHeuristicLimit, tableWin = 10000, 9000, 8000, 20000
	size := int(max(score, -score))
	if plies, ok := score.MatePlies(); ok {
		size = hubWin - plies
	} else if size > hubHeuristicLimit {
		size = min(max(hubTableWin-(tableWin-size), hubHeuristicLimit), hubTableWin-1)
	}
	if score < 0 {
		size = -size
	}
	return fmt.Sprintf("%.2f", float64(size)/100)
}
