package pdn

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// CheckerBoard is the program in which most players open a file, and its reader
// knows less than the standard. This file holds what the writer does so that
// both accept the same text.

// commentJoint stands between comments that share a pair of braces, because
// CheckerBoard keeps only a move's last note. The reader parts them again.
const commentJoint = " || "

// paddingTag has three quotes. It follows a tag in which CheckerBoard counts an
// odd number, and would read on to the end of the file. The reader drops it.
var paddingTag = Tag{"Padding", `"`}

// isQuoteByte reports whether CheckerBoard takes a byte for a quotation mark.
// The last two are marks in Windows-1252, but parts of characters in UTF-8.
func isQuoteByte(c byte) bool { return c == '"' || c == 0x93 || c == 0x94 }

var (
	plainTagText   = strings.NewReplacer("–", "-", "—", "-", "\n", " ", "\r", " ")
	tagEscaper     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	roundBrackets  = strings.NewReplacer("[", "(", "]", ")", "{", "(", "}", ")")
	squareBrackets = strings.NewReplacer("(", "[", ")", "]")
	// CheckerBoard takes this for a tag even in a comment, and skips all the moves before it.
	tagInComments = regexp.MustCompile(`(?s)\[.*".*".*\]`)
)

// TagValue returns a tag's value as it reads back after it has been written.
func TagValue(value string) string {
	value = norm.NFC.String(plainTagText.Replace(value))
	if _, exposed := countQuotes(withoutQuoteBytes(value)); exposed {
		return roundBrackets.Replace(value)
	}
	return value
}

// tagLines returns a tag as text, padded if need be.
func tagLines(tag Tag) string {
	value, odd := tag.Value, false
	if strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		value = tagEscaper.Replace(withoutQuoteBytes(TagValue(value)))
		odd, _ = countQuotes(value)
	}
	text := "[" + strictName(tag.Name) + ` "` + value + "\"]\n"
	if odd {
		text += "[" + paddingTag.Name + ` "` + tagEscaper.Replace(paddingTag.Value) + "\"]\n"
	}
	return text
}

// withoutQuoteBytes writes Ó, Ô and their like as a letter and an accent, which is the same text.
func withoutQuoteBytes(value string) string {
	var out strings.Builder
	for _, r := range value {
		letter := string(r)
		if slices.ContainsFunc([]byte(letter), isQuoteByte) {
			letter = norm.NFD.String(letter)
		}
		out.WriteString(letter)
	}
	return out.String()
}

// countQuotes follows CheckerBoard through a value. It reports whether it would
// end outside the quotes, and whether it would meet a ] while it is outside them.
func countQuotes(value string) (odd, exposed bool) {
	for _, c := range []byte(value) {
		odd = odd != isQuoteByte(c)
		exposed = exposed || odd && c == ']'
	}
	return odd, exposed
}

// The lines around remarks. To the standard they are remarks too; CheckerBoard
// knows none, and sees a comment where it would have seen a game.
const (
	fenceOpen  = "{"
	fenceClose = "}"
)

// Remarks returns text that belongs to no game as % lines.
func Remarks(texts ...string) string {
	var out strings.Builder
	for _, text := range texts {
		for line := range strings.SplitSeq(lineEnds.Replace(text), "\n") {
			if line != fenceOpen && line != fenceClose {
				out.WriteString("%" + roundBrackets.Replace(line) + "\n")
			}
		}
	}
	if out.Len() == 0 {
		return ""
	}
	return "%" + fenceOpen + "\n" + out.String() + "%" + fenceClose + "\n"
}

// cutFenced parts the lines above a game into those that [Remarks] wrote, and the game's own.
func cutFenced(preamble []string) (fenced, own []string) {
	end := len(preamble)
	for end > 0 && preamble[end-1] != fenceClose {
		end--
	}
	return preamble[:end], preamble[end:]
}

// Flatten turns all that follows each move of the main line into one comment,
// which is as much as CheckerBoard keeps. Variations become mere text.
func (g *Game) Flatten() {
	for i := range g.Main.Plies {
		ply := &g.Main.Plies[i]
		if len(ply.Notes) == 0 {
			continue
		}
		w := writer{flat: true}
		if ply.Mark != "" {
			w.word(ply.Mark)
		}
		w.notes(ply.Notes, int(g.Start.Turn())+i)
		ply.Mark, ply.Notes = "", []Note{Comment(string(w.text))}
	}
}
