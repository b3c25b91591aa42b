package board

import (
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Moves returns the legal moves, each outcome once, in a fixed order.
func (p Position) Moves() []Move { return p.AppendMoves(make([]Move, 0, 16)) }

// AppendMoves appends what [Position.Moves] returns to dst. It allocates
// nothing while dst has room.
func (p Position) AppendMoves(dst []Move) []Move {
	jumpers := p.jumpers()
	if jumpers == 0 {
		return p.appendSteps(dst)
	}
	start := len(dst)
	dst = p.appendCaptures(dst, jumpers)
	if jumpers&p.kings != 0 {
		dst = dst[:start+len(withoutRepeats(dst[start:]))]
	}
	return dst
}

// HasCapture reports whether the side to move must capture.
func (p Position) HasCapture() bool { return p.jumpers() != 0 }

// HasMove reports whether the side to move has a legal move. If not, it has lost.
func (p Position) HasMove() bool {
	up, down := p.headings()
	return (bitboard.Up(up)|bitboard.Down(down))&p.empty() != 0 || p.jumpers() != 0
}

// Reversible reports whether m is a king's step, the only kind of move after
// which an earlier position can come again.
func (p Position) Reversible(m Move) bool { return p.kings&m.fromSet() != 0 && !m.IsCapture() }

func (p Position) empty() uint32 { return ^(p.mover | p.opponent) }

// headings returns the mover's pieces that may go up, and those that may go down.
func (p Position) headings() (up, down uint32) {
	isWhite := -uint32(p.turn)
	return p.mover & (p.kings | ^isWhite), p.mover & (p.kings | isWhite)
}

// jumpers returns the mover's pieces that can capture.
func (p Position) jumpers() uint32 {
	up, down := p.headings()
	empty := p.empty()
	return up&bitboard.JumpersUp(p.opponent, empty) | down&bitboard.JumpersDown(p.opponent, empty)
}

func (p Position) appendSteps(dst []Move) []Move {
	up, down := p.headings()
	empty := p.empty()
	// The end of a loop is seldom predicted, so each takes two directions.
	for set := uint64(up&(empty>>4)) | uint64(up&bitboard.SlantDown(empty))<<32; set != 0; set &= set - 1 {
		dst = append(dst, stepsUp[bits.TrailingZeros64(set)&63])
	}
	for set := uint64(down&(empty<<4)) | uint64(down&bitboard.SlantUp(empty))<<32; set != 0; set &= set - 1 {
		dst = append(dst, stepsDown[bits.TrailingZeros64(set)&63])
	}
	return dst
}

// stepsUp and stepsDown hold the straight step from each square, and then the slanted one.
var stepsUp, stepsDown = func() (up, down [64]Move) {
	for from := range 32 {
		at := uint32(1) << from
		step := func(to uint32) Move { return newMove(from, bitboard.First(to), 0) }
		up[from], up[32+from] = step(at<<4), step(bitboard.SlantUp(at))
		down[from], down[32+from] = step(at>>4), step(bitboard.SlantDown(at))
	}
	return up, down
}()

// capture is what stays the same while one piece makes its jumps.
type capture struct {
	from            int
	opponent, empty uint32
	// up and down are all ones when the piece may go that way, else zero. A man
	// keeps its one heading to the end, so reaching the far row stops it.
	up, down uint32
}

// appendCaptures appends one move for each route, so a ring appears twice.
func (p Position) appendCaptures(dst []Move, jumpers uint32) []Move {
	up, down := p.headings()
	c := capture{opponent: p.opponent} // copying a fresh one for each piece would stall the CPU
	for ; jumpers != 0; jumpers &= jumpers - 1 {
		from := bitboard.First(jumpers)
		// The piece's own square counts as empty: a king may circle back to it.
		c.from, c.empty, c.up, c.down = from, p.empty()|1<<from, -(up >> from & 1), -(down >> from & 1)
		dst = c.extend(dst, 1<<from, 0)
	}
	return dst
}

// extend appends every way to finish a capture that has reached the square at.
func (c *capture) extend(dst []Move, at, captured uint32) []Move {
	victims := c.opponent &^ captured
	above, below := victims&c.up, victims&c.down
	landings := c.empty & (bitboard.SlantUp(at<<4&above) | (bitboard.SlantUp(at)&above)<<4 |
		bitboard.SlantDown(at>>4&below) | (bitboard.SlantDown(at)&below)>>4)
	here := bitboard.First(at)
	if landings == 0 {
		return append(dst, newMove(c.from, here, captured))
	}
	for ; landings != 0; landings &= landings - 1 {
		// The square passed over is the mean of the two ends, rounded up from an even row.
		over := (here + bitboard.First(landings) + 1 - here>>2&1) >> 1
		dst = c.extend(dst, landings&-landings, captured|1<<(over&31))
	}
	return dst
}

func withoutRepeats(moves []Move) []Move {
	unique := moves[:0]
	for _, m := range moves {
		if !slices.Contains(unique, m) {
			unique = append(unique, m)
		}
	}
	return unique
}
