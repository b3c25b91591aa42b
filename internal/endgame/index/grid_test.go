package index

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

func TestAxisFindsEachPlacement(t *testing.T) {
	for _, material := range []Material{{0, 0}, {1, 0}, {0, 1}, {3, 0}, {2, 2}, {0, 4}} {
		total := uint64(0)
		for _, band := range material.Axis().Bands {
			all := band.AppendPlacements(nil, 0, band.Size+1)
			for number, l := range all {
				if got, at := material.Axis().Find(l); got != band || at != number || l.Material() != material || advance(l.Men) != band.Advance {
					t.Fatalf("%+v is number %d of band %d, but found as %d of band %d", l, number, band.Number, at, got.Number)
				}
			}
			if from := band.Size / 3; !slices.Equal(band.AppendPlacements(nil, from, band.Size), all[from:]) {
				t.Errorf("%v: band %d reads differently from the middle", material, band.Number)
			}
			total += uint64(len(all))
		}
		if want := Choose(manSquares, material.Men) * Choose(squares-int(material.Men), material.Kings); total != want {
			t.Errorf("%v has %d placements, want %d", material, total, want)
		}
	}
}

func TestBlocksFollowTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, split := range slices.Concat(Splits(3), NewScope(8, true).Splits(8), []Split{{1, 0, 3, 2}, {2, 3, 0, 1}}) {
		grid := split.Grid()
		checkBlock(t, grid, int(grid.Place(Random(split, random))>>12))
	}
}

func checkBlock(t *testing.T, grid Grid, block int) {
	tile, strip, word := grid.Locate(block)
	rows, columns := tile.Rows.AppendPlacements(nil, 0, tile.Rows.Size), tile.Columns.AppendPlacements(nil, 0, tile.Columns.Size)
	var masks Masks
	var terms MaskTable
	var valid, quiet, threatened plane.Strip
	tile.Masks(strip, word, &masks)
	terms.Set(columns[word*plane.Side:])
	NewSelection(tile.Rows, rows).Masks(strip, &terms, &valid, &quiet, &threatened)
	for place := range plane.Side * plane.Side {
		row, column := place/plane.Side, place%plane.Side
		var isValid, isQuiet, isThreatened bool
		if r, c := strip*plane.Side+row, word*plane.Side+column; r < len(rows) && c < len(columns) {
			p, fits := columns[c].Against(rows[r])
			isValid, isQuiet, isThreatened = fits, fits && !p.HasCapture(), p.Pass().HasCapture()
			if want := uint64(block<<12 | place); fits && (grid.Place(p) != want || grid.Place(p.Flip()) != want) {
				t.Fatalf("%v is at %d, want %d", p, grid.Place(p), want)
			}
		}
		has := func(word uint64) bool { return word>>column&1 != 0 }
		if has(valid[row][0]) != isValid || has(quiet[row][0]) != isQuiet || has(masks.Quiet[row]) != isQuiet ||
			isQuiet && (has(threatened[row][0]) != isThreatened || has(masks.Threatened[row]) != isThreatened) {
			t.Fatalf("%v: place %d of block %d is sorted wrongly", tile.Split(), place, block)
		}
	}
}

func TestNoCaptureLeavesAScope(t *testing.T) {
	for _, scope := range []Scope{NewScope(8, true), NewScope(7, false), NewScope(8, false).Without(Split{5, 0, 2, 0}), NewScope(8, true).Without(Split{3, 0, 3, 0})} {
		for one := 1; one < 8; one++ {
			for other := 2; other < 8; other++ {
				if scope.Covers(one, other) && !scope.Covers(other-1, one) {
					t.Errorf("%v has %d against %d, but not the capture", scope, one, other)
				}
			}
		}
	}
	if seven, eight := NewScope(8, true).Splits(7), NewScope(8, true).Splits(8); len(seven) != 40 || len(eight) != 25 {
		t.Errorf("%d and %d balanced splits, want 40 and 25", len(seven), len(eight))
	}
}
