package index

import (
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Directions are numbered so that the first two go up, and 3-d is the opposite of d.
const (
	Directions   = 4
	UpDirections = 2
	// OffBoard stands for a square beyond the edge.
	OffBoard = squares
)

// neighbours holds the next square in each direction. Off the board there is no way back.
var neighbours = func() (next [squares + 1][Directions]uint8) {
	for square := range next {
		for direction := range Directions {
			row := square/4 + 1 - direction/UpDirections*2
			file := square%4*2 + 1 - square/4%2 + direction%2*2 - 1
			if next[square][direction] = OffBoard; square != OffBoard && min(row, file) >= 0 && max(row, file) < 8 {
				next[square][direction] = uint8(row*4 + file/2)
			}
		}
	}
	return next
}()

// Neighbour returns the bit index next to another in a direction, or OffBoard.
func Neighbour(square, direction int) int { return int(neighbours[square][direction]) }

// Masks sorts the places of a block.
type Masks struct {
	// Quiet is the places that are valid, with no two pieces on one square, and
	// in which the mover has no capture. Tables hold no others.
	Quiet plane.Block
	// Threatened has, of the quiet places, those in which the side that waits has a capture.
	Threatened plane.Block
}

// opponents is up to 64 placements as the other side sees them. Each word is a set of those placements.
type opponents struct {
	// occupied has those with a piece on each square.
	occupied [squares]uint64
	all      uint64
	squares  [squares]squareJumps
}

// squareJumps is the jumps that touch an opposing piece on one square. Each still
// needs its landing square to be free of that piece's own side.
type squareJumps struct {
	over, by         [Directions]uint64 // jumps over the piece, and by it
	overLand, byLand [Directions]uint8
}

// set fills f from some placements.
func (f *opponents) set(placements []Placement) {
	var pieces plane.Block // after transposing, the kings on each square and then the men
	for i, l := range placements {
		l = l.Turned()
		pieces[i] = uint64(l.Kings) | uint64(l.Men)<<squares
	}
	pieces.Transpose()
	f.all = 1<<len(placements) - 1
	var free, up, down [squares + 1]uint64
	for square := range squares {
		up[square], down[square] = pieces[square], pieces[square]|pieces[squares+square]
		f.occupied[square], free[square] = down[square], ^down[square]
	}
	for square := range f.squares {
		c := &f.squares[square]
		for direction, next := range neighbours[square] {
			beyond, jumpers := neighbours[next][direction], &down
			if direction < UpDirections {
				jumpers = &up
			}
			c.over[direction], c.overLand[direction] = jumpers[neighbours[square][3-direction]]&free[next], next
			c.by[direction], c.byLand[direction] = down[next]&free[beyond], beyond
		}
	}
}

// masks gives the masks of a block whose columns are these, and whose rows are some placements.
func (f *opponents) masks(rows []Placement, masks *Masks) {
	for row, l := range rows {
		var clash, captures, threats uint64
		own := uint64(l.All())
		for set := l.All(); set != 0; set &= set - 1 {
			square := bitboard.First(set)
			c := &f.squares[square]
			clash |= f.occupied[square]
			captures |= c.over[0]&unless(own, c.overLand[0]) | c.over[1]&unless(own, c.overLand[1]) |
				c.over[2]&unless(own, c.overLand[2]) | c.over[3]&unless(own, c.overLand[3])
			threats |= c.by[0]&unless(own, c.byLand[0]) | c.by[1]&unless(own, c.byLand[1])
			if l.Kings>>square&1 != 0 {
				threats |= c.by[2]&unless(own, c.byLand[2]) | c.by[3]&unless(own, c.byLand[3])
			}
		}
		masks.Quiet[row], masks.Threatened[row] = f.all&^clash&^captures, threats
	}
	clear(masks.Quiet[len(rows):])
	clear(masks.Threatened[len(rows):])
}

// unless returns all ones, unless the set has the square.
func unless(set uint64, square uint8) uint64 { return set>>(square&63)&1 - 1 }
