package tree

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Judgement is what Kelso's review has written about a move.
type Judgement struct {
	Score  map[string]int `json:"score"` // Black's
	Mark   string         `json:"mark,omitempty"`
	Words  string         `json:"words,omitempty"` // such as "a blunder, the losing move"
	Losing bool           `json:"losing,omitempty"`
	// Chances are Black's win, the draw and White's win. A game's text does not hold them.
	Chances *[3]float64 `json:"chances,omitempty"`
}

var reviewComment = regexp.MustCompile(`^Kelso: (?:([-+]?\d+\.\d\d)|(Black|White) wins(?: in (\d+))?)` +
	`((?:, (dubious|a mistake|a blunder)(?: \([?!]+\))?)?(, (?:probably )?the losing move)?)$`)

// judgementOf reads a comment that a review wrote, and returns nil for any other note.
func judgementOf(note pdn.Note) *Judgement {
	match := reviewComment.FindStringSubmatch(note.Text)
	if note.Kind != pdn.CommentNote || match == nil {
		return nil
	}
	const tableWin = 20000
	unit, amount := "cp", tableWin
	if match[1] != "" {
		amount, _ = strconv.Atoi(strings.Replace(match[1], ".", "", 1))
	} else if match[3] != "" {
		unit = "mate"
		amount, _ = strconv.Atoi(match[3])
	}
	if match[2] == "White" {
		amount = -amount
	}
	return &Judgement{
		Score: map[string]int{unit: amount}, Words: strings.TrimPrefix(match[4], ", "), Losing: match[6] != "",
		Mark: map[string]string{"dubious": "?!", "a mistake": "?", "a blunder": "??"}[match[5]],
	}
}
