package pdn

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kelso-checkers/kelso/board"
)

// route is the squares of a move as they were written, not yet checked to be on the board.
type route struct {
	algebraic bool
	length    uint8
	// The longest capture has ten squares, so a route that overflows stays illegal.
	squares [12]uint8
}

func (r *route) add(square uint8) {
	r.length = min(r.length+1, uint8(len(r.squares)))
	r.squares[r.length-1] = square
}

func (r *route) first() board.Square   { return board.Square(r.squares[0]) }
func (r *route) last() board.Square    { return board.Square(r.squares[r.length-1]) }
func (r *route) highest() board.Square { return board.Square(slices.Max(r.squares[:r.length])) }

// isScore tells a result such as 1-0, 0-2 or 1-1 from a move.
func (r *route) isScore() bool { return r.length == 2 && !r.algebraic && r.first()+r.last() <= 2 }

// joined returns the route that goes on as next does.
func (r route) joined(next *route) route {
	for _, square := range next.squares[1:next.length] {
		r.add(square)
	}
	return r
}

// find returns the legal move that has the route.
func (r *route) find(p board.Position) (board.Move, error) {
	var squares [len(r.squares)]board.Square
	for i, square := range r.squares[:r.length] {
		squares[i] = board.Square(square)
	}
	return p.FindMove(squares[:r.length]...)
}

// lexMove measures two or more squares with separators between them.
func lexMove(text string, r *route) (length int) {
	square, end := lexSquare(text)
	if end == 0 {
		return 0
	}
	r.algebraic, r.length, r.squares[0] = !isDigit(text[0]), 1, square
	// In "11-15 - 23-19" the lone dash joins nothing; in "9 x 18 x 25" each sign does.
	spaced := leadingBlanks(text[end:]) > 0
	for {
		gap := lexSeparator(text[end:], spaced)
		if gap == 0 && (!r.algebraic || length > 0) {
			return length
		}
		square, n := lexSquare(text[end+gap:])
		if n == 0 || isDigit(text[end+gap]) == r.algebraic {
			return length
		}
		end += gap + n
		length = end
		r.add(square)
	}
}

// lexSpacedMove measures "19 16" or "14  9", as old books print White's moves.
func lexSpacedMove(text string, r *route) int {
	if n := digits(text); n == 0 || !strings.HasPrefix(text[n:], " ") {
		return 0
	}
	from, end := lexSquare(text)
	end += leadingBlanks(text[end:])
	if lexMove(text[end:], r) > 0 || !spacedMove.MatchString(text) { // "2 8-11" numbers a move
		return 0
	}
	to, n := lexSquare(text[end:])
	if *r = (route{length: 2, squares: [12]uint8{from, to}}); min(from, to) < 1 || max(from, to) > 32 || from == to {
		return 0
	}
	return end + n
}

var spacedMove = regexp.MustCompile(`^\d\d? (?:[ \d]?\d)(?:$|[^\w/.:]|\.$|\.\D)`)

func lexSeparator(text string, spaced bool) int {
	before := 0
	if spaced {
		before = leadingBlanks(text)
	}
	sign, size := utf8.DecodeRuneInString(text[before:])
	// Nearly every sign is one of four, which need no search.
	if sign == ' ' || sign == '.' || sign != '-' && sign != 'x' && !strings.ContainsRune(separators, sign) {
		return 0
	}
	after := leadingBlanks(text[before+size:])
	if sign == ':' && after > 0 && before == 0 {
		return 0 // "1: 11-15" numbers a move
	}
	return before + size + after
}

// lightSquare is the number given to an algebraic square that no piece can reach.
const lightSquare = 99

// lexSquare reads "9", "09" or "c3". Black, who moves first, sits at rank 1.
func lexSquare(text string) (square uint8, length int) {
	switch digits(text) {
	case 1:
		return text[0] - '0', 1
	case 2:
		return (text[0]-'0')*10 + text[1] - '0', 2
	}
	if len(text) < 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8' {
		return 0, 0
	}
	file, rank := text[0]-'a', text[1]-'1'
	if (file+rank)%2 != 0 {
		return lightSquare, 2
	}
	return 4*rank + 4 - file/2, 2
}
