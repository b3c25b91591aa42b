package pdn

import "strings"

// lineKind is what a line begins when it stands between records.
type lineKind uint8

const (
	proseLine   lineKind = iota // a title, or a mistake
	commentLine                 // after % or #
	braceLine
	fenLine
	gameLine
)

// classify judges the rest of a line, which is not empty.
func classify(text string) lineKind {
	switch text[0] {
	case '%', '#':
		return commentLine
	case '{':
		return braceLine
	}
	if tag, n, _ := lexTag(text); n > 0 {
		if strings.EqualFold(tag.Name, "FEN") && isLabel(text[n:]) && findFEN(text) >= 0 {
			return fenLine
		}
		return gameLine
	}
	switch {
	case beginsWithFEN(text):
		return fenLine
	case beginsMoves(text):
		return gameLine
	case findFEN(text) >= 0:
		return fenLine
	}
	return proseLine
}

// isLabel reports whether what follows a FEN tag on its line is words, not more of a game.
func isLabel(text string) bool {
	if text = strings.TrimLeft(text, fillers); text == "" || text[0] == '[' {
		return false
	}
	kind, _, _ := lex(text, nil)
	return kind == wordToken && !beginsMoves(text)
}

// beginsMoves tells the first line of a game without tags from a title, which
// may well mention one move, as in "Games with 11-15".
func beginsMoves(text string) bool {
	moves, words := 0, 0
	for text = strings.TrimLeft(text, fillers); text != "" && words < 16; text = strings.TrimLeft(text, fillers) {
		kind, n, squares := lex(text, nil)
		switch {
		case kind == moveToken && (words == 0 && len(squares) == 2 || moves > 0):
			return true
		case kind == moveToken:
			moves++
		case kind != numberToken && kind != closeToken:
			words++
		}
		text = text[n:]
	}
	return false
}
