// Package perft runs long move counts in a way that can be interrupted.
package perft

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
)

// MaxDepth is the deepest count that front ends accept.
const MaxDepth = 64

// uninterruptedDepth is shallow enough to take milliseconds.
const uninterruptedDepth = 6

// Count is [board.Position.Perft], returning early with an error when ctx ends.
func Count(ctx context.Context, position board.Position, depth int) (uint64, error) {
	if depth <= uninterruptedDepth {
		return position.Perft(depth), ctx.Err()
	}
	var total uint64
	for _, m := range position.Moves() {
		count, err := CountMove(ctx, position, m, depth)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

// CountMove returns the part of [Count] that begins with m, by any of its routes.
func CountMove(ctx context.Context, position board.Position, m board.Move, depth int) (uint64, error) {
	count, err := Count(ctx, position.Play(m), depth-1)
	return count * uint64(len(m.Routes())), err
}
