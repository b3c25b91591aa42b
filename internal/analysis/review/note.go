package review

import (
	"regexp"
	"strconv"
	"strings"
)

// winningLead stands for a win in [Note.Lead]. It is more than any estimate.
const winningLead = 20000

// Note is what [Annotate] says of a move, read back from its comment.
type Note struct {
	Score  string `json:"score"`           // as written: "+0.35" or "White wins in 4"
	Lead   int    `json:"lead"`            // the score as Black's number, where 100 is a man
	Words  string `json:"words,omitempty"` // such as "a blunder, the losing move"
	Mark   string `json:"mark,omitempty"`  // Kelso's, whatever mark the user gave
	Losing bool   `json:"losing,omitempty"`
	Better string `json:"better,omitempty"` // the better line's first move, if the comment names it

	extent string // of a better line, as extentOf wrote it
}

var notePattern = regexp.MustCompile(`^Kelso: ([-+]?\d+\.\d\d|(Black|White) wins(?: in \d+)?)` +
	`((?:, (dubious|a mistake|a blunder)(?: [(\[][?!]+[)\]])?)?(, (?:probably )?the losing move)?)(?:; ([-x\d]+) was better|(; \d+-ply line to [-x\d]+))?$`)

// ParseNote reads a comment that [Annotate] wrote. For any other, ok is false.
func ParseNote(comment string) (note Note, ok bool) {
	match := notePattern.FindStringSubmatch(comment)
	if match == nil {
		return Note{}, false
	}
	note = Note{Score: match[1], Words: strings.TrimPrefix(match[3], ", "), Losing: match[5] != "", Better: match[6], extent: match[7]}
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
