// Package explain tells people what the opening book and the endgame tables hold for a position.
package explain

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

// BookReport is a position with its book moves, as "kelso book show" prints it.
type BookReport struct {
	FEN string `json:"fen"`
	ballots.Title
	Moves []BookMove `json:"moves"`
}

// BookMove is one book move. Its title is that of the position it leads to.
type BookMove struct {
	Move    string `json:"move"`
	Value   int    `json:"value"`
	Checked bool   `json:"checked"`
	// Book is the narrowest value of the Book option that plays the move.
	Book string `json:"book,omitempty"`
	ballots.Title
	// Line is the best play that follows, the move included.
	Line []string `json:"pv"`
}

// shownPlies keeps a row of the table within a terminal's width.
const shownPlies = 6

// Book reports on the position in which a game stands.
func Book(b *book.Book, game *board.Game) BookReport {
	titles, position := ballots.NewTitles(), game.Position()
	selections := map[book.Selection]string{book.Best: "best", book.Good: "good", book.All: "all"}
	report := BookReport{FEN: position.String(), Title: titles.Of(game), Moves: []BookMove{}}
	for _, m := range b.Moves(position) {
		next := position.Play(m.Move)
		line := []string{m.Move.String()}
		for _, later := range b.Line(next) {
			line = append(line, later.String())
		}
		report.Moves = append(report.Moves, BookMove{m.Move.String(), m.Value, m.Checked, selections[m.Selection], titles[next], line})
	}
	return report
}

// String returns the position's line, and a table of its moves.
func (r BookReport) String() string {
	var text strings.Builder
	if fmt.Fprintln(&text, r.FEN); r.Title != (ballots.Title{}) {
		fmt.Fprintf(&text, "Opening: %v\n", r.Title)
	}
	if len(r.Moves) == 0 {
		return text.String() + "The position is not in the book.\n"
	}
	var rows strings.Builder
	table := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  move\tvalue\tbook\tthen\topening")
	for _, m := range r.Moves {
		use := cmp.Or(m.Book, "-")
		if !m.Checked {
			use = "unchecked"
		}
		fmt.Fprintf(table, "  %s\t%+5d\t%s\t%s\t%v\n", m.Move, m.Value, use, strings.Join(m.Line[1:min(len(m.Line), shownPlies+1)], " "), m.Title)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	for row := range strings.Lines(rows.String()) {
		fmt.Fprintln(&text, strings.TrimRight(row, " \n"))
	}
	return text.String()
}
