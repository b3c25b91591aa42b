package retro

import (
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// classify finds the valid and the quiet positions, none of them decided.
func (s *side) classify() {
	var block plane.Block
	for column := range s.quiet.Columns() {
		for strip := range s.quiet.Strips {
			valid := s.values.NotWon.Strip(strip, column)
			s.waiter.selection.Masks(strip, &s.movers.maskTables[column], valid, s.quiet.Strip(strip, column), s.threatened.Strip(strip, column))
			for word := range s.quiet.WordsOf(column) {
				valid.Get(word, &block)
				s.positions += block.Count()
				s.quiet.Get(strip, word, &block)
				block.Transpose()
				s.open.Put(word, strip, &block)
			}
		}
	}
}

// loseIfStuck takes the positions in which no king can step out of a plane, as
// losses. With menToo, it takes only those in which no man can step either.
func (s *side) loseIfStuck(candidates *plane.Plane, menToo bool) {
	for row, l := range s.movers.placements {
		own := l.All()
		if !menToo {
			l.Men = 0
		}
		targets := reach(l) &^ own
		if bitboard.Count(targets) > s.tile.Rows.Pieces() {
			continue
		}
		for column := range candidates.Columns() {
			open, found := &candidates.Column(column)[row], &s.found.Column(column)[row]
			*found = covering(*open, &s.waiter.maskTables[column], targets)
			*open = plane.Line{open[0] ^ found[0], open[1] ^ found[1], open[2] ^ found[2], open[3] ^ found[3]}
			if *found != (plane.Line{}) {
				s.hidden.column(column)[row/plane.Side] |= 1 << (row % plane.Side)
			}
		}
	}
	s.publishLosses()
}

// covering returns those of some placements that have a piece on each of some squares.
func covering(placements plane.Line, table *index.MaskTable, squares uint32) plane.Line {
	for ; squares != 0; squares &= squares - 1 {
		for word, occupied := range table.Occupied(bitboard.First(squares)) {
			placements[word] &= occupied
		}
	}
	return placements
}

// stepMen decides the positions that a step of a man wins, and finds those in which none holds.
func (s *side) stepMen(cache *Cache) error {
	wins, holds := &s.found, &s.losable
	wins.Reset(wins.Strips, wins.Words)
	for target, links := range s.steps.men {
		wanted := allRows
		if target.Material != s.tile.Columns.Material {
			wanted = crownedRows
		}
		next := index.Tile{Rows: target, Columns: s.tile.Rows}
		after, err := cache.values(next, wanted)
		if err != nil {
			return err
		}
		for column := range wins.Columns() {
			gather(wins.Column(column), after.Lost.Column(column), links)
			gather(holds.Column(column), after.NotWon.Column(column), links)
		}
		cache.visited(next)
	}
	for column := range wins.Columns() {
		for strip := range wins.Strips {
			won, losable, open := wins.Strip(strip, column), holds.Strip(strip, column), s.open.Strip(strip, column)
			var rows uint64
			for row := range open {
				for word, undecided := range &open[row] {
					won[row][word] &= undecided
					open[row][word] &^= won[row][word]
					losable[row][word] = undecided &^ losable[row][word]
				}
				if won[row] != (plane.Line{}) {
					rows |= 1 << row
				}
			}
			if rows != 0 {
				s.publishWins(won, rows, strip, column, 1)
			}
		}
	}
	return nil
}

func gather(into, from []plane.Line, links []link) {
	for _, l := range links {
		sum, line := &into[l.from], &from[l.to]
		sum[0], sum[1], sum[2], sum[3] = sum[0]|line[0], sum[1]|line[1], sum[2]|line[2], sum[3]|line[3]
	}
}

// capture decides the positions with a capture.
func (s *side) capture(cache *Cache) error {
	for column := range s.quiet.Columns() {
		here := s.values.column(column)
		for row, quiet := range s.quiet.Column(column) {
			for word := range quiet {
				here.lost[row][word] |= here.notWon[row][word] &^ quiet[word]
			}
		}
	}
	fill(s.newLost.words)
	fill(s.newWon.words)
	return cache.playCaptures(s.tile, allRows, s.values)
}
