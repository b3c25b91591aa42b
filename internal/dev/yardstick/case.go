// Package yardstick measures how soon a search has the right answer, over
// positions whose values are known. Games say little about long searches, since
// most are drawn; this tells two builds or settings apart in minutes.
package yardstick

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// shownScore is the score, a man, from which a win counts as shown.
const shownScore = 100

// Case is a position with its value for the mover.
type Case struct {
	Position board.Position
	Value    board.Value
	// Keys are all the moves that get Value. If none is known, the score is judged.
	Keys []board.Move
	// Half is 0 for a case to develop on, and 1 for one to report.
	Half int
}

// Header names the columns of a file of cases. The last may be missing, and others are ignored.
const Header = "fen\tresult\tkeys"

// String returns the case as a row under [Header].
func (c Case) String() string {
	return fmt.Sprintf("%v\t%v\t%s", c.Position, c.Value, strings.Trim(fmt.Sprint(c.Keys), "[]"))
}

// ReadCases reads a table with tabs between its cells.
func ReadCases(r io.Reader) ([]Case, error) {
	table := csv.NewReader(r)
	table.Comma, table.LazyQuotes = '\t', true
	rows, err := table.ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) < 2 || !slices.Contains(rows[0], "fen") || !slices.Contains(rows[0], "result") {
		return nil, fmt.Errorf("there must be rows under a header such as %q", Header)
	}
	cases := make([]Case, len(rows)-1)
	for i, row := range rows[1:] {
		cell := func(name string) string {
			if column := slices.Index(rows[0], name); column >= 0 {
				return row[column]
			}
			return ""
		}
		if cases[i], err = parseCase(cell("fen"), cell("result"), cell("keys")); err != nil {
			return nil, fmt.Errorf("row %d: %w", i+2, err)
		}
	}
	return cases, nil
}

func parseCase(fen, result, keys string) (c Case, err error) {
	var value solve.Value
	if value.UnmarshalText([]byte(result)) != nil || result == "" {
		return c, fmt.Errorf("the result %q is not win, draw or loss", result)
	}
	if c.Position, err = board.ParseFEN(fen); err != nil {
		return c, err
	} else if !c.Position.HasMove() {
		return c, fmt.Errorf("%v has no move", c.Position)
	}
	c.Value, c.Half = board.Value(value), int(sha256.Sum256([]byte(fen))[0]&1)
	for text := range strings.FieldsSeq(keys) {
		key, err := c.Position.ParseMove(text)
		if err != nil {
			return c, err
		}
		c.Keys = append(c.Keys, key)
	}
	return c, nil
}

// isRight judges by the move where it can, since a score rewards optimism.
func (c Case) isRight(a Answer) bool {
	switch {
	case len(c.Keys) > 0:
		return slices.Contains(c.Keys, a.Move)
	case c.Value == board.Win:
		return a.Score >= shownScore
	case c.Value == board.Loss:
		return a.Score <= -shownScore
	}
	return -shownScore < a.Score && a.Score < shownScore
}
