package retro

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// values is the value of every position of a tile, for the side to move.
// Invalid places are in neither plane, so that moves into them count for nothing.
type values struct{ Lost, NotWon plane.Plane }

func newValues(t index.Tile) *values {
	return &values{plane.New(t.Rows.Strips, t.Columns.Strips), plane.New(t.Rows.Strips, t.Columns.Strips)}
}

func (v *values) column(number int) columns {
	return columns{v.Lost.Column(number), v.NotWon.Column(number)}
}

func (v *values) bytes() int64 { return 2 * plane.Bytes(v.Lost.Strips, v.Lost.Words) }

// rowSet says which rows of a tile are wanted.
type rowSet uint8

const (
	allRows rowSet = iota
	// crownedRows have a king on the far row. They are all that a crowning leads to, and less than half.
	crownedRows
)

func (r rowSet) has(l index.Placement) bool {
	return r == allRows || l.Kings&bitboard.BlackCrownRow != 0
}

type tileKey struct {
	index.Tile
	wanted rowSet
}

// values returns the values of a tile that is stored or was just generated. The caller must not change them.
func (s *Cache) values(t index.Tile, wanted rowSet) (*values, error) {
	if wanted != allRows && s.has(tileKey{t, allRows}) {
		wanted = allRows
	}
	return fetch(s, tileKey{t, wanted}, func() (*values, error) { return s.unpack(t, wanted) })
}

func (s *Cache) keep(t index.Tile, v *values) {
	_, _ = fetch(s, tileKey{t, allRows}, func() (*values, error) { return v, nil })
}

// unpack reads a tile's quiet positions, and plays out the others.
func (s *Cache) unpack(t index.Tile, wanted rowSet) (*values, error) {
	v := newValues(t)
	if t.Columns.Pieces() == 0 { // the mover's last piece has been taken
		for row := range t.Rows.Size {
			v.Lost.Column(0)[row][0], v.NotWon.Column(0)[row][0] = 1, 1
		}
		return v, nil
	}
	read, err := s.source(t)
	if err != nil {
		return nil, err
	}
	rows, movers := s.bandMasks(t.Rows), s.bandMasks(t.Columns)
	u := &unpacker{read: read, into: v}
	for column := range movers.maskTables {
		for strip := range t.Rows.Strips {
			if !slices.ContainsFunc(rows.strip(strip), wanted.has) {
				continue
			}
			rows.selection.Masks(strip, &movers.maskTables[column], &u.valid, &u.quiet, &u.threatened)
			if err := u.unpack(strip, column); err != nil {
				return nil, err
			}
		}
	}
	return v, s.playCaptures(t, wanted, v)
}

// unpacker reads the blocks of one strip after another, and marks their captures as lost.
type unpacker struct {
	read                     tablefile.BlockReader
	into                     *values
	valid, quiet, threatened plane.Strip
	masks                    index.Masks
	block                    tablefile.Outcomes
}

func (u *unpacker) unpack(strip, column int) error {
	for word := range u.into.Lost.WordsOf(column) {
		u.quiet.Get(word, &u.masks.Quiet)
		u.threatened.Get(word, &u.masks.Threatened)
		if err := u.read(strip, word, &u.masks, &u.block); err != nil {
			return err
		}
		lost, notWon, word := u.into.Lost.Strip(strip, column), u.into.NotWon.Strip(strip, column), word&(plane.LineWords-1)
		for row, quiet := range &u.masks.Quiet {
			captures := u.valid[row][word] &^ quiet
			lost[row][word], notWon[row][word] = u.block.Lost[row]|captures, u.block.NotWon[row]|captures
		}
	}
	return nil
}
