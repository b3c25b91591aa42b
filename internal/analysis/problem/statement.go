package problem

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Statement is the task that a record states.
type Statement struct {
	Mover  board.Color
	Solver board.Color // who has to reach the goal; not always the mover
	Goal   board.Value // a win or a draw, or Unknown if nothing is stated
}

// StatementInWords reads a record's task from words such as "White to play and
// win": in its Task tag, its label or Event, or above its first move.
func StatementInWords(record *pdn.Game) Statement {
	mover := record.Start.Turn()
	worded, mentioned := readStatement(mover, cmp.Or(record.Tag("Task"), record.Label+"\n"+record.Tag("Event")), false)
	if !mentioned {
		// A heading becomes the first comment when the record is written.
		comments := slices.DeleteFunc(slices.Clone(record.Main.Notes), isOwn)
		worded, _ = readStatement(mover, strings.Join(slices.Concat(record.Heading(), pdn.Comments(comments)), "\n"), true)
	}
	return worded
}

// StatementOf reads a record's task from its Result, or else from its words.
func StatementOf(record *pdn.Game) Statement {
	mover, worded := record.Start.Turn(), StatementInWords(record)
	tagged := Statement{Mover: mover, Solver: mover, Goal: board.Win}
	switch record.Result() {
	case pdn.NoResult:
		return worded
	case pdn.Drawn:
		tagged.Goal = board.Draw
	case pdn.WinFor(mover.Other()):
		tagged.Solver = mover.Other()
	}
	if worded.Value() == tagged.Value() {
		return worded
	}
	return tagged
}

// Stated returns the result that a record's [Statement] claims for the side to move.
func Stated(record *pdn.Game) board.Value { return StatementOf(record).Value() }

// Value returns the result that the task claims for the side to move.
func (s Statement) Value() board.Value {
	if s.Solver != s.Mover {
		return s.Goal.Opposite()
	}
	return s.Goal
}

// String returns the task as a book prints it, or only who is to play.
func (s Statement) String() string {
	switch toPlay := s.Mover.String() + " to play"; {
	case s.Goal == board.Unknown:
		return toPlay
	case s.Solver == s.Mover:
		return toPlay + " and " + s.Goal.String()
	default:
		return toPlay + ", " + s.Solver.String() + " to " + s.Goal.String()
	}
}

const (
	toPlay = `(?:\s+to\s+(?:play|move)|\s+plays|\s+moves)`
	pause  = `(?:\s*[,;:–—-])?`
)

var (
	// The groups are the words before the solver, the solver, the words after, and the goal.
	resultPhrase = regexp.MustCompile(`\b((?:black|red|white)` + toPlay + pause + `\s+(?:and\s+)?)?` +
		`(black|red|white)((?:` + toPlay + pause + `|,)?(?:\s+(?:and|&|to))?)\s+(win|draw)s?\b`)
	// These turn the phrase that they stand around into a question or a condition.
	hedgeBefore = regexp.MustCompile(`\b(?:if|unless|whether)\b|\b(?:can|could|does|did|will|would|should|or|not(?: an?)?) *$`)
	hedgeAfter  = regexp.MustCompile(`^,? *(?:or\b|/)|^[^.!;:\n]*\?`)
)

// readStatement returns the one result that a text asserts, and whether it speaks
// of any. In prose, a bare "Black wins" counts only as a sentence of its own.
func readStatement(mover board.Color, text string, isProse bool) (s Statement, mentioned bool) {
	const longestTitle, sentenceEnds = 4096, ".!?;:\n"
	text = strings.ToLower(text[:min(len(text), longestTitle)])
	nothing := Statement{Mover: mover, Solver: mover}
	s = nothing
	for _, at := range resultPhrase.FindAllStringSubmatchIndex(text, -1) {
		mentioned = true
		before, after := text[strings.LastIndexAny(text[:at[0]], sentenceEnds)+1:at[0]], text[at[1]:]
		isBare := at[2] < 0 && at[6] == at[7]
		standsAlone := strings.TrimSpace(before) == "" && strings.IndexAny(strings.TrimLeft(after, " ")+".", sentenceEnds) == 0
		if hedgeBefore.MatchString(before) || hedgeAfter.MatchString(after) || isProse && isBare && !standsAlone {
			continue
		}
		found := Statement{Mover: mover, Solver: board.Black, Goal: board.Win}
		if text[at[4]:at[5]] == "white" {
			found.Solver = board.White
		}
		if text[at[8]:at[9]] == "draw" {
			found.Goal = board.Draw
		}
		if s != nothing && s.Value() != found.Value() {
			return nothing, true
		}
		s = found
	}
	return s, mentioned
}
