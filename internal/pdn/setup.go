package pdn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

var (
	errUnknownTurn  = errors.New("the FEN does not say who is to move, so Black is taken")
	algebraicSquare = regexp.MustCompile(`[a-h][1-8]`)
)

// parseFEN is [board.ParseFEN] for a FEN that may have ? for the side to move.
// The first move then tells, and if it is nil the side is guessed.
func parseFEN(fen string, first *token) (position board.Position, guessed bool, err error) {
	lists, unknown := strings.CutPrefix(strings.TrimSpace(fen), "?")
	if !unknown {
		position, err = board.ParseFEN(fen)
		return position, false, err
	}
	if position, err = board.ParseFEN("B" + lists); err != nil || first == nil {
		return position, true, err
	}
	if piece := position.At(first.route.first()); piece == board.WhiteMan || piece == board.WhiteKing {
		position = position.Pass()
	}
	return position, false, nil
}

// numberSquares rewrites the algebraic squares of a FEN as numbers.
func numberSquares(fen string) (numbered string, err error) {
	if !algebraicPiece.MatchString(fen) {
		return fen, nil
	}
	numbered = algebraicSquare.ReplaceAllStringFunc(fen, func(name string) string {
		square, _ := lexSquare(name)
		if square == lightSquare {
			err = fmt.Errorf("the FEN has a piece on %s, but play is on the dark squares, such as a1 and c3", name)
		}
		return strconv.Itoa(int(square))
	})
	return numbered, err
}

// start returns the position before a record's first move.
func (r *record) start() (board.Position, error) {
	if r.fen == "" {
		return board.Start(), nil
	}
	fen, err := numberSquares(r.fen)
	if err != nil {
		return board.Position{}, err
	}
	position, guessed, err := parseFEN(fen, firstMove(r.tokens))
	if guessed {
		r.warn(errUnknownTurn)
	}
	return position, err
}
