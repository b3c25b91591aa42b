package prove

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// White's pieces go wherever they can, so a fortress is small only if Black's
// keep to few formations. These weights rank Black's safe moves to that end.
const (
	homeWeight  = 20 // for each step that a king comes nearer to its double corner
	manWeight   = 4  // for the step of a man, which must be crowned to get there
	habitWeight = 14 // for the logarithm of how often the formation has stood
	costWeight  = 16 // against the logarithm of what forcing an exchange would cost
)

// shotNodes is the effort to force an exchange before the fortress grows by a
// position. Without it, White could chase Black's kings all over the board.
const shotNodes = 20

// choose returns the node that Black should move to.
func (f *fortress) choose(p board.Position) id {
	var moves [stepRoom]board.Move
	var room [stepRoom]option
	options, w := room[:0], f.worker
	for _, m := range p.AppendMoves(moves[:0]) {
		next := canonical(w.play(p, m))
		if i := *f.slot(next); i != none && f.addsNothing(&f.nodes[i]) {
			return i
		}
		options = append(options, option{next, homecoming(p, m)})
	}
	if w.descend(p, w.key(p), dearest, w.nodes+shotNodes).proven() {
		return heldLeaf
	}
	for i := range options {
		o := &options[i]
		o.merit += habitWeight * math.Log1p(float64(*f.habits.of(o.position)))
		o.merit -= costWeight * math.Log1p(float64(w.look(o.position, w.key(o.position)).cost))
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.merit, a.merit) })
	return f.safest(options)
}

type option struct {
	position board.Position
	merit    float64
}

func (f *fortress) addsNothing(n *node) bool {
	return n.danger == held || n.via != none && n.danger <= f.tolerance()
}

// safest returns the first option that is safe, or else the least dangerous.
func (f *fortress) safest(options []option) id {
	best := lostLeaf
	for _, o := range options {
		i := f.find(o.position)
		n, b := &f.nodes[i], &f.nodes[best]
		if n.danger <= safe {
			return i
		}
		if n.danger < b.danger || n.danger == b.danger && n.score > b.score {
			best = i
		}
	}
	return best
}

// homecoming scores a move by how it brings Black's pieces together in the far double corner.
func homecoming(p board.Position, m board.Move) float64 {
	from, to := int(m.From()-1), int(m.To()-1)
	if p.Kings()>>from&1 == 0 {
		return manWeight + homeWeight*float64(aside(from)-aside(to))/2
	}
	progress := along(to) - along(from)
	if onlyKings(p) { // the board may be turned at any move, so either corner must do
		progress = max(along(to)-3, 3-along(to)) - max(along(from)-3, 3-along(from))
	}
	return homeWeight * float64(progress+aside(from)-aside(to))
}

// along and aside place a bit index by the diagonals that join the double
// corners: how far along them it is towards square 32, from 0 to 6, and how far beside them.
func along(square int) int { return (square/4 + column(square)) / 2 }
func aside(square int) int {
	offset := square/4 - column(square)
	return (max(offset, -offset) + 1) / 2
}

// habits counts how often each formation of Black's has stood. Formations that
// collide share a count, which does no harm.
type habits [1 << 16]uint16

func (h *habits) of(p board.Position) *uint16 {
	own := p.Pieces(board.Black)
	formation := uint64(own)<<32 | uint64(own&p.Kings())
	return &h[(formation*0x9E3779B97F4A7C15+uint64(p.Count())*0xD1342543DE82EF95)>>48]
}

func (h *habits) add(p board.Position) {
	if count := h.of(p); *count < math.MaxUint16 {
		*count++
	}
}
