package probe

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// noise is tables of any size with random values, in which a wrong lookup shows at once. Without blocks it has no tables.
type noise []tablefile.Block

func newNoise(random *rand.Rand) noise {
	blocks := make(noise, 61)
	for i := range blocks {
		for place := range tablefile.BlockPlaces {
			blocks[i][place/16] |= uint32(int(board.Loss)+random.IntN(3)) << (place % 16 * 2)
		}
	}
	return blocks
}

// Layout mixes the two versions of the files.
func (noise) Layout(split index.Split) tablefile.Layout {
	if split.Pieces() == 4 || split.Pieces() == 5 {
		return tablefile.Layout{Split: split, Grid: split.Grid()}
	}
	return tablefile.Layout{Split: split}
}

func (noise) Distances(index.Split, int) []uint8 { return nil }

func (n noise) Values(split index.Split, number int) *tablefile.Block {
	if len(n) == 0 {
		return nil
	}
	return &n[(number+int(split.Key()))%len(n)]
}

func TestRowsAgreeWithSinglePositions(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	values := NewValues(newNoise(random))
	for pieces := 2; pieces <= 10; pieces++ {
		for _, split := range index.Splits(pieces) {
			for range 8 {
				fixed := index.Random(split, random)
				for _, row := range []Row{{fixed, board.Black}, {fixed, board.White}, {fixed.Pass(), board.Black}, {fixed.Pass(), board.White}} {
					checkRow(t, values, row)
				}
			}
		}
	}
}

func checkRow(t *testing.T, values *Values, row Row) {
	t.Helper()
	won, lost := values.ofRow(row, row.empty())
	captures, _ := row.captures()
	movable := captures | row.steps()
	for set := row.empty(); set != 0; set &= set - 1 {
		p, bit := row.With(bitboard.First(set)), set&-set
		value := values.Value(p)
		got := [...]bool{won&bit != 0, lost&bit != 0, captures&bit != 0, movable&bit != 0}
		if want := [...]bool{value == board.Win, value == board.Loss, p.HasCapture(), p.HasMove()}; got != want {
			t.Fatalf("%v: won, lost, capture and movable are %v, want %v", p, got, want)
		}
	}
}

func TestMissingTablesGiveNoValue(t *testing.T) {
	values := NewValues(noise{})
	for _, fen := range []string{"B:WK2,K3:BK17,K18", "B:W14,24:BK9,20"} {
		p, err := board.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		if got := values.Value(p); got != board.Unknown {
			t.Errorf("%v is a %v", p, got)
		}
		retrograde := NewRetrograde(values)
		retrograde.Start(SliceOf(p))
		for range 2 {
			if err := retrograde.Run(t.Context()); !errors.Is(err, ErrMissingTable) {
				t.Errorf("computing %v gave %v", p, err)
			}
		}
	}
}
