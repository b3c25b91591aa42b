package pdn

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	squareItem = `(?:K ?)?\d+(?:[-–]K?\d+)?`
	fenWrapper = `"'“”‘’`
)

var (
	// fenStart also matches broken FENs, which must not pass for titles.
	fenStart = regexp.MustCompile(`(?i)(?:^|[^\pL\d:])([BWR?] *: *(?:[BWR] *(?:K? ?\d|K?[a-h]\d|:)|:)|\w*:[BWR]K?\d|[BWR]:K?\d|[BWR]K?\d[\dK,-]*:[BWR])`)
	// fenBody reaches to the last square of the second list.
	fenBody       = regexp.MustCompile(`(?i)^[^:]*:[^:]*: *[BWR](?: *` + squareItem + `(?: *, *` + squareItem + `)*)?(?::[HF]\d+)*`)
	startsLikeFEN = regexp.MustCompile(`(?i)^ *[BWR?] *:`)
	// straySquares is a label that is more likely the end of a list with a comma missing.
	straySquares = regexp.MustCompile(`(?i)^ +(?:K\d\d?|K?\d\d?(?:[, ]+K?\d\d?)+)\.?$`)
	fenTagStart  = regexp.MustCompile(`(?i)\[?\s*\bFEN\b[\s:=]*$`)
)

// findFEN returns where the FEN on a line begins, or -1.
func findFEN(line string) int {
	if !strings.Contains(line, ":") {
		return -1
	}
	if len(line) > 4 && line[1] == ':' && isDigit(line[3]) && span(line, "BW") == 1 && span(line[2:], "BW") == 1 {
		return 0 // as programs write it, which spares the search
	}
	if match := fenStart.FindStringSubmatchIndex(line); match != nil {
		return match[2]
	}
	return -1
}

// beginsWithFEN reports whether a FEN is the first thing on a line.
func beginsWithFEN(line string) bool {
	if line == "" || isDigit(line[0]) {
		return false
	}
	line = strings.TrimLeft(line, blanks+fenWrapper)
	return line != "" && strings.IndexByte("BWRbwr?", line[0]) >= 0 && findFEN(line) == 0
}

// cutFENLine cuts out the FEN that begins at start. The rest of the line is its label.
func cutFENLine(line string, start int) (fen, label string, err error) {
	before, fen, after := line[:start], line[start:], ""
	if end := len(fenBody.FindString(fen)); end > 0 && endsFEN(fen[end:]) {
		fen, after = fen[:end], fen[end:]
	} else if end := strings.IndexAny(fen, "\t#\""); end > 0 && strings.Count(fen[:end], ":") == 1 {
		fen, after = fen[:end], fen[end:] // one list, which a mere space does not end
	}
	if straySquares.MatchString(after) {
		return "", "", fmt.Errorf("invalid FEN %q: a comma is missing before %q; if that is a label, put a tab or # before it",
			excerpt.Of(fen+after), excerpt.Of(strings.TrimSpace(after)))
	}
	before = fenTagStart.ReplaceAllString(strings.TrimRight(before, fenWrapper), "")
	after = strings.TrimPrefix(strings.TrimLeft(after, "."+fenWrapper), "]")
	return fen, strings.TrimSpace(bareLabel(before) + " " + bareLabel(after)), nil
}

// endsFEN reports whether a FEN may stop before rest. "B1,2x" is a slip, not a label.
func endsFEN(rest string) bool {
	rest = strings.TrimPrefix(rest, ",")
	return rest == "" || span(rest, blanks+fenWrapper+".;#|{") > 0 && (rest[0] != '.' || digits(rest[1:]) == 0)
}

// bareLabel strips what sets a label off from its FEN.
func bareLabel(text string) string {
	text = strings.Trim(strings.TrimLeft(text, fillers+"#|"), fillers+"|")
	for _, pair := range [...]string{`""`, "{}"} {
		if len(text) >= 2 && text[0] == pair[0] && text[len(text)-1] == pair[1] {
			text = strings.ReplaceAll(text[1:len(text)-1], `""`, `"`)
		}
	}
	return strings.ReplaceAll(text, "\t", " ")
}
