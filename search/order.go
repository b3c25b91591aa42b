package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// counters holds a score for each step of one side, by [stepIndex].
type counters [128]int16

// history records which steps have caused cut-offs: for each side, in reply to
// the opponent's last move, and after the mover's own.
type history struct {
	alone        [2]counters
	reply, after [256]counters // by frame.arrival
}

// stepIndex numbers a move by its origin and direction.
func stepIndex(m board.Move) uint8 {
	from, to := int(m.From()-1), int(m.To()-1)
	return uint8(from<<2|(to-from)>>8&2|(to^from)&1) & 127
}

// counters returns the three parts of the history that apply at ply.
func (w *worker) counters(ply int) [3]*counters {
	f, h := &w.stack[ply], &w.history
	return [3]*counters{&h.alone[f.position.Turn()&1], &h.reply[f.arrival], &h.after[w.stack[ply-1].arrival]}
}

// order holds one number for each move: its merit, and in the low bits its
// place in the move list. The list itself stays as it was generated.
type order []int32

const (
	placeBits = 8
	placeMask = 1<<placeBits - 1
)

// startOrder holds only the table's move, if there is one. That move usually
// cuts off, and then the others are never ranked.
func (w *worker) startOrder(n *node, moves []board.Move) order {
	o := order(w.stack[n.ply].ranks[:0])
	if place := n.known.move(); place != noMove && place < len(moves) {
		o = append(o, int32(place))
	}
	return o
}

// completeOrder adds the other moves: captures by what they take, and steps by
// their history. A step that offers a piece is seldom best, and goes late.
func (w *worker) completeOrder(o order, ply int, moves []board.Move) order {
	position, first := w.stack[ply].position, noMove
	if len(o) > 0 {
		first = int(o[0])
	}
	counters, offerPenalty := w.counters(ply), int32(w.style.at(ply).OfferPenalty)
	for place, m := range moves {
		var merit int32
		switch {
		case place == first:
			continue
		case m.IsCapture():
			merit = int32(2*bitboard.Count(m.Captured()) + bitboard.Count(m.Captured()&position.Kings()))
		default:
			index := stepIndex(m)
			merit = int32(counters[0][index]) + int32(counters[1][index]) + int32(counters[2][index])
			merit -= offerPenalty * oneIf(position.Play(m).HasCapture())
		}
		o = append(o, merit<<placeBits|int32(place))
	}
	return o
}

// oneIf compiles to no branch.
func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

// pick brings the best untried move to position number. Most nodes cut off
// after a move or two, so sorting the rest would be wasted.
func (o order) pick(number int) (place int, merit int32) {
	best := o[number]
	for i := number + 1; i < len(o); i++ {
		// This is max and min, which the compiler would turn into a branch that no CPU can predict.
		gain := o[i] - best
		gain &^= gain >> 31
		best, o[i] = best+gain, o[i]-gain
	}
	o[number] = best
	return o.at(number)
}

func (o order) at(number int) (place int, merit int32) {
	return int(o[number] & placeMask), o[number] >> placeBits
}

// learn rewards the last of the tried moves, which cut off, and penalises the rest.
func (w *worker) learn(n *node, moves []board.Move, tried order) {
	if moves[0].IsCapture() {
		return
	}
	counters, c := w.counters(n.ply), w.style.at(n.ply)
	for i, rank := range tried {
		bonus := c.HistoryBonus
		if i < len(tried)-1 {
			bonus = -c.HistoryPenalty
		}
		index := stepIndex(moves[rank&placeMask])
		for _, part := range counters {
			nudge(&part[index], bonus*min(n.depth, tuning.HistoryDepth))
		}
	}
}

// nudge moves a counter by less the nearer it is to its limit, so old lessons fade.
func nudge(counter *int16, bonus int) {
	*counter += int16(bonus - int(*counter)*max(bonus, -bonus)/tuning.HistoryLimit)
}
