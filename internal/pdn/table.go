package pdn

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// table reads the rows below a header that names a column of positions or, if
// there is none, of moves.
type table struct {
	delimiter rune
	header    []string
	column    int
	ofMoves   bool
	buffer    *bufio.Reader // which each row's csv.Reader borrows
}

var (
	// A looser name must be borne out by the first row, or a title could pass for a header.
	looseFENName = regexp.MustCompile(`(?i)^(?:(?:\w+[ _-])?fen(?:[ _-]\w+)?|position|board)$`)
	movesName    = regexp.MustCompile(`(?i)^(?:moves|pdn)$`)
	squareCell   = regexp.MustCompile(`(?i)^ *(?:K? ?\d+(?:-K?\d+)?(?: *: *[BWR] *(?:K? ?\d+(?:-K?\d+)?)?)?)(?::[HF]\d+)*\.? *$`)
)

// findTable returns the table that the current line is the header of, or nil.
func (c *cursor) findTable() *table {
	const longestHeader = 4096
	if len(c.whole) > longestHeader {
		return nil
	}
	for _, delimiter := range "\t,;|" {
		if !strings.ContainsRune(c.whole, delimiter) {
			continue
		}
		t := &table{delimiter: delimiter, buffer: bufio.NewReader(nil)}
		for _, name := range t.splitLoosely(c.whole) {
			t.header = append(t.header, strings.TrimSpace(name))
		}
		if len(t.header) > 1 && t.chooseColumn(c) {
			return t
		}
	}
	return nil
}

func (t *table) chooseColumn(c *cursor) bool {
	t.column = slices.IndexFunc(t.header, func(name string) bool { return strings.EqualFold(name, "fen") })
	if t.column >= 0 {
		return true
	}
	if !slices.ContainsFunc(t.header, looseFENName.MatchString) && !slices.ContainsFunc(t.header, movesName.MatchString) {
		return false
	}
	first := c.nextRow()
	cells := t.splitLoosely(first)
	t.ofMoves = findFEN(first) < 0
	for i, name := range t.header[:min(len(t.header), len(cells))] {
		if looseFENName.MatchString(name) && !t.ofMoves && startsLikeFEN.MatchString(cells[i]) ||
			movesName.MatchString(name) && t.ofMoves && classify(cells[i]) == gameLine {
			t.column = i
			return true
		}
	}
	return false
}

// nextRow looks for the next line that is not blank.
func (c *cursor) nextRow() string {
	for n := range lookAhead {
		if line, ok := c.peek(n); !ok || classify(line.Text) != blankLine {
			return line.Text
		}
	}
	return ""
}

func (t *table) split(row string, lazyQuotes bool) ([]string, error) {
	t.buffer.Reset(strings.NewReader(row))
	reader := csv.NewReader(t.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.delimiter, lazyQuotes, t.delimiter != '\t'
	return reader.Read()
}

// splitLoosely splits one line whose quotes need not be balanced.
func (t *table) splitLoosely(line string) []string {
	if cells, err := t.split(line, false); err == nil {
		return cells
	}
	// Tab-separated files seldom quote, so a quote that begins a cell is its own.
	if cells, _ := t.split(line, true); t.delimiter != '\t' || len(cells) > strings.Count(line, "\t") {
		return cells
	}
	return strings.Split(line, "\t")
}

// takeRow returns the row that begins on the current line. A quoted cell may
// run over several, but a quote that is never closed must not swallow the file.
func (t *table) takeRow(c *cursor) (text string, cells []string) {
	const longestRow = 100 // lines
	text = c.whole
	for n := 0; n < longestRow && len(text) < maxRecord; n++ {
		cells, err := t.split(text, false)
		if err == nil {
			for range n {
				c.nextLine()
			}
			return text, cells
		}
		if !errors.Is(err, csv.ErrQuote) || strings.Count(text, `"`)%2 == 0 {
			break
		}
		next, ok := c.peek(n)
		if !ok {
			break
		}
		text += "\n" + next.Text
	}
	return c.whole, t.splitLoosely(c.whole)
}

// cut parts a row into the chosen cell and the others.
func (t *table) cut(cells []string) (chosen string, others []string, err error) {
	if t.column >= len(cells) || strings.TrimSpace(cells[t.column]) == "" {
		return "", nil, fmt.Errorf("the row has nothing in the column %q", t.header[t.column])
	}
	// A FEN without quotes is split at its commas, and owns the cells that the header has no name for.
	end := t.column + 1
	for spare := len(cells) - len(t.header); t.delimiter == ',' && !t.ofMoves && spare > 0 && squareCell.MatchString(cells[end]); spare-- {
		end++
	}
	chosen, others = strings.Join(cells[t.column:end], ","), slices.Concat(cells[:t.column], cells[end:])
	if t.delimiter == ',' && !t.ofMoves && strings.Count(chosen, ":") < 2 && end < len(cells) && squareCell.MatchString(cells[end]) {
		return "", nil, errors.New("the row's cells do not match the header: put the FEN in quotes")
	}
	return chosen, others, nil
}

// rowLabel joins the cells beside a position.
func rowLabel(cells []string) string {
	return strings.Join(strings.Fields(strings.Join(cells, " ")), " ")
}

// rowGame reads a cell of moves. The other cells become its tags.
func (t *table) rowGame(moves string, others []string) (*Game, error) {
	game, refusal := NewReader(strings.NewReader(moves), "").next()
	if refusal != nil {
		return nil, fmt.Errorf("in the column %q: %w", t.header[t.column], refusal.Err)
	} else if game == nil {
		return nil, fmt.Errorf("the column %q holds no moves", t.header[t.column])
	}
	names := slices.Delete(slices.Clone(t.header), t.column, t.column+1)
	for i, cell := range others[:min(len(others), len(names))] {
		if cell = strings.TrimSpace(cell); cell != "" && names[i] != "" {
			game.SetTag(names[i], cell)
		}
	}
	return game, nil
}
