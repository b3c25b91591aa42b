package pdn

import (
	"regexp"
	"strings"
	"unicode"
)

type tokenKind uint8

const (
	moveToken    tokenKind = iota
	numberToken            // a move number, or dots alone
	markToken              // ! ? (?) and their like
	glyphToken             // $7, or * touching a move
	commentToken           // {...}
	remarkToken            // %, # or ; to the end of the line
	openToken
	closeToken
	resultToken
	wordToken   // anything else
	quotedToken // a move, number or mark that is part of a sentence
)

// token is one item of a record's move text. It is small and holds no
// pointer, because a record may have a great many.
type token struct {
	kind       tokenKind
	route      route // of a move
	line       int32
	start, end int32 // in the record's text
	closer     int32 // of an opening bracket: the index of the token that closes it
}

const (
	dashes     = "-–—‐‑−"
	separators = dashes + "xX:×"
	blanks     = " \t"
	fillers    = blanks + ",;" // between tokens
)

var noteKey = regexp.MustCompile(`^-{2,}[A-Za-z\d]{1,2}\b`)

var drawText = regexp.MustCompile(`^(?:(?:1/2|½|0[.,]5) ?[` + dashes + `:] ?(?:1/2|½|0[.,]5)|1/2|½)`)

// lex returns the kind and length of the token that begins text, which is not
// empty, and fills in a move's route. Comments may run over many lines, so only
// their opening brace is measured.
func lex(text string, route *route) (tokenKind, int) {
	if !isDigit(text[0]) {
		if text[0] == '*' && digits(text[1:]) > 0 {
			if kind, n := lex(text[1:], route); kind == moveToken {
				return moveToken, 1 + n // composers star an only move
			}
		}
		if kind, n := lexSign(text); n > 0 {
			return kind, n
		}
	}
	if n := lexMove(text, route); n > 0 {
		if route.isScore() && !strings.ContainsAny(text[:n], "xX") {
			return resultToken, n
		}
		return moveToken, n
	}
	if n := lexSpacedMove(text, route); n > 0 {
		return moveToken, n
	}
	if text[0] == '0' || strings.HasPrefix(text, "1/") || strings.HasPrefix(text, "½") {
		if draw := drawText.FindString(text); draw != "" {
			return resultToken, len(draw)
		}
	}
	if n := lexNumber(text); n > 0 {
		return numberToken, n
	}
	return wordToken, lexWord(text)
}

// lexSign measures a token that is known by its first character, or returns a length of 0.
func lexSign(text string) (tokenKind, int) {
	switch c := text[0]; {
	case c == '{':
		return commentToken, 1
	case c == '%':
		return remarkToken, len(text)
	case c == '(':
		if n := span(text[1:], "!?"); n > 0 && strings.HasPrefix(text[1+n:], ")") {
			return markToken, n + 2
		}
		return openToken, 1
	case c == ')':
		return closeToken, 1
	case c == '!' || c == '?':
		return markToken, span(text, "!?")
	case c == '*':
		return resultToken, 1
	case c == '$' && digits(text[1:]) > 0:
		return glyphToken, 1 + digits(text[1:])
	}
	return wordToken, lexNoteKey(text)
}

// lexNoteKey measures "---A" or "---1", by which books point to a note.
func lexNoteKey(text string) int {
	if !strings.HasPrefix(text, "--") {
		return 0
	}
	return len(noteKey.FindString(text))
}

// lexNumber measures "12.", "12...", "12:", a bare "12", or dots alone.
func lexNumber(text string) int {
	n := digits(text)
	if strings.HasPrefix(text[n:], ". ") {
		return n + 1
	}
	if dots := span(text[n:], ".…"); dots > 0 {
		if rest := text[n+dots:]; n > 0 && digits(rest) > 0 && lexMove(rest, new(route)) == 0 && lexSpacedMove(rest, new(route)) == 0 {
			return 0 // a score or a date
		}
		return n + dots
	}
	switch rest := text[n:]; {
	case n == 0 || n > 4:
		return 0
	case rest == "" || strings.IndexByte(fillers+"(){}", rest[0]) >= 0:
		return n
	case strings.HasPrefix(rest, ": "):
		return n + 1
	}
	return 0
}

func lexWord(text string) int {
	if end := strings.IndexAny(text[1:], blanks+"(){}["); end >= 0 {
		return 1 + end
	}
	return len(text)
}

// lexLine cuts a line into tokens, for a look at what it begins. It stops at
// the first comment, bracket or result, and after more tokens than any look needs.
func lexLine(text string) (tokens []token) {
	const enough = 256
	tokens = make([]token, 0, min(len(text)/4+1, 32))
	for at := span(text, fillers); at < len(text) && len(tokens) < enough; at += span(text[at:], fillers) {
		t := token{start: int32(at)}
		kind, n := lex(text[at:], &t.route)
		at += n
		t.kind, t.end = kind, int32(at)
		if tokens = append(tokens, t); kind == commentToken || kind == openToken || kind == resultToken {
			break
		}
	}
	return tokens
}

// letters counts a word's letters, but for the x of a capture.
func letters(word string) (n int) {
	for _, r := range word {
		if unicode.IsLetter(r) && r != 'x' && r != 'X' {
			n++
		}
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func leadingBlanks(text string) int {
	n := 0
	for n < len(text) && (text[n] == ' ' || text[n] == '\t') {
		n++
	}
	return n
}

// span returns the length of the run of set's characters that begins text.
func span(text, set string) int { return len(text) - len(strings.TrimLeft(text, set)) }
