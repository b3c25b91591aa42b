package review

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/analysis/refute"
)

// winningLead stands for a win in [Note.Lead]. It is more than any estimate.
const winningLead = 20000

// Note is what [Annotate] says of a move, read back from its comment.
type Note struct {
	Score   string `json:"score"`           // as written: "+0.35" or "White wins in 4"
	Lead    int    `json:"lead"`            // the score as Black's number, where 100 is a man
	Words   string `json:"words,omitempty"` // such as "a blunder, the losing move"
	Mark    string `json:"mark,omitempty"`  // Kelso's, whatever mark the user gave
	Losing  bool   `json:"losing,omitempty"`
	Better  string `json:"better,omitempty"`  // the better line's first move, if the comment names it
	Reason  string `json:"reason,omitempty"`  // the sentence that says why the move is a mistake
	Refutes bool   `json:"refutes,omitempty"` // the move heads a variation that shows its refutation

	extent string // of a variation, as extentOf wrote it
}

var notePattern = regexp.MustCompile(`^Kelso: ([-+]?\d+\.\d\d|(Black|White) wins(?: in \d+)?)` +
	`((?:, (the only move|dubious|a mistake|a blunder)(?: [(\[][?!]+[)\]])?)?(, (?:probably )?the losing move)?)` +
	`(?:; ([-x\d]+) was better(?:\. (.+))?|(; \d+-ply (line|refutation) to [-x\d]+))?$`)

// ParseNote reads a comment that [Annotate] wrote. For any other, ok is false.
func ParseNote(comment string) (note Note, ok bool) {
	match := notePattern.FindStringSubmatch(comment)
	if match == nil || match[7] != "" && !refute.IsReason(match[7]) {
		return Note{}, false
	}
	note = Note{
		Score: match[1], Words: strings.TrimPrefix(match[3], ", "), Losing: match[5] != "",
		Better: match[6], Reason: match[7], extent: match[8], Refutes: match[9] == refutationKind,
	}
	switch match[2] {
	case "Black":
		note.Lead = winningLead
	case "White":
		note.Lead = -winningLead
	default:
		note.Lead, _ = strconv.Atoi(strings.Replace(note.Score, ".", "", 1)) // the pattern allows only digits
	}
	for mark, name := range markNames {
		if name == match[4] {
			note.Mark = mark
		}
	}
	return note, true
}
