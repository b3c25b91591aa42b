package collection

import (
	"hash/maphash"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// duplicates knows a game by its start and its main line, since names and dates
// are spelled differently in each collection. It keeps a 64-bit hash of each:
// among a million games, two share one in fewer than one run in 30 million.
type duplicates struct {
	seed maphash.Seed
	seen map[uint64]struct{}
}

func newDuplicates() *duplicates { return &duplicates{maphash.MakeSeed(), map[uint64]struct{}{}} }

// isRepeat reports whether the game has come before, and remembers it.
func (d *duplicates) isRepeat(game *pdn.Game) bool {
	type link struct {
		before uint64
		move   board.Move
	}
	hash := maphash.Comparable(d.seed, game.Start)
	for _, ply := range game.Main.Plies {
		hash = maphash.Comparable(d.seed, link{hash, ply.Move})
	}
	_, repeat := d.seen[hash]
	d.seen[hash] = struct{}{}
	return repeat
}
