package tablefile

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Layout says where a split's positions are in its files, whatever their version.
type Layout struct {
	Split index.Split
	Grid  index.Grid // zero in version 1
}

func (l *Layout) version1() bool { return l.Grid.Rows == nil }

// Place returns the place of one of the split's positions.
func (l *Layout) Place(p board.Position) uint64 {
	if l.version1() {
		return placeInVersion1(l.Split, p)
	}
	return l.Grid.Place(p)
}

// Line returns the places of the positions made by adding a king of the given side to some fixed pieces.
func (l *Layout) Line(fixed board.Position, side board.Color) index.Line {
	if l.version1() {
		return lineInVersion1(l.Split, fixed, side)
	}
	return l.Grid.LineOf(fixed, side)
}

// HasDistances reports whether a table of distances goes with the values.
func (l *Layout) HasDistances() bool {
	return StoresDistances(l.Split) && (!l.version1() || l.Split.Pieces() <= version1DistancePieces)
}
