package index

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Grid lays a split out as a matrix. The side that waits gives the row, and the
// mover the column. A move then leads to the grid of the other side, in which
// all the positions with the mover's new lineup are one row.
type Grid struct{ Rows, Columns *Roster }

// Grid returns the split's grid.
func (s Split) Grid() Grid { return Grid{s.Other().Roster(), s.Mover().Roster()} }

// Patches returns the number of patches of 64 rows and columns.
func (g Grid) Patches() int { return g.Rows.Strips * g.Columns.Strips }

// Place returns a position's place: its patch, row and column, as the digits of one number.
func (g Grid) Place(p board.Position) uint64 {
	return g.rowPart(g.Rows.Find(lineupOf(p, p.Turn().Other()))) + columnPart(g.Columns.Find(lineupOf(p, p.Turn())))
}

func (g Grid) rowPart(band *Band, row int) uint64 {
	return uint64(band.FirstStrip+row>>6)*uint64(g.Columns.Strips)<<12 + uint64(row&63<<6)
}

func columnPart(band *Band, column int) uint64 {
	return uint64(band.FirstStrip+column>>6)<<12 + uint64(column&63)
}

func lineupOf(p board.Position, side board.Color) Lineup {
	l := Lineup{p.Pieces(side) & p.Kings(), p.Pieces(side) &^ p.Kings()}
	if side == board.White {
		return l.Turned()
	}
	return l
}

// Locate returns the tile of a patch, and the patch's strip and word there.
func (g Grid) Locate(patch int) (t Tile, strip, word int) {
	strip, word = patch/g.Columns.Strips, patch%g.Columns.Strips
	t = Tile{g.Rows.bandAt(strip), g.Columns.bandAt(word)}
	return t, strip - t.Rows.FirstStrip, word - t.Columns.FirstStrip
}

// Positions yields the grid's positions, Black to move, a patch at a time.
func (g Grid) Positions() iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		var rows, columns []Lineup
		for patch := range g.Patches() {
			t, strip, word := g.Locate(patch)
			rows = t.Rows.AppendLineups(rows[:0], strip*plane.Side, plane.Side)
			columns = t.Columns.AppendLineups(columns[:0], word*plane.Side, plane.Side)
			for _, column := range columns {
				for _, row := range rows {
					if p, valid := column.Against(row); valid && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// Tiles returns the number of tiles.
func (g Grid) Tiles() int { return len(g.Rows.Bands) * len(g.Columns.Bands) }

// Tile returns the tile with a given number.
func (g Grid) Tile(number int) Tile {
	width := len(g.Columns.Bands)
	return Tile{g.Rows.Bands[number/width], g.Columns.Bands[number%width]}
}

// Tile is the part of a grid in which two bands meet. Kings' steps lead back
// and forth between a tile and its mirror, and every other move leaves both for good.
type Tile struct{ Rows, Columns *Band }

// Split returns the split that the tile is part of.
func (t Tile) Split() Split { return t.Columns.Versus(t.Rows.Army) }

// Mirror returns the tile with the other side to move.
func (t Tile) Mirror() Tile { return Tile{t.Columns, t.Rows} }

// Number returns the tile's number in its grid.
func (t Tile) Number() int { return t.Rows.Number*len(t.Columns.Bands) + t.Columns.Number }

// Patches returns the number of patches in the tile.
func (t Tile) Patches() int { return t.Rows.Strips * t.Columns.Strips }

// PlaneBytes returns the memory that a bit for each place takes.
func (t Tile) PlaneBytes() int64 { return plane.Bytes(t.Rows.Strips, t.Columns.Strips) }

// Masks works out the masks of one patch from nothing.
func (t Tile) Masks(strip, word int, masks *Masks) {
	var room [plane.Side]Lineup
	var f front
	f.set(t.Columns.AppendLineups(room[:0], word*plane.Side, plane.Side))
	f.face(t.Rows.AppendLineups(room[:0], strip*plane.Side, plane.Side), masks)
}
