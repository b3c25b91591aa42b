package board

import (
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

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
	if depth == 1 {
		return p.countRoutes(spare)
	}
	var moves []Move
	if jumpers := p.jumpers(); jumpers != 0 {
		moves = p.appendCaptures(spare, jumpers)
	} else if depth == 2 {
		return p.countRepliesToSteps(spare)
	} else {
		moves = p.appendSteps(spare)
	}
	spare = moves[len(moves):]
	var count uint64
	for _, m := range moves {
		count += p.Play(m).perft(depth-1, spare)
	}
	return count
}

// countRepliesToSteps is perft at depth 2 where there is no capture. It lists no
// moves, and takes both kinds of step in one loop, whose end cannot be predicted.
func (p Position) countRepliesToSteps(spare []Move) (count uint64) {
	up, down := p.headings()
	empty := p.empty()
	for steps := pair(up&(empty>>4), up&bitboard.SlantDown(empty)); steps != 0; steps &= steps - 1 {
		straight, slanted := halves(steps & -steps)
		count += p.moved(straight|slanted, straight<<4|bitboard.SlantUp(slanted), 0).countRoutes(spare)
	}
	for steps := pair(down&(empty<<4), down&bitboard.SlantUp(empty)); steps != 0; steps &= steps - 1 {
		straight, slanted := halves(steps & -steps)
		count += p.moved(straight|slanted, straight>>4|bitboard.SlantDown(slanted), 0).countRoutes(spare)
	}
	return count
}

// countRoutes is perft at depth 1. It counts without listing, and nearly always
// without a branch, since whether there is a capture cannot be predicted.
func (p Position) countRoutes(spare []Move) uint64 {
	up, down := p.headings()
	// The squares from which each step, and then each jump, could be made.
	empty := p.empty()
	straightUp, slantUp, straightDown, slantDown := empty>>4, bitboard.SlantDown(empty), empty<<4, bitboard.SlantUp(empty)
	jumpsUp := pair(bitboard.SlantDown(straightUp&p.opponent), (slantUp&p.opponent)>>4)
	jumpsDown := pair(bitboard.SlantUp(straightDown&p.opponent), (slantDown&p.opponent)<<4)

	jumps := pair(up, up)&jumpsUp | pair(down, down)&jumpsDown
	jumpers := uint32(jumps) | uint32(jumps>>32)
	// A man's first jump begins just one route, unless some empty square offers it a choice.
	forward := jumpsUp
	if p.turn == White {
		forward = jumpsDown
	}
	forks := empty & uint32(forward) & uint32(forward>>32)
	if min(jumpers, jumpers&p.kings|forks) != 0 {
		return uint64(len(p.appendCaptures(spare, jumpers)))
	}
	count := bits.OnesCount64(pair(up&straightUp, up&slantUp)) + bits.OnesCount64(pair(down&straightDown, down&slantDown))
	if routes := bits.OnesCount64(jumps); routes != 0 {
		count = routes
	}
	return uint64(count)
}

func pair(low, high uint32) uint64 { return uint64(low) | uint64(high)<<32 }

func halves(both uint64) (low, high uint32) { return uint32(both), uint32(both >> 32) }
