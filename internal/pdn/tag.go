package pdn

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Only well-known tags may go without quotes, or "[see below]" would be one.
var (
	unquotedTag = regexp.MustCompile(`(?i)^\[\s*(Event|Site|Date|Round|Black|White|Red|Result|GameType|Setup|FEN)\s+([^\]]*)\]`)
	typesetTag  = regexp.MustCompile(`^\[\s*([\pL\d_-]+)\s*[“”„'‘’](.*?)[“”'‘’"]\s*\]`)
)

// lexTag reads the tag that begins text. The length is 0 if there is none, and
// closed is false if the tag runs off the end of the line.
func lexTag(text string) (tag Tag, length int, closed bool) {
	inner, ok := strings.CutPrefix(text, "[")
	if !ok {
		return Tag{}, 0, false
	}
	inner = strings.TrimLeft(inner, blanks)
	afterName := strings.TrimLeftFunc(inner, isNameRune)
	name := inner[:len(inner)-len(afterName)]
	if value, quoted := strings.CutPrefix(strings.TrimLeft(afterName, blanks), `"`); quoted && name != "" {
		end, after := closingQuote(value)
		if end < 0 {
			return Tag{name, strings.TrimRight(value, blanks+`"]`)}, len(text), false
		}
		return Tag{name, norm.NFC.String(unescape(value[:end]))}, len(text) - len(value) + after, true
	}
	// The bound keeps a line of nothing but brackets from costing quadratic time.
	for _, form := range [...]*regexp.Regexp{typesetTag, unquotedTag} {
		if match := form.FindStringSubmatch(text[:min(len(text), 256)]); match != nil {
			return Tag{match[1], match[2]}, len(match[0]), true
		}
	}
	return Tag{}, 0, false
}

func isNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-'
}

// closingQuote finds the quote that ends a value, and the end of its tag.
// People leave quotes and backslashes unescaped, so it is the first one before
// a bracket; an escaped one serves if no other does, as in "C:\games\"].
func closingQuote(value string) (quote, after int) {
	quote = -1
	escaped := false
	for i := range len(value) {
		if value[i] == '"' {
			if end := i + 1 + leadingBlanks(value[i+1:]); strings.HasPrefix(value[end:], "]") {
				if !escaped {
					return i, end + 1
				}
				quote, after = i, end+1
			}
		}
		escaped = !escaped && value[i] == '\\'
	}
	return quote, after
}

// unescape undoes \" and \\. One backslash before anything else shows that the
// writer did not escape them, and then all stand for themselves.
func unescape(value string) string {
	if !strings.Contains(value, `\`) {
		return value
	}
	var plain strings.Builder
	for i := 0; i < len(value); i++ {
		if value[i] == '\\' {
			if i++; i == len(value) || value[i] != '\\' && value[i] != '"' {
				return strings.ReplaceAll(value, `\"`, `"`)
			}
		}
		plain.WriteByte(value[i])
	}
	return plain.String()
}
