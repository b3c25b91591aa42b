package collection

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// duplicates knows a game by its players, its result, its start and its main
// line; events and dates are spelled differently in each collection. It keeps a
// 64-bit hash of each: among a million games, two share one in fewer than one
// run in 30 million.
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
	type heading struct {
		black, white string
		result       pdn.Result
		start        board.Position
	}
	hash := maphash.Comparable(d.seed, heading{nameOf(game, board.Black), nameOf(game, board.White), game.Result(), game.Start})
	for _, ply := range game.Main.Plies {
		hash = maphash.Comparable(d.seed, link{hash, ply.Move})
	}
	_, repeat := d.seen[hash]
	d.seen[hash] = struct{}{}
	return repeat
}

// nameOf is the same for "Ñúñez, José" and "Jose Nunez".
func nameOf(game *pdn.Game, side board.Color) string {
	words := NewPhrase(game.Player(side))
	slices.Sort(words)
	return strings.Join(words, " ")
}
