package index

import (
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

func TestSetsComeInOrderOfRank(t *testing.T) {
	for size := range uint8(5) {
		var want uint64
		for set := range KingSets(size) {
			if Rank(set) != want || count(set) != size {
				t.Fatalf("set %#x has rank %d, want %d", set, Rank(set), want)
			}
			want++
		}
		if want != choose(squares, size) {
			t.Errorf("%d sets of %d, want %d", want, size, choose(squares, size))
		}
	}
}

func TestEveryPositionHasItsOwnPlace(t *testing.T) {
	for pieces, want := range map[int]int{2: 3488, 3: 196032} {
		total := 0
		for _, split := range Splits(pieces) {
			var next uint64
			for men := range MenOf(split) {
				for p := range WithKings(split, men) {
					got, place := SplitOf(p), split.Place(p)
					if turned := split.Place(p.Flip()); got != split || place < next || place >= split.Size() || turned != place {
						t.Fatalf("%v is at %d of %v, and %d when turned; want from %d of %v", p, place, got, turned, next, split)
					}
					next = place + 1
					total++
				}
			}
		}
		if total != want {
			t.Errorf("%d positions of %d pieces, want %d", total, pieces, want)
		}
	}
}

func TestPositionCountsArePublished(t *testing.T) {
	for pieces, want := range map[int]uint64{4: 6209316, 5: 139450808, 6: 2426085676} {
		var total uint64
		for _, s := range Splits(pieces) {
			kings := choose(squares-s.AllMen(), s.Kings) * choose(squares-s.AllMen()-int(s.Kings), s.OtherKings)
			// White's men have 28 squares, less those that Black's men take outside Black's back row.
			for atBack := range min(s.Men, 4) + 1 {
				total += kings * choose(4, atBack) * choose(24, s.Men-atBack) * choose(manSquares-int(s.Men-atBack), s.OtherMen)
			}
		}
		if total != want {
			t.Errorf("the splits of %d pieces hold %d positions, want %d", pieces, total, want)
		}
	}
}

func TestLineAgreesWithPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, split := range append(NewScope(8, true).Splits(8), Splits(5)...) {
		upright := Random(split, random)
		for _, p := range []board.Position{upright, upright.Flip()} {
			for kings := p.Kings(); kings != 0; kings &= kings - 1 {
				king, side := kings&-kings, board.Black
				if p.Pieces(board.White)&king != 0 {
					side = board.White
				}
				frame := Assemble(p.Pieces(board.Black)&^king, p.Pieces(board.White)&^king, p.Kings()&^king, p.Turn())
				old, tiled, square := LineOf(frame, side), split.Grid().LineOf(frame, side), bitboard.First(king)
				if SplitWith(frame, side) != split || old.At(square) != split.Place(p) || tiled.At(square) != split.Grid().Place(p) {
					t.Fatalf("%v: a line of the king %#x misses its place", p, king)
				}
			}
		}
	}
}
