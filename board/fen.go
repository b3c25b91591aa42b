package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// ParseFEN reads a position in PDN's FEN, such as "B:W21-32:B1-12" or
// "W:WK19,K23:B12,K28". It also takes what people write: spaces, lower case,
// quotes, a final dot, the whole [FEN "..."] tag, the sides in either order,
// R (Red) for Black, a list for only one side, and the counters ":H0:F1".
func ParseFEN(text string) (Position, error) {
	p, err := parseFEN(bareFEN(text))
	if err != nil {
		return Position{}, fmt.Errorf("invalid FEN %q: %w", excerpt.Of(strings.TrimSpace(text)), err)
	}
	return p, nil
}

// bareFEN strips a FEN's wrappings and returns it in upper case.
func bareFEN(text string) string {
	text = strings.ToUpper(strings.TrimSpace(text))
	if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") {
		text = strings.TrimPrefix(strings.TrimSpace(strings.TrimSuffix(inner, "]")), "FEN")
	}
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'“”‘’.`, r) })
	return strings.ReplaceAll(text, "–", "-")
}

func parseFEN(text string) (Position, error) {
	fields := strings.Split(text, ":")
	for len(fields) > 2 && isCounter(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	if len(fields) < 2 || len(fields) > 3 || len(fields) == 2 && strings.ContainsAny(fields[0], "0123456789") {
		return Position{}, errors.New("expected the side to move and two lists of squares, as in B:W21-32:B1-12")
	}
	turn, rest, ok := cutColor(fields[0])
	if rest == "?" && !ok {
		return Position{}, errors.New("the side to move is left open: write B or W for the ?")
	} else if !ok || rest != "" {
		return Position{}, fmt.Errorf("the side to move is %q, not B or W", excerpt.Of(fields[0]))
	}
	var setup setup
	var listed [2]bool
	for _, field := range fields[1:] {
		side, list, ok := cutColor(field)
		if !ok {
			return Position{}, fmt.Errorf("the list %q lacks a colour: begin it with B or W", excerpt.Of(field))
		}
		if listed[side] {
			return Position{}, fmt.Errorf("%v is listed twice", side)
		}
		listed[side] = true
		if err := setup.placeAll(side, list); err != nil {
			return Position{}, err
		}
	}
	return NewPosition(setup.pieces[Black], setup.pieces[White], setup.kings, turn)
}

// isCounter knows the counts of plies and moves that some sites add.
func isCounter(field string) bool {
	field = strings.TrimSpace(field)
	return field != "" && (field[0] == 'H' || field[0] == 'F') && isNumber(field[1:])
}

func cutColor(field string) (side Color, rest string, ok bool) {
	field = strings.TrimSpace(field)
	if field == "" || !strings.Contains("BRW", field[:1]) {
		return Black, field, false
	}
	if field[0] == 'W' {
		side = White
	}
	return side, strings.TrimSpace(field[1:]), true
}

// setup is a board being filled.
type setup struct {
	pieces [2]uint32
	kings  uint32
}

func (s *setup) placeAll(side Color, list string) error {
	if list == "" {
		return nil
	}
	for item := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
		if err := s.place(side, strings.TrimSpace(item)); err != nil {
			return err
		}
	}
	return nil
}

// place puts down one item of a list: "5", "K5", "1-12" or "K1-4".
func (s *setup) place(side Color, item string) error {
	span, isKing := strings.CutPrefix(item, "K")
	if len(span) == 2 && 'A' <= span[0] && span[0] <= 'H' && isNumber(span[1:]) {
		// Russian and other games name squares so, with White at rank 1.
		return fmt.Errorf(`%s is an algebraic square, which is read only in a PDN file with [GameType "21"]`, strings.ToLower(span))
	}
	firstText, lastText, isRange := strings.Cut(span, "-")
	if !isRange {
		lastText = firstText
	} else if isKing {
		lastText = strings.TrimPrefix(strings.TrimSpace(lastText), "K")
	}
	first, err := parseSquare(strings.TrimSpace(firstText))
	if err != nil {
		return err
	}
	last, err := parseSquare(strings.TrimSpace(lastText))
	if err != nil {
		return err
	}
	if last < first {
		return fmt.Errorf("the range %d-%d runs backwards", first, last)
	}
	for square := first; square <= last; square++ {
		if (s.pieces[Black]|s.pieces[White])&square.set() != 0 {
			return fmt.Errorf("square %d is used twice", square)
		}
		s.pieces[side] |= square.set()
		if isKing {
			s.kings |= square.set()
		}
	}
	return nil
}

// String returns the position's FEN: White, then Black, in ascending squares,
// without ranges.
func (p Position) String() string {
	text := append(make([]byte, 0, 96), p.turn.String()[0])
	for _, side := range [...]Color{White, Black} {
		text = append(text, ':', side.String()[0])
		for set := p.Pieces(side); set != 0; set &= set - 1 {
			if set != p.Pieces(side) {
				text = append(text, ',')
			}
			square := firstSquare(set)
			if p.kings&square.set() != 0 {
				text = append(text, 'K')
			}
			text = strconv.AppendInt(text, int64(square), 10)
		}
	}
	return string(text)
}
