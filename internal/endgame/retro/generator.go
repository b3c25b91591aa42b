// Package retro generates the tiles of endgame tables by retrograde analysis.
//
// A table is a matrix of bits, with a row for each placement of the side that has
// just moved. So a move is tried against every opposing placement at once, by
// taking the row that it leads to. The result has the mover in its rows, and is
// transposed to serve the other side in the same way.
package retro

import (
	"context"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Generator finds the value of every position of a tile and of its mirror, and
// each win's distance: the plies to the next capture, step of a man or end of
// the game, with the winner hurrying and the loser delaying.
//
// Captures and steps of men lead to tiles that are known. From those the generator
// works backwards over kings' steps, a ply at a time. What is undecided when
// nothing changes any more is drawn. A Generator is for one goroutine.
type Generator struct {
	cache *Cache
	both  [2]side
	sides []*side // one, for a tile that is its own mirror
}

// NewGenerator returns a generator that finds other tiles in a cache, and leaves its own there.
func NewGenerator(cache *Cache) *Generator { return &Generator{cache: cache} }

// GeneratorBytes returns the memory that generating a tile takes, besides the cache.
func GeneratorBytes(t index.Tile) int64 {
	one := func(t index.Tile) int64 {
		bytes := 4*t.PlaneBytes() + 3*t.Mirror().PlaneBytes()
		if tablefile.StoresDistances(t.Split()) {
			bytes += int64(t.Blocks()) * tablefile.BlockPlaces
		}
		return bytes
	}
	if t == t.Mirror() {
		return one(t)
	}
	return one(t) + one(t.Mirror())
}

// Generate returns the contents of a tile and of its mirror, or just one if those
// are the same. They hold until the next call.
func (s *Generator) Generate(ctx context.Context, t index.Tile) ([]*tablefile.Contents, error) {
	s.start(t)
	if err := s.seed(ctx); err != nil {
		return nil, err
	}
	for ply := 2; s.advance(ply); ply++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	var tiles []*tablefile.Contents
	for _, side := range s.sides {
		s.cache.keep(side.tile, side.values)
		tiles = append(tiles, side.contents())
	}
	return tiles, nil
}

func (s *Generator) start(t index.Tile) {
	first, second := &s.both[0], &s.both[1]
	if t == t.Mirror() {
		s.sides = []*side{first}
		first.start(s.cache, t, first)
		return
	}
	s.sides = []*side{first, second}
	first.start(s.cache, t, second)
	second.start(s.cache, t.Mirror(), first)
}

// seed decides the positions of distance 0, in which the mover is blocked, and
// of distance 1. Each ply must see only the plies before it.
func (s *Generator) seed(ctx context.Context) error {
	for _, side := range s.sides {
		side.classify()
		side.loseIfStuck(&side.open, true)
	}
	for _, side := range s.sides {
		side.findWins(1)
	}
	for _, side := range s.sides {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := side.stepMen(s.cache); err != nil {
			return err
		}
		side.loseIfStuck(&side.losable, false)
		if err := side.capture(s.cache); err != nil {
			return err
		}
	}
	return nil
}

// advance decides the positions of one distance, and reports whether there were any.
func (s *Generator) advance(ply int) (decided bool) {
	for _, side := range s.sides {
		side.findLosses()
	}
	for _, side := range s.sides {
		decided = side.findWins(ply) || decided
	}
	for _, side := range s.sides {
		decided = side.publishLosses() || decided
	}
	return decided
}
