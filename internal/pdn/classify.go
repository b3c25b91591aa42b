package pdn

import (
	"regexp"
	"strings"
	"unicode"
)

// lineKind is what a line begins when it stands between records.
type lineKind uint8

const (
	proseLine   lineKind = iota // a title, or a mistake
	blankLine                   // nothing but fillers, or a code fence
	commentLine                 // after %, # or ;
	braceLine
	fenLine
	gameLine
)

// errorCell matches a row that begins with a spreadsheet's #N/A, #REF! or the like, in any language.
var errorCell = regexp.MustCompile(`^#(?:N/?[A-Z]|[\p{Lu}¡¿/0]+[!?])[` + delimiters + `]`)

// classify judges a line, or the rest of one.
func classify(text string) lineKind {
	if span(text, fillers) == len(text) || codeFence(text) {
		return blankLine
	}
	switch text = strings.TrimLeft(text, blanks+","); text[0] {
	case '%', '#':
		if !errorCell.MatchString(text) {
			return commentLine
		}
	case ';':
		if text[1] == ' ' || findFEN(text) < 0 {
			return commentLine
		}
		return fenLine // a row whose first cell is empty
	case '{':
		return braceLine
	}
	if tag, n, _ := lexTag(text); n > 0 {
		if strings.EqualFold(tag.Name, "FEN") && isLabel(text[n:]) && findFEN(text) >= 0 {
			return fenLine
		}
		return gameLine
	}
	// Moves beside a FEN are part of its label, unless the FEN is in a note to them.
	head := text[:min(len(text), 4096)]
	at := findFEN(head)
	switch {
	case at >= 0 && !strings.ContainsAny(head[:at], "{(/*"):
		return fenLine
	case beginsMoves(head):
		return gameLine
	case at >= 0 || findFEN(text) >= 0:
		return fenLine
	case isMistypedMoves(head):
		return gameLine
	}
	return proseLine
}

// isMistypedMoves knows a line such as "1115 2319", which must not pass for a
// title. It has no words, and more figures than a date or a span of years.
func isMistypedMoves(text string) bool {
	const mostInADate = 3
	figures := 0
	for _, t := range lexLine(text) {
		switch word := text[t.start:t.end]; {
		case letters(word) > 1:
			return false
		case t.kind == moveToken || isGarbledMove(word) || hasMoveShape(word):
			figures += 2
		case isDigit(word[0]):
			figures++
		}
	}
	return figures > mostInADate
}

// codeFence knows the lines around text that was copied from Markdown.
func codeFence(text string) bool {
	language, fenced := strings.CutPrefix(text, "```")
	return fenced && strings.TrimFunc(language, unicode.IsLetter) == ""
}

// isLabel reports whether what follows a FEN tag on its line is words, not more of a game.
func isLabel(text string) bool {
	if text = strings.TrimLeft(text, fillers); text == "" || text[0] == '[' {
		return false
	}
	kind, _ := lex(text, new(route))
	return kind == wordToken && (!beginsMoves(text) || !endsGame(text, nil))
}

// likeADate matches "12 14 May" and "12 05 1950", whose first two numbers could be a move.
var likeADate = regexp.MustCompile(`^\d+ +\d+ +[\pL\d]`)

// beginsMoves tells the first line of a game without tags from a title, which
// may well mention moves, as in "Games with 11-15 and 9-13".
func beginsMoves(text string) bool {
	afterMove, words := false, 0
	for text = strings.TrimLeft(text, fillers); text != "" && words < 16; text = strings.TrimLeft(text, fillers) {
		var route route
		kind, n := lex(text, &route)
		switch {
		case kind == moveToken && (words == 0 && route.length == 2 && !likeADate.MatchString(text) || afterMove):
			return true
		case kind == moveToken:
			afterMove = true
		case kind != numberToken && kind != closeToken:
			afterMove = afterMove && kind != wordToken
			words++
		}
		text = text[n:]
	}
	return false
}

// formatStart knows other formats by how they begin. In JSON that is an object
// with its first key, or an array of strings or objects.
var formatStart = regexp.MustCompile(`^(?:(\{\s*"[^"]*"\s*:|\[\s*["{]|\[\s*$)|(\(\s*;\s*(?:[A-Z]+\[|$))|(<(?:description|setup|moves)>))`)

// otherFormat names the format that text begins, if it would be misread as games.
func otherFormat(text string) string {
	match := formatStart.FindStringSubmatch(text[:min(len(text), 256)])
	for i, name := range [...]string{"JSON", "Smart Game Format (SGF)", "Raven's format (RCF)"} {
		if match != nil && match[i+1] != "" {
			return name
		}
	}
	return ""
}
