package board

import "github.com/kelso-checkers/kelso/internal/bitboard"

// Perft counts the sequences of depth legal moves from p. As in the published
// figures, each route of a capture counts, so a ring counts in both directions.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return p.perft(depth, make([]Move, 0, 1024))
}

// perft keeps its move lists one after another in spare, an empty slice with room.
func (p Position) perft(depth int, spare []Move) uint64 {
	var moves []Move
	if jumpers := p.jumpers(); jumpers != 0 {
		moves = p.appendCaptures(spare, jumpers)
	} else {
		moves = p.appendSteps(spare)
	}
	if depth == 1 {
		return uint64(len(moves))
	}
	spare = moves[len(moves):]
	var count uint64
	for _, m := range moves {
		if depth == 2 {
			count += p.Play(m).countRoutes(spare)
		} else {
			count += p.Play(m).perft(depth-1, spare)
		}
	}
	return count
}

// countRoutes is perft at depth 1, where steps are counted without being listed.
func (p Position) countRoutes(spare []Move) uint64 {
	if jumpers := p.jumpers(); jumpers != 0 {
		return uint64(len(p.appendCaptures(spare, jumpers)))
	}
	up, down := p.headings()
	empty := p.empty()
	return uint64(bitboard.Count(up<<4&empty) + bitboard.Count(bitboard.SlantUp(up)&empty) +
		bitboard.Count(down>>4&empty) + bitboard.Count(bitboard.SlantDown(down)&empty))
}
