package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// MoveError says why written squares name no single legal move.
type MoveError struct {
	// Candidates holds the moves that the squares could mean: several that share
	// those two ends, or those that begin with them. It is empty when the move
	// is simply illegal.
	Candidates []Move
	// Unfinished is true when the squares are only the first hops of a capture.
	Unfinished bool

	position Position
	squares  []Square
}

func (e *MoveError) Error() string {
	switch {
	case e.Unfinished:
		return fmt.Sprintf("unfinished capture %s: it goes on as %s", formatRoute(e.squares, 'x'), joinMoves(e.Candidates, " or "))
	case len(e.Candidates) > 0:
		return fmt.Sprintf("ambiguous move %s: it could be %s", formatRoute(e.squares, 'x'), joinMoves(e.Candidates, " or "))
	}
	separator := byte('-')
	if len(e.squares) > 2 || len(e.squares) == 2 && max(e.squares[0]-e.squares[1], e.squares[1]-e.squares[0]) > 5 {
		separator = 'x'
	}
	return fmt.Sprintf("illegal move %s in %v: %s",
		excerpt.Of(formatRoute(e.squares, separator)), e.position, e.position.describeChoices())
}

func (p Position) describeChoices() string {
	switch {
	case !p.HasMove():
		return p.turn.String() + " has no legal move"
	case p.HasCapture():
		return p.turn.String() + " must capture: " + joinMoves(p.Moves(), " ")
	}
	return p.turn.String() + " can play " + joinMoves(p.Moves(), " ")
}

func joinMoves(moves []Move, separator string) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.String()
	}
	return strings.Join(texts, separator)
}

// ParseMove reads a move such as "11-15" or "9x18x25". Either separator is
// accepted for any move. See [Position.FindMove] for how the squares are matched.
func (p Position) ParseMove(text string) (Move, error) {
	squares := make([]Square, 0, 16)
	for rest, more := text, true; more; {
		number := rest
		cut := strings.IndexAny(rest, "-xX")
		if more = cut >= 0; more {
			number, rest = rest[:cut], rest[cut+1:]
		}
		if !isNumber(number) || !more && len(squares) == 0 {
			return Move{}, fmt.Errorf("%q is not a move: write squares as in 11-15 or 9x18x25", excerpt.Of(text))
		}
		square, err := parseSquare(number)
		if err != nil {
			return Move{}, fmt.Errorf("move %s: %w", excerpt.Of(text), err)
		}
		squares = append(squares, square)
	}
	return p.FindMove(squares...)
}

func isNumber(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func parseSquare(text string) (Square, error) {
	if !isNumber(text) {
		return 0, fmt.Errorf("%q is not a square number", excerpt.Of(text))
	}
	number, err := strconv.Atoi(text)
	if err != nil || !Square(number).valid() {
		return 0, fmt.Errorf("square %s is outside 1-32", excerpt.Of(text))
	}
	return Square(number), nil
}

// FindMove returns the legal move given by its origin and every landing
// square, or by its two ends alone when only one move fits them. Any error is
// a [*MoveError].
func (p Position) FindMove(squares ...Square) (Move, error) {
	var room [16]Move
	legal := p.AppendMoves(room[:0])
	var found Move
	fits := 0
	for _, m := range legal {
		// Most moves fail on their ends, which takes no call.
		if !m.hasEnds(squares) || len(squares) > 2 && !m.fits(squares) {
			continue
		}
		// Two squares spell a single jump in full, even if a longer capture has the same ends.
		if bitboard.Count(m.Captured()) <= 1 {
			return m, nil
		}
		found = m
		fits++
	}
	if fits == 1 {
		return found, nil
	}
	failure := &MoveError{position: p, squares: slices.Clone(squares), Unfinished: fits == 0}
	for _, m := range legal {
		if m.fits(squares) || fits == 0 && m.beginsWith(squares) {
			failure.Candidates = append(failure.Candidates, m)
		}
	}
	failure.Unfinished = failure.Unfinished && len(failure.Candidates) > 0
	return Move{}, failure
}

func (m Move) hasEnds(squares []Square) bool {
	return len(squares) >= 2 && m.From() == squares[0] && m.To() == squares[len(squares)-1]
}

func (m Move) fits(squares []Square) bool {
	return m.hasEnds(squares) && (len(squares) == 2 || slices.ContainsFunc(m.Routes(), func(route []Square) bool {
		return slices.Equal(route, squares)
	}))
}

func (m Move) beginsWith(squares []Square) bool {
	return len(squares) >= 2 && slices.ContainsFunc(m.Routes(), func(route []Square) bool {
		return len(route) > len(squares) && slices.Equal(route[:len(squares)], squares)
	})
}
