package tablefile

import (
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

func bothLayouts(split index.Split) []Layout { return []Layout{{Split: split}, {split, split.Grid()}} }

func TestEveryPositionHasItsOwnPlace(t *testing.T) {
	for pieces, want := range map[int]int{2: 3488, 3: 196032} {
		var totals [2]int
		for _, split := range index.Splits(pieces) {
			ends := [...]uint64{placesInVersion1(split), uint64(split.Grid().Blocks()) * BlockPlaces}
			for i, layout := range bothLayouts(split) {
				taken := map[uint64]bool{}
				for p := range split.Grid().Positions() {
					place := layout.Place(p)
					if turned := layout.Place(p.Flip()); index.SplitOf(p) != split || place >= ends[i] || turned != place {
						t.Fatalf("version %d: %v is at %d of %v, and %d when turned", i+1, p, place, split, turned)
					}
					taken[place] = true
				}
				totals[i] += len(taken)
			}
		}
		if totals != [2]int{want, want} {
			t.Errorf("%d places for %d pieces, want %d in each version", totals, pieces, want)
		}
	}
}

func TestLineAgreesWithPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, split := range append(index.NewScope(8, true).Splits(8), index.Splits(5)...) {
		drawn := index.Random(split, random)
		for _, p := range []board.Position{drawn, drawn.Flip()} {
			for kings := p.Kings(); kings != 0; kings &= kings - 1 {
				king, side := kings&-kings, board.Black
				if p.Pieces(board.White)&king != 0 {
					side = board.White
				}
				fixed := index.Assemble(p.Pieces(board.Black)&^king, p.Pieces(board.White)&^king, p.Kings()&^king, p.Turn())
				for i, layout := range bothLayouts(split) {
					if line := layout.Line(fixed, side); index.SplitWith(fixed, side) != split || line.At(bitboard.First(king)) != layout.Place(p) {
						t.Fatalf("version %d: %v: a line of the king %#x misses its place", i+1, p, king)
					}
				}
			}
		}
	}
}
