package probe

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Slice is the positions that king steps connect: the men stand still, while
// the kings may be anywhere and either side may be to move. Chess tablebases
// call it a pawn slice.
type Slice struct {
	Men   [2]uint32 // by colour
	Kings [2]uint8  // how many, by colour
}

// SliceOf returns the slice of a position.
func SliceOf(p board.Position) Slice {
	var f Slice
	for _, side := range sides {
		f.Men[side] = p.Pieces(side) &^ p.Kings()
		f.Kings[side] = uint8(bitboard.Count(p.Pieces(side) & p.Kings()))
	}
	return f
}

var sides = [...]board.Color{board.Black, board.White}

// freeSide chooses the side whose king varies within a row. Each of that side's
// kings takes a turn as the free king, so the side with fewer needs fewer rows.
func (s Slice) freeSide() board.Color {
	black, white := s.Kings[board.Black], s.Kings[board.White]
	if white == 0 || black != 0 && black < white {
		return board.Black
	}
	return board.White
}

// fixedKings returns the number of each side's kings, the free king aside.
func (s Slice) fixedKings() [2]uint8 {
	s.Kings[s.freeSide()]--
	return s.Kings
}

// Rows returns the number of rows that computing the slice takes, for both sides to move.
func (s Slice) Rows() uint64 {
	kings := s.fixedKings()
	return 2 * index.Choose(32, kings[0]) * index.Choose(32, kings[1])
}

// kingGraph is every set of a given number of kings on an empty board, by
// rank, and the steps between them.
type kingGraph struct {
	sets  []uint32
	first []int32 // where each set's neighbours begin in steps
	steps []int32
}

func newKingGraph(kings uint8) *kingGraph {
	g := &kingGraph{sets: slices.Collect(index.KingSets(kings)), first: []int32{0}}
	for _, set := range g.sets {
		for rest := set; rest != 0; rest &= rest - 1 {
			from := rest & -rest
			for to := around(from) &^ set; to != 0; to &= to - 1 {
				g.steps = append(g.steps, int32(index.Rank(set^from|to&-to)))
			}
		}
		g.first = append(g.first, int32(len(g.steps)))
	}
	return g
}

// neighbours returns the ranks of the sets one step away.
func (g *kingGraph) neighbours(rank int) []int32 { return g.steps[g.first[rank]:g.first[rank+1]] }
