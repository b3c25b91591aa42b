package summary

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

// shownPlies is how much of a better line a person is shown.
const shownPlies = 8

// Table is a part of the report for people, in the text and on the page alike.
type Table struct {
	Title, Key string
	Columns    []string
	Rows       [][]string
}

// Text returns the summary for a terminal.
func (s Summary) Text() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\n%s\n", oneLine(s.Names[0]), s.About())
	for _, table := range s.Tables() {
		fmt.Fprintf(&out, "\n%s\n", table.Title)
		columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		for _, row := range append([][]string{table.Columns}, table.Rows...) {
			fmt.Fprintf(columns, "  %s\n", strings.Join(row, "\t"))
		}
		_ = columns.Flush() // a buffer takes everything
		if table.Key != "" {
			fmt.Fprintf(&out, "  %s\n", table.Key)
		}
	}
	fmt.Fprintf(&out, "\n%s\n", s.RepeatedTitle())
	for _, t := range s.Repeated {
		fmt.Fprintf(&out, "\n%v\n\n%s\n\n%s\n", t.Position, strings.TrimRight(t.Position.Diagram(), "\n"), t.Advice())
		for _, m := range t.Mistakes {
			fmt.Fprintf(&out, "  %s%s %s\n", m.Move, m.Mark, m.Why())
			for _, at := range m.Games {
				fmt.Fprintf(&out, "    %s\n", at.Describe())
			}
		}
	}
	return out.Bytes(), nil
}

// oneLine keeps a name's control characters from a terminal.
func oneLine(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// About says which games were counted, and how they were judged.
func (s Summary) About() string {
	text := fmt.Sprintf("%s, reviewed at %s a move.", english.Plural(s.Total.Games, "game", ""), s.Limit)
	if len(s.Names) > 1 {
		text += ` Also named "` + oneLine(strings.Join(s.Names[1:], `" and "`)) + `".`
	}
	if s.Copies > 0 {
		text += fmt.Sprintf(" Left out: %s of a game.", english.Plural(s.Copies, "copy", "copies"))
	}
	return text
}

// Tables returns the results and the marks.
func (s Summary) Tables() []Table {
	colours := Table{Title: "Results by colour", Columns: []string{"Colour", "Games", "Won", "Drawn", "Lost", "No result"}}
	for i, r := range []Results{s.Black, s.White, s.Total} {
		colours.Rows = append(colours.Rows, cells([]string{"Black", "White", "Both"}[i], r.Games, r.Wins, r.Draws, r.Losses, r.Unfinished))
	}
	marks := Table{
		Title: "Mistakes by phase", Key: "Forced moves are left out. Per 100 counts all three marks, and ! the only moves found.",
		Columns: []string{"Phase", "Pieces", "Moves", review.Dubious, review.Mistake, review.Blunder, "Per 100", "Losing moves", review.Good},
	}
	for _, p := range s.Phases {
		rate := fmt.Sprintf("%.1f", 100*float64(p.Dubious+p.Mistakes+p.Blunders)/float64(max(p.Moves, 1)))
		marks.Rows = append(marks.Rows, cells(p.Name, p.Pieces, p.Moves, p.Dubious, p.Mistakes, p.Blunders, rate, p.LosingMoves, p.OnlyMoves))
	}
	openings := Table{
		Title: "Results by ballot", Key: "+2 =1 -0 is two won, one drawn and none lost.",
		Columns: []string{"Ballot", "Moves", "As Black", "As White", "Name"},
	}
	for _, b := range s.Ballots {
		row := cells(b.Number, b.Moves, b.Black.brief(), b.White.brief(), b.Name)
		if b.Number == 0 {
			row[0] = "none"
		}
		openings.Rows = append(openings.Rows, row)
	}
	return []Table{colours, marks, openings}
}

func cells(values ...any) (row []string) {
	for _, value := range values {
		row = append(row, fmt.Sprint(value))
	}
	return row
}

func (r Results) brief() string {
	if r.Games == 0 {
		return ""
	}
	text := fmt.Sprintf("+%d =%d -%d", r.Wins, r.Draws, r.Losses)
	if r.Unfinished > 0 {
		text += fmt.Sprintf(", %d with no result", r.Unfinished)
	}
	return text
}

// RepeatedTitle heads the positions.
func (s Summary) RepeatedTitle() string {
	if len(s.Repeated) == 0 {
		return "No position went wrong more than once"
	}
	return english.Plural(len(s.Repeated), "position", "") + " went wrong more than once"
}

// Advice says how often a position went wrong, and what to play in it.
func (t Trouble) Advice() string {
	text := fmt.Sprintf("%v went wrong here %d times. Better is %s", t.Position.Turn(), t.Times, t.BestMove)
	if sequel := t.BestPV[1:min(len(t.BestPV), shownPlies)]; len(sequel) > 0 {
		text += ", then " + strings.Join(sequel, " ")
	}
	return text + "."
}

// Why gives a mistake's refutation and its sentence.
func (m Mistake) Why() string {
	if len(m.Refutation) == 0 {
		return "ends the game."
	}
	return strings.TrimSpace("is met by " + strings.Join(m.Refutation, " ") + ". " + m.Reason)
}

// Describe says where to find the move.
func (o Occasion) Describe() string {
	text := fmt.Sprintf("%v, move %d", o.Place, o.Number)
	if o.Opponent != "" {
		text += ", against " + oneLine(o.Opponent)
	}
	return text
}
