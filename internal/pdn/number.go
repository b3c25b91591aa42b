package pdn

import (
	"regexp"
	"strconv"
	"strings"
)

// Move numbers are the only text that the reader drops. This file tells them
// from other numbers, and those from moves that were mistyped.

// keepStrayNumbers makes a word of each number that numbers no move.
func (r *record) keepStrayNumbers() {
	previous := "" // the latest move number
	for i := range r.tokens {
		switch t := &r.tokens[i]; {
		case t.kind != numberToken || !isDigit(r.text[t.start]):
		case r.isMoveNumber(i, previous):
			previous = r.textOf(t)
		default:
			t.kind = wordToken
			r.words++
		}
	}
}

// isMoveNumber goes by a number's dot or bracket, by its order, and by the move that follows it.
func (r *record) isMoveNumber(at int, previous string) bool {
	t := &r.tokens[at]
	dotted := !isDigit(r.text[t.end-1]) || strings.HasPrefix(r.text[t.end:], ")")
	if at+1 < len(r.tokens) && r.tokens[at+1].kind == moveToken && !r.beginsLine(at+1) {
		// At the head of a line, any number may be that of an opening.
		return dotted || r.beginsLine(at) || leadingNumber(r.textOf(t)) <= leadingNumber(previous)+1
	}
	afterWord := !r.beginsLine(at) && r.isWord(at-1)
	if leadingNumber(r.textOf(t)) == leadingNumber(previous)+1 && (dotted || previous != "" && !afterWord) {
		return true // as in "23. 1-0"
	}
	for _, t := range r.tokens[at+1:] {
		if t.kind != commentToken && t.kind != remarkToken && (t.kind != numberToken || isDigit(r.text[t.start])) {
			return t.kind == moveToken && dotted && !afterWord
		}
	}
	return false
}

func leadingNumber(text string) int {
	number, _ := strconv.Atoi(text[:digits(text)]) // too many digits give the largest int
	return number
}

var (
	year = regexp.MustCompile(`^\D*\d{4}|\d{4}\D*$`)
	// twoSquares has a move's squares run together, or parted by some other sign.
	twoSquares = regexp.MustCompile(`^(?:\d+\.)??(?:(\d\d?)[^\pL\d](\d\d?)|(\d{3,4}))[^\pL\d]*$`)
)

// isGarbledMove tells a mistyped move, such as "11-l5" or "11-", from prose.
func isGarbledMove(word string) bool {
	return letters(word) <= 1 && strings.ContainsAny(word, dashes+"xX") &&
		strings.ContainsAny(word, "0123456789") && !year.MatchString(word) && lexNoteKey(word) == 0
}

// hasMoveShape reports whether a word is a step or a jump without its dash: "1115", "811" or "11/15".
func hasMoveShape(word string) bool {
	match := twoSquares.FindStringSubmatch(word)
	if match == nil {
		return false
	} else if run := match[3]; run != "" {
		return areNear(run[:len(run)-2], run[len(run)-2:]) || areNear(run[:2], run[2:])
	}
	return areNear(match[1], match[2])
}

// areNear reports whether two numbers are squares a step or a jump apart.
func areNear(first, second string) bool {
	low, high := leadingNumber(first), leadingNumber(second)
	low, high = min(low, high), max(low, high)
	gap := high - low
	return low >= 1 && high <= 32 && (3 <= gap && gap <= 5 || gap == 7 || gap == 9)
}
