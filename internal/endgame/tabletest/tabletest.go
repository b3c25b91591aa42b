// Package tabletest makes up endgame tables for tests, with sound checksums.
package tabletest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Change gives a position a value.
type Change struct {
	Position board.Position
	Value    board.Value
}

// Neighbour returns another position without a capture from the block of one that has Black to move.
func Neighbour(p board.Position) board.Position {
	grid := index.SplitOf(p).Grid()
	t, strip, word := grid.Locate(int(grid.Place(p) / tablefile.BlockPlaces))
	for _, row := range t.Rows.AppendPlacements(nil, strip*plane.Side, plane.Side) {
		for _, column := range t.Columns.AppendPlacements(nil, word*plane.Side, plane.Side) {
			if other, valid := column.Against(row); valid && other != p && !other.HasCapture() {
				return other
			}
		}
	}
	panic("the position is alone in its block")
}

// Write writes a split's tables, and returns the path of the values. In the
// tiles that have a change, the other positions are wins of distance 1.
func Write(t testing.TB, dir string, split index.Split, changes ...Change) string {
	t.Helper()
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	pack := [...]func(*tablefile.Contents) tablefile.Record{tablefile.Values: tablefile.PackValues, tablefile.Distances: tablefile.PackDistances}
	grid := split.Grid()
	for _, id := range tablefile.TablesOf(split) {
		file, err := os.Create(filepath.Join(dir, id.FileName()))
		must(err)
		draft, err := tablefile.ResumeDraft(id, file, nil)
		must(err)
		for number := range grid.Tiles() {
			must(draft.Add(pack[id.Kind](contents(grid.Tile(number), changes))))
		}
		must(draft.Seal())
		draft.Close()
	}
	return filepath.Join(dir, tablefile.ID{Split: split}.FileName())
}

func contents(t index.Tile, changes []Change) *tablefile.Contents {
	var planes [4]plane.Plane
	for i := range planes {
		planes[i] = plane.New(t.Rows.Strips, t.Columns.Strips)
	}
	s := &tablefile.Contents{Tile: t, Lost: &planes[0], NotWon: &planes[1], Quiet: &planes[2], Threatened: &planes[3]}
	if tablefile.StoresDistances(t.Split()) {
		s.Plies = make([]uint8, t.Blocks()*tablefile.BlockPlaces)
	}
	grid := t.Split().Grid()
	for _, c := range changes {
		place := grid.Place(c.Position)
		in, strip, word := grid.Locate(int(place / tablefile.BlockPlaces))
		if in != t {
			continue
		}
		if s.Positions == 0 {
			classify(s)
		}
		row, bit := place/plane.Side%plane.Side, uint64(1)<<(place%plane.Side)
		if c.Value != board.Win {
			s.NotWon.Strip(strip, word/plane.LineWords)[row][word%plane.LineWords] |= bit
		}
		if c.Value == board.Loss {
			s.Lost.Strip(strip, word/plane.LineWords)[row][word%plane.LineWords] |= bit
		}
	}
	return s
}

func classify(s *tablefile.Contents) {
	var masks index.Masks
	for strip, word := range tablefile.Blocks(s.Tile) {
		s.Tile.Masks(strip, word, &masks)
		s.Quiet.Put(strip, word, &masks.Quiet)
		s.Threatened.Put(strip, word, &masks.Threatened)
		s.Positions += tablefile.BlockPlaces
	}
}
