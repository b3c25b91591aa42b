package pdn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelso-checkers/kelso/board"
)

type tokenKind uint8

const (
	moveToken    tokenKind = iota
	numberToken            // a move number, or dots alone
	markToken              // ! ? (?) and their like
	glyphToken             // $7, or * touching a move
	commentToken           // {...}
	remarkToken            // % to the end of the line
	openToken
	closeToken
	resultToken
	wordToken // anything else
)

// token is one item of a record's move text.
type token struct {
	kind       tokenKind
	algebraic  bool
	line       int
	start, end int            // in the record's text
	squares    []board.Square // of a move; not yet checked to be on the board
	closer     int            // of an opening bracket: the index of the token that closes it
}

const (
	dashes     = "-–—‐‑−"
	separators = dashes + "xX:×"
	blanks     = " \t"
	fillers    = blanks + ",;" // between tokens
)

// lex returns the kind and length of the token that begins text, which is not
// empty. A move's squares are appended to squares. Comments may run over many
// lines, so only their opening brace is measured.
func lex(text string, squares []board.Square) (tokenKind, int, []board.Square) {
	switch c := text[0]; {
	case c == '{':
		return commentToken, 1, squares
	case c == '%':
		return remarkToken, len(text), squares
	case c == '(':
		if n := span(text[1:], "!?"); n > 0 && strings.HasPrefix(text[1+n:], ")") {
			return markToken, n + 2, squares
		}
		return openToken, 1, squares
	case c == ')':
		return closeToken, 1, squares
	case c == '!' || c == '?':
		return markToken, span(text, "!?"), squares
	case c == '*':
		return resultToken, 1, squares
	case c == '$' && digits(text[1:]) > 0:
		return glyphToken, 1 + digits(text[1:]), squares
	}
	if n, route := lexMove(text, squares); n > 0 {
		if isScore(route[len(squares):]) && isDigit(text[0]) {
			return resultToken, n, squares
		}
		return moveToken, n, route
	}
	for _, draw := range [...]string{"1/2-1/2", "1/2–1/2", "1/2 - 1/2", "½-½", "½–½", "½ - ½", "0.5-0.5", "1/2", "½"} {
		if strings.HasPrefix(text, draw) {
			return resultToken, len(draw), squares
		}
	}
	if n := lexNumber(text); n > 0 {
		return numberToken, n, squares
	}
	return wordToken, lexWord(text), squares
}

// isScore tells a result such as 1-0, 0-2 or 1-1 from a move.
func isScore(squares []board.Square) bool {
	return len(squares) == 2 && squares[0]+squares[1] <= 2
}

// lexMove measures two or more squares with separators between them.
func lexMove(text string, squares []board.Square) (length int, route []board.Square) {
	square, end := lexSquare(text)
	if end == 0 {
		return 0, squares
	}
	route = append(squares, square)
	algebraic := !isDigit(text[0])
	// In "11-15 - 23-19" the lone dash joins nothing; in "9 x 18 x 25" each sign does.
	spaced := span(text[end:], blanks) > 0
	for {
		gap := lexSeparator(text[end:], spaced)
		if gap == 0 && (!algebraic || length > 0) {
			break
		}
		square, n := lexSquare(text[end+gap:])
		if n == 0 || isDigit(text[end+gap]) == algebraic {
			break
		}
		end += gap + n
		length, route = end, append(route, square)
	}
	return length, route
}

func lexSeparator(text string, spaced bool) int {
	before := 0
	if spaced {
		before = span(text, blanks)
	}
	sign, size := utf8.DecodeRuneInString(text[before:])
	if !strings.ContainsRune(separators, sign) {
		return 0
	}
	after := span(text[before+size:], blanks)
	if sign == ':' && after > 0 && before == 0 {
		return 0 // "1: 11-15" numbers a move
	}
	return before + size + after
}

// lightSquare is the number given to an algebraic square that no piece can reach.
const lightSquare = 99

// lexSquare reads "9", "09" or "c3". Black, who moves first, sits at rank 1.
func lexSquare(text string) (square board.Square, length int) {
	switch digits(text) {
	case 1:
		return board.Square(text[0] - '0'), 1
	case 2:
		return board.Square(text[0]-'0')*10 + board.Square(text[1]-'0'), 2
	}
	if len(text) < 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8' {
		return 0, 0
	}
	file, rank := board.Square(text[0]-'a'), board.Square(text[1]-'1')
	if (file+rank)%2 != 0 {
		return lightSquare, 2
	}
	return 4*rank + 4 - file/2, 2
}

// lexNumber measures "12.", "12...", "12:", a bare "12", or dots alone.
func lexNumber(text string) int {
	n := digits(text)
	if dots := span(text[n:], ".…"); dots > 0 {
		return n + dots
	}
	switch rest := text[n:]; {
	case n == 0 || n > 4:
		return 0
	case rest == "" || strings.IndexByte(fillers+"(){", rest[0]) >= 0:
		return n
	case strings.HasPrefix(rest, ": "):
		return n + 1
	}
	return 0
}

func lexWord(text string) int {
	if end := strings.IndexAny(text[1:], blanks+"(){["); end >= 0 {
		return 1 + end
	}
	return len(text)
}

var year = regexp.MustCompile(`\d{4}`)

// isGarbledMove tells a mistyped move, such as "11-l5" or "11-", from prose.
func isGarbledMove(word string) bool {
	letters := 0
	for _, r := range word {
		if unicode.IsLetter(r) && !strings.ContainsRune(separators, r) {
			letters++
		}
	}
	return letters <= 1 && strings.ContainsAny(word, dashes+"xX") &&
		strings.ContainsAny(word, "0123456789") && !year.MatchString(word)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// span returns the length of the run of set's characters that begins text.
func span(text, set string) int {
	for i, r := range text {
		if !strings.ContainsRune(set, r) {
			return i
		}
	}
	return len(text)
}
