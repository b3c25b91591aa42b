// Package stats counts what endgame tables hold, by their headers.
package stats

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// Row is what the tables of one split or one number of pieces hold, and the size of their files.
type Row struct {
	Pieces          int    `json:"pieces"`
	Split           string `json:"split,omitempty"`
	Positions       uint64 `json:"positions"`
	Wins            uint64 `json:"wins"`
	Losses          uint64 `json:"losses"`
	Draws           uint64 `json:"draws"`
	LongestDistance uint64 `json:"longest_distance"`
	ValueBytes      uint64 `json:"value_bytes"`
	DistanceBytes   uint64 `json:"distance_bytes"`
}

// Of adds up the tables of some splits, which have one number of pieces.
func Of(where store.Location, splits ...index.Split) (Row, error) {
	var all tablefile.Tally
	var bytes [2]uint64 // by kind
	pieces := splits[0].Pieces()
	for _, split := range splits {
		for _, id := range where.Folder(pieces).TablesOf(split) {
			file, err := where.Open(id)
			if err != nil {
				return Row{}, err
			}
			file.Close()
			if bytes[id.Kind] += uint64(file.Bytes); id.Kind == tablefile.Values {
				all.Add(file.Tally)
			}
		}
	}
	return Row{pieces, "", all.Positions(), all.Wins, all.Losses, all.Draws, all.LongestWin, bytes[tablefile.Values], bytes[tablefile.Distances]}, nil
}

// Collect returns the rows of a scope as far as the first faulty table, and its fault.
func Collect(where store.Location, scope index.Scope, bySplit bool) (rows []Row, fault error) {
	for pieces := 2; pieces <= scope.Pieces; pieces++ {
		splits := scope.Splits(pieces)
		together := len(splits)
		if bySplit {
			together = 1
		}
		for group := range slices.Chunk(splits, together) {
			row, err := Of(where, group...)
			if err != nil {
				return rows, err
			}
			if bySplit {
				row.Split = group[0].String()
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// WriteJSON writes an object a line: the rows, and then the fault that ended them, if any.
func WriteJSON(out io.Writer, rows []Row, fault error) error {
	lines := json.NewEncoder(out)
	for _, row := range rows {
		if err := lines.Encode(row); err != nil {
			return err
		}
	}
	if fault == nil {
		return nil
	}
	return cmp.Or(lines.Encode(map[string]string{"error": fault.Error()}), cli.ErrReported)
}

// WriteText writes the rows as a table.
func WriteText(out io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "pieces\tpositions\twins\tlosses\tdraws\tlongest distance\tvalues\tdistances\t")
	for _, r := range rows {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%s\t%s\t\n", cmp.Or(r.Split, strconv.Itoa(r.Pieces)),
			r.Positions, r.Wins, r.Losses, r.Draws, r.LongestDistance, humanize.Bytes(r.ValueBytes), humanize.Bytes(r.DistanceBytes))
	}
	return table.Flush()
}
