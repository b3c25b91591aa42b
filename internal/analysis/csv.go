package analysis

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
)

const csvColumns = "index,file,line,game,label,fen,bestmove,result,win,draw,loss,depth,nodes,time_ms,rank,move,cp,mate,pv,error" +
	",at_least,at_most,line_result,line_at_least,line_at_most" // after the rest, for readers that count columns

func csvHeader() []byte { return []byte(csvColumns + "\n") }

// csv returns a row for each line, or one row if there is no legal move.
func (r report) csv() ([]byte, error) {
	lines, best := r.Lines, ""
	if len(lines) == 0 {
		lines = []engine.Line{{Score: r.Score()}}
	} else {
		best = r.Best().String()
	}
	// A script that leaves out the rows with an error then takes none for a full search.
	fault := ""
	if r.interrupted {
		fault = "interrupted"
	}
	share := func(chance float64) string { return strconv.FormatFloat(chance, 'f', 3, 64) }
	var rows [][]string
	verdict := solve.BoundsOf(r.Result)
	for i, line := range lines {
		cp, mate := strconv.Itoa(int(line.Score)), ""
		if moves, ok := line.Score.Mate(); ok {
			cp, mate = "", strconv.Itoa(moves)
		}
		pv := strings.Join(finding.MoveTexts(line.Moves), " ")
		own := solve.BoundsOfLine(line)
		move, _, _ := strings.Cut(pv, " ")
		rows = append(rows, append(placeCells(r.index, r.place), asText(r.label), r.position.String(),
			best, verdict.Result.String(), share(r.chances.Win), share(r.chances.Draw), share(r.chances.Loss),
			strconv.Itoa(r.Depth), strconv.FormatUint(r.Nodes, 10), strconv.FormatInt(r.Elapsed.Milliseconds(), 10),
			strconv.Itoa(i+1), move, cp, mate, pv, fault,
			verdict.AtLeast.String(), verdict.AtMost.String(), own.Result.String(), own.AtLeast.String(), own.AtMost.String()))
	}
	return encodeRows(rows), nil
}

func refusedAsCSV(item batch.Item) []byte {
	columns := strings.Split(csvColumns, ",")
	row := make([]string, len(columns))
	copy(row, placeCells(item.Index, item.Refusal.Place))
	row[slices.Index(columns, "error")] = asText(item.Refusal.Err.Error())
	return encodeRows([][]string{row})
}

func placeCells(index int, place pdn.Place) []string {
	number := func(n int) string {
		if n == 0 {
			return ""
		}
		return strconv.Itoa(n)
	}
	return []string{number(index), asText(place.File), number(place.Line), number(place.Game)}
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if text := strings.TrimSpace(cell); len(text) > 1 && strings.ContainsRune("=+-@", rune(text[0])) {
		return "'" + cell
	}
	return cell
}

func encodeRows(rows [][]string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes everything
	return out.Bytes()
}
