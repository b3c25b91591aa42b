package collection

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Phrase is words to look for in a name, whatever their order, case and accents.
type Phrase []string

// NewPhrase returns the phrase of the words in text.
func NewPhrase(text string) Phrase { return strings.Fields(fold(text)) }

// In reports whether text holds every word, so "jose nunez" is in "Ñúñez, José".
// A word may be part of a longer one, but a number must stand whole.
func (p Phrase) In(text string) bool {
	if len(p) == 0 {
		return true
	}
	text = " " + fold(text) + " "
	for _, word := range p {
		if strings.TrimFunc(word, unicode.IsDigit) == "" {
			word = " " + word + " "
		}
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// isWholeIn is like [Phrase.In], but no word may be part of a longer one.
func (p Phrase) isWholeIn(text string) bool {
	words := NewPhrase(text)
	return !slices.ContainsFunc(p, func(word string) bool { return !slices.Contains(words, word) })
}

// plainLetters spells the letters that Unicode does not take apart into a letter and an accent.
var plainLetters = map[rune]string{
	'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th", 'ς': "σ",
}

// fold returns text in lower case, without accents or apostrophes, and with a
// space for any other punctuation.
func fold(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for _, r := range norm.NFKD.String(text) {
		switch r = unicode.ToLower(r); {
		case r > unicode.MaxASCII && plainLetters[r] != "":
			folded.WriteString(plainLetters[r])
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			folded.WriteRune(r)
		case r != '\'' && r != '’' && !unicode.IsMark(r):
			folded.WriteByte(' ')
		}
	}
	return folded.String()
}
