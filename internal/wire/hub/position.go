package hub

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// letters holds the letter of each piece.
const letters = "ebBwW"

// FormatPosition gives a game from its start. The board is turned round and the
// colours are exchanged, because in Hub's games White moves first. Moves keep
// their usual numbers all the same.
func FormatPosition(game *board.Game) string {
	start := game.PositionAt(0).Flip()
	text := []byte{start.Turn().String()[0]}
	for square := board.Square(1); square <= 32; square++ {
		text = append(text, letters[start.At(square)])
	}
	if game.Plies() == 0 {
		return fmt.Sprintf("pos pos=%s", text)
	}
	return fmt.Sprintf(`pos pos=%s moves="%s"`, text, wire.FormatMoves(game.Moves(), formatMove))
}

// ParsePosition returns the game that is given. In the plain frame the board is not turned.
func ParsePosition(text string, plainFrame bool) (*board.Game, error) {
	arguments, err := parseArguments(text)
	if err != nil {
		return nil, err
	}
	start, err := parseBoard(arguments["pos"], plainFrame)
	if err != nil {
		return nil, fmt.Errorf("invalid position %q: %w", excerpt.Of(arguments["pos"]), err)
	}
	return wire.ParseGame(start, arguments["moves"], parseMove)
}

// parseBoard reads the side to move and a letter for each square.
func parseBoard(text string, plainFrame bool) (board.Position, error) {
	if len(text) != 33 || !strings.Contains("BW", text[:1]) || strings.Trim(text[1:], letters) != "" {
		return board.Position{}, errors.New("expected B or W, then one of b, B, w, W and e for each of 32 squares")
	}
	var pieces [32]board.Piece
	for i, letter := range text[1:] {
		if plainFrame {
			pieces[i] = board.Piece(strings.IndexRune(letters, letter))
		} else {
			pieces[31-i] = board.Piece(strings.IndexRune("ewWbB", letter))
		}
	}
	if (text[0] == 'B') == plainFrame {
		return wire.NewPosition(pieces, board.Black)
	}
	return wire.NewPosition(pieces, board.White)
}

// squaresOf returns a move's two ends, then the captured squares in ascending order.
func squaresOf(m board.Move) []int {
	squares := []int{int(m.From()), int(m.To())}
	for square := 1; square <= 32; square++ {
		if m.Captured()>>(square-1)&1 != 0 {
			squares = append(squares, square)
		}
	}
	return squares
}

func formatMove(m board.Move) string {
	if !m.IsCapture() {
		return m.String()
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(squaresOf(m)), "[]"), " ", "x")
}

// parseMove takes the captured squares in any order. It leaves a move without
// any to the usual notation.
func parseMove(position board.Position, text string) (board.Move, error) {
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
		if slices.Equal(squaresOf(m), squares) {
			return m, nil
		}
	}
	return board.Move{}, fmt.Errorf("illegal move %s in %v: the legal moves are [%s]", excerpt.Of(text), position, wire.FormatMoves(legal, formatMove))
}
