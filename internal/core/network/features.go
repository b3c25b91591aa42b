package network

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Features is the inputs that are on: bit i of set s is input 64*s+i. When
// White is to move, i must first be XORed with 31 to turn the board round.
type Features [4]uint64

// The sets. In the first three, the low half is the mover's and the high half the opponent's.
const (
	men = iota
	kings
	// safeSteps are the squares to which a piece can step without being jumped
	// there. Games are lost by running out of them.
	safeSteps
	// hints are the mover's threatened pieces, and in the high half the opposition.
	hints
)

// Read sets the features to those of a position. All could be learned from the
// pieces alone, but only by a much larger network.
func (f *Features) Read(p board.Position) {
	mover, opponent := p.Sides()
	crowned, empty, isWhite := p.Kings(), ^(mover | opponent), -uint32(p.Turn())
	f[men], f[kings] = pair(mover&^crowned, opponent&^crowned), pair(mover&crowned, opponent&crowned)

	own := stepsOf(mover&(crowned|^isWhite), mover&(crowned|isWhite))
	other := stepsOf(opponent&(crowned|isWhite), opponent&(crowned|^isWhite))
	room := stepsOf(empty, empty)
	exposed := other.jumpable(room)
	f[safeSteps] = pair(empty&^exposed&own.unopposed(other), empty&^own.jumpable(room)&other.unopposed(own))

	// Who has the opposition, or "the move", depends on the parity of the pieces on alternate rows.
	opposition := bitboard.Count(^empty&(0x0F0F0F0F^isWhite))&1 + 2*(p.Count()&1)
	f[hints] = pair(mover&exposed, 1<<((uint32(opposition)^isWhite)&31))
}

func pair(low, high uint32) uint64 { return uint64(low) | uint64(high)<<32 }

// steps holds the squares that some pieces reach in each direction.
type steps struct{ straightUp, slantUp, straightDown, slantDown uint32 }

func stepsOf(up, down uint32) steps {
	return steps{up << 4, bitboard.SlantUp(up), down >> 4, bitboard.SlantDown(down)}
}

// jumpable returns the squares that the pieces could jump over, given the steps
// of the empty squares. A jump is one straight step and one slanted.
func (s steps) jumpable(room steps) uint32 {
	return s.straightUp&room.slantDown | s.slantUp&room.straightDown | s.straightDown&room.slantUp | s.slantDown&room.straightUp
}

// unopposed leaves out the steps that meet an enemy head on, who would jump to the square just left.
func (s steps) unopposed(enemy steps) uint32 {
	return s.straightUp&^enemy.slantDown | s.slantUp&^enemy.straightDown | s.straightDown&^enemy.slantUp | s.slantDown&^enemy.straightUp
}
