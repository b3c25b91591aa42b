package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/bitboard"
)

// history records which steps have caused cut-offs, by [historyIndex]: on their
// own, in reply to the opponent's last move, and after the mover's own.
type history struct {
	alone        [256]int16
	reply, after [256][128]int16
}

// historyIndex numbers a move by its side, origin and direction.
func historyIndex(side board.Color, m board.Move) uint8 {
	from, to := int(m.From()-1), int(m.To()-1)
	return uint8(int(side)<<7 | from<<2 | (to-from)>>8&2 | (to^from)&1)
}

// scores returns the three counters for a step at ply.
func (w *worker) scores(ply int, m board.Move) (alone, reply, after *int16) {
	f := &w.stack[ply]
	index := historyIndex(f.position.Turn(), m)
	return &w.history.alone[index], &w.history.reply[f.arrival][index&127], &w.history.after[w.stack[ply-1].arrival][index&127]
}

// order holds one number for each move: its merit, and in the low bits its
// place in the move list. The list itself stays as it was generated.
type order []int32

const (
	placeBits  = 8
	placeMask  = 1<<placeBits - 1
	firstMerit = 1 << 20
)

// orderMoves ranks the table's move first, then captures by what they take,
// or steps by their history.
func (w *worker) orderMoves(n *node, moves []board.Move) order {
	f := &w.stack[n.ply]
	ranks := f.ranks[:0]
	for place, m := range moves {
		var merit int32
		switch {
		case place == n.known.move():
			merit = firstMerit
		case m.IsCapture():
			merit = int32(2*bitboard.Count(m.Captured()) + bitboard.Count(m.Captured()&f.position.Kings()))
		default:
			alone, reply, after := w.scores(n.ply, m)
			merit = int32(*alone) + int32(*reply) + int32(*after)
		}
		ranks = append(ranks, merit<<placeBits|int32(place))
	}
	return ranks
}

// pick brings the best untried move to position number. Most nodes cut off
// after a move or two, so sorting the rest would be wasted.
func (o order) pick(number int) (place int, merit int32) {
	best := o[number]
	for i := number + 1; i < len(o); i++ {
		best, o[i] = max(best, o[i]), min(best, o[i])
	}
	o[number] = best
	return int(best & placeMask), best >> placeBits
}

// learn rewards the last of the tried moves, which cut off, and penalises the rest.
func (w *worker) learn(n *node, moves []board.Move, tried order) {
	if moves[0].IsCapture() {
		return
	}
	for i, rank := range tried {
		bonus := min(historyBonus*n.depth, historyMaxBonus)
		if i < len(tried)-1 {
			bonus = -bonus
		}
		alone, reply, after := w.scores(n.ply, moves[rank&placeMask])
		nudge(alone, bonus)
		nudge(reply, bonus)
		nudge(after, bonus)
	}
}

// nudge moves a counter by less the nearer it is to its limit, so old lessons fade.
func nudge(counter *int16, bonus int) {
	*counter += int16(bonus - int(*counter)*max(bonus, -bonus)/historyLimit)
}
