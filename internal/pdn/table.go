package pdn

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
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
	buffer    bufio.Reader // which each row's csv.Reader borrows
}

const delimiters = "\t,;|"

var (
	// A looser name must be borne out by a row, or a title could pass for a header.
	looseFENName = regexp.MustCompile(`(?i)^(?:(?:\w+[ _-])?fen(?:[ _-]\w+)?|position|board)$`)
	movesName    = regexp.MustCompile(`(?i)^(?:moves|pdn)$`)
	squareCell   = regexp.MustCompile(`(?i)^ *(?:K? ?\d+(?:-K?\d+)?(?: *: *[BWR] *(?:K? ?\d+(?:-K?\d+)?)?)?)(?::[HF]\d+)*\.? *$`)
)

// row is one record of a table. A quoted cell may run over several lines.
type row struct {
	table *table
	cells []string
	lines int
}

// linesAhead gives encoding/csv the input without moving the cursor. One Read
// never passes the end of a line, so csv takes only the lines of its record.
type linesAhead struct {
	*cursor
	next   int // as lineAt counts
	unread string
	size   int
}

func (l *linesAhead) Read(p []byte) (int, error) {
	if l.unread == "" {
		text, ok := l.lineAt(l.next)
		if l.size += len(text) + 1; !ok || l.size > maxRecord {
			return 0, io.EOF
		}
		l.unread, l.next = text+"\n", l.next+1
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

func (t *table) parse(source io.Reader, lazyQuotes bool) ([]string, error) {
	t.buffer.Reset(source)
	reader := csv.NewReader(&t.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.delimiter, lazyQuotes, t.delimiter != '\t'
	return reader.Read()
}

// rowAt returns the row that begins n lines on. It has no lines at the end of the input.
func (t *table) rowAt(c *cursor, n int) row {
	source := &linesAhead{cursor: c, next: n}
	if cells, err := t.parse(source, false); err == nil {
		return row{t, cells, source.next - n}
	}
	// A quote that is out of place must not swallow the rows below it.
	line, ok := c.lineAt(n)
	if !ok {
		return row{}
	} else if t.delimiter == '\t' { // such files seldom quote, so the quote is the cell's own
		return row{t, strings.Split(line, "\t"), 1}
	}
	cells, _ := t.parse(strings.NewReader(line), true)
	return row{t, cells, 1}
}

// findHeader returns the header that begins on the current line, or a row of no table.
func (c *cursor) findHeader() row {
	const longestHeader = 4096
	if name := strings.Trim(c.whole, `"`); movesName.MatchString(name) {
		// A table of one column shows only by its quotes.
		if next, _ := c.lineAt(1); strings.HasPrefix(next, `"`) {
			return row{table: &table{delimiter: '\t', header: []string{name}, ofMoves: true}, lines: 1}
		}
	}
	for _, delimiter := range delimiters {
		if len(c.whole) > longestHeader || !strings.HasPrefix(c.whole, `"`) && !strings.ContainsRune(c.whole, delimiter) {
			continue
		}
		t := &table{delimiter: delimiter}
		header := t.rowAt(c, 0)
		for _, name := range header.cells {
			t.header = append(t.header, oneLine(name))
		}
		if len(t.header) > 1 && t.chooseColumn(c, header.lines) {
			return header
		}
	}
	return row{}
}

// findLongRow returns a row with a position that runs on from the current line,
// where no header has named the column. A row of one line reads as a FEN line.
func (c *cursor) findLongRow() row {
	if strings.Count(c.whole, `"`)%2 == 0 {
		return row{}
	}
	for _, delimiter := range delimiters {
		t := &table{delimiter: delimiter}
		long := t.rowAt(c, 0)
		t.column = slices.IndexFunc(long.cells, func(cell string) bool { return beginsWithFEN(cell) && !strings.Contains(cell, "\n") })
		if long.lines > 1 && t.column >= 0 {
			t.header = make([]string, t.column+1)
			return long
		}
	}
	return row{}
}

// chooseColumn goes by the header and, if that leaves doubt, by the first row with a position or moves.
func (t *table) chooseColumn(c *cursor, below int) bool {
	if t.column = slices.IndexFunc(t.header, func(name string) bool { return strings.EqualFold(name, "fen") }); t.column >= 0 {
		return true
	}
	if !slices.ContainsFunc(t.header, looseFENName.MatchString) && !slices.ContainsFunc(t.header, movesName.MatchString) {
		return false
	}
	for range lookAhead {
		next := t.rowAt(c, below)
		t.ofMoves, below = !slices.ContainsFunc(next.cells, beginsWithFEN), below+next.lines
		for i, cell := range next.cells[:min(len(t.header), len(next.cells))] {
			if looseFENName.MatchString(t.header[i]) && startsLikeFEN.MatchString(cell) ||
				movesName.MatchString(t.header[i]) && t.ofMoves && holdsGame(cell) {
				t.column = i
				return true
			}
		}
		if !t.ofMoves || len(next.cells) != len(t.header) && oneLine(next.cells...) != "" {
			break
		}
	}
	return false
}

func holdsGame(cell string) bool {
	kind := classify(oneLine(cell))
	return kind == gameLine || kind == braceLine || strings.HasPrefix(cell, "[")
}

// cut parts a row into the chosen cell and the others.
func (t *table) cut(text string, cells []string) (chosen string, others []string, err error) {
	if t.column >= len(cells) || strings.TrimSpace(cells[t.column]) == "" {
		return "", nil, fmt.Errorf("the row has nothing in the column %q", t.header[t.column])
	}
	// A FEN without quotes is split at its commas, and owns the cells that the header has no name for.
	end := t.column + 1
	mayBeSplit := t.delimiter == ',' && !t.ofMoves && !strings.Contains(text, `"`+cells[t.column]+`"`)
	for spare := len(cells) - len(t.header); mayBeSplit && spare > 0 && squareCell.MatchString(cells[end]); spare-- {
		end++
	}
	chosen, others = strings.Join(cells[t.column:end], ","), slices.Concat(cells[:t.column], cells[end:])
	switch {
	case t.ofMoves && len(cells) > len(t.header) && oneLine(cells[len(t.header):]...) != "":
		return "", nil, errors.New("the row has more cells than the header: put the moves in quotes")
	case mayBeSplit && strings.Count(chosen, ":") < 2 && end < len(cells) && squareCell.MatchString(cells[end]):
		return "", nil, errors.New("the row's cells do not match the header: put the FEN in quotes")
	}
	return chosen, others, nil
}

// oneLine joins texts with single spaces between their words.
func oneLine(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

// rowGame reads a cell of moves. The other cells become tags, which outrank the cell's own.
func (t *table) rowGame(moves string, others []string) (*Game, error) {
	cell := NewReader(strings.NewReader(moves), "")
	game, refusal := cell.next()
	if refusal != nil {
		return nil, fmt.Errorf("in the column %q: %w", t.header[t.column], refusal.Err)
	} else if second, refusal := cell.next(); game == nil || second != nil || refusal != nil {
		return nil, fmt.Errorf("the column %q must hold one game", t.header[t.column])
	}
	game.Preamble = append(game.Preamble, cell.Trailer()...)
	var tags []Tag
	names := slices.Delete(slices.Clone(t.header), t.column, t.column+1)
	for i, value := range others[:min(len(others), len(names))] {
		if value = oneLine(value); value != "" && value != game.Tag(names[i]) {
			tags = append(tags, Tag{cmp.Or(names[i], "Cell"), value})
		}
	}
	game.Tags = append(tags, game.Tags...)
	return game, nil
}
