package index

import "testing"

func TestSetsComeInOrderOfRank(t *testing.T) {
	for size := range uint8(5) {
		var want uint64
		for set := range KingSets(size) {
			if Rank(set) != want || count(set) != size {
				t.Fatalf("set %#x has rank %d, want %d", set, Rank(set), want)
			}
			want++
		}
		if want != Choose(squares, size) {
			t.Errorf("%d sets of %d, want %d", want, size, Choose(squares, size))
		}
	}
}

func TestPositionCountsArePublished(t *testing.T) {
	for pieces, want := range map[int]uint64{4: 6209316, 5: 139450808, 6: 2426085676} {
		var total uint64
		for _, s := range Splits(pieces) {
			kings := Choose(squares-s.AllMen(), s.Kings) * Choose(squares-s.AllMen()-int(s.Kings), s.OtherKings)
			// White's men have 28 squares, less those that Black's men take outside Black's back row.
			for atBack := range min(s.Men, 4) + 1 {
				total += kings * Choose(4, atBack) * Choose(24, s.Men-atBack) * Choose(manSquares-int(s.Men-atBack), s.OtherMen)
			}
		}
		if total != want {
			t.Errorf("the splits of %d pieces hold %d positions, want %d", pieces, total, want)
		}
	}
}
