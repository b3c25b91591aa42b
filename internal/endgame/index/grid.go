package index

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Grid lays a split out as a matrix. The side that waits gives the row, and the
// mover the column. A move then leads to the grid of the other side, in which
// all the positions with the mover's new placement are one row.
type Grid struct{ Rows, Columns *Axis }

// Grid returns the split's grid.
func (s Split) Grid() Grid { return Grid{s.Other().Axis(), s.Mover().Axis()} }

// Blocks returns the number of blocks of 64 rows and columns.
func (g Grid) Blocks() int { return g.Rows.Strips * g.Columns.Strips }

// Place returns a position's place: its block, row and column, as the digits of one number.
func (g Grid) Place(p board.Position) uint64 {
	return g.rowPart(g.Rows.Find(placementOf(p, p.Turn().Other()))) + columnPart(g.Columns.Find(placementOf(p, p.Turn())))
}

func (g Grid) rowPart(band *Band, row int) uint64 {
	return uint64(band.FirstStrip+row>>6)*uint64(g.Columns.Strips)<<12 + uint64(row&63<<6)
}

func columnPart(band *Band, column int) uint64 {
	return uint64(band.FirstStrip+column>>6)<<12 + uint64(column&63)
}

func placementOf(p board.Position, side board.Color) Placement {
	l := Placement{p.Pieces(side) & p.Kings(), p.Pieces(side) &^ p.Kings()}
	if side == board.White {
		return l.Turned()
	}
	return l
}

// Locate returns the tile of a block, and the block's strip and word there.
func (g Grid) Locate(block int) (t Tile, strip, word int) {
	strip, word = block/g.Columns.Strips, block%g.Columns.Strips
	t = Tile{g.Rows.bandAt(strip), g.Columns.bandAt(word)}
	return t, strip - t.Rows.FirstStrip, word - t.Columns.FirstStrip
}

// Positions yields the grid's positions, Black to move, a block at a time.
func (g Grid) Positions() iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		var rows, columns []Placement
		for block := range g.Blocks() {
			t, strip, word := g.Locate(block)
			rows = t.Rows.AppendPlacements(rows[:0], strip*plane.Side, plane.Side)
			columns = t.Columns.AppendPlacements(columns[:0], word*plane.Side, plane.Side)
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
func (t Tile) Split() Split { return t.Columns.Versus(t.Rows.Material) }

// Mirror returns the tile with the other side to move.
func (t Tile) Mirror() Tile { return Tile{t.Columns, t.Rows} }

// Number returns the tile's number in its grid.
func (t Tile) Number() int { return t.Rows.Number*len(t.Columns.Bands) + t.Columns.Number }

// Blocks returns the number of blocks in the tile.
func (t Tile) Blocks() int { return t.Rows.Strips * t.Columns.Strips }

// PlaneBytes returns the memory that a bit for each place takes.
func (t Tile) PlaneBytes() int64 { return plane.Bytes(t.Rows.Strips, t.Columns.Strips) }

// Masks works out the masks of one block from nothing.
func (t Tile) Masks(strip, word int, masks *Masks) {
	var room [plane.Side]Placement
	var f opponents
	f.set(t.Columns.AppendPlacements(room[:0], word*plane.Side, plane.Side))
	f.masks(t.Rows.AppendPlacements(room[:0], strip*plane.Side, plane.Side), masks)
}
