// Package prove shows that a side wins, or that it has at least a draw.
//
// It has two methods. Proof-number search looks for a way to force
// play into the endgame tables. A fortress is a set of positions that a side
// can stay within for ever. The network guides both and is trusted by neither:
// a proof rests on the rules and the tables alone, and never on the path to a
// position. docs/internals/proofs.md gives the argument.
package prove

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/team"
	"github.com/kelso-checkers/kelso/tt"
)

// Goal is a thing to prove: that from Position, Side gets at least Value, which is Win or Draw.
type Goal struct {
	Position board.Position
	Side     board.Color
	Value    board.Value
}

// upright returns p with the goal's side as Black. Everything inside the
// prover is seen so, which lets the two halves of a draw share their work.
func (g Goal) upright(p board.Position) board.Position {
	if g.Side == board.White {
		return p.Flip()
	}
	return p
}

// Prover works on one goal at a time, on one thread, and remembers its work for the next.
type Prover struct {
	worker   *worker
	fortress fortress
}

// New returns a prover that keeps its records in a table, which others may share.
// Provers that do are numbered from 0, so that they take different moves first.
// It looks for fortresses if it has bytes for them. Tables may be nil.
func New(table *tt.Table, number, fortressBytes int, tables *endgame.Tables) *Prover {
	return &Prover{newWorker(number, memory{table}, tables), fortress{graph: graph{bytes: fortressBytes}}}
}

// Begin makes room for the goals of a new position, and keeps what is proven.
func (p *Prover) Begin() { p.fortress.clear() }

// Outcome is how an attempt ended. Only Proven proves anything.
type Outcome uint8

// The outcomes.
const (
	Unfinished Outcome = iota
	Proven
	Hopeless // more nodes would not help
)

// Attempt works on a goal until it is proven, pause says to stop, or about so
// many nodes are spent. Another attempt goes on from there.
func (p *Prover) Attempt(goal Goal, nodes uint64, pause team.Pause) Outcome {
	w, root := p.aim(goal), goal.upright(goal.Position)
	w.start(nodes, pause)
	defer w.checkIn()
	if goal.Value == board.Draw && p.fortress.bytes > 0 && (w.force(root, nodes*forcingPercent/100) || p.fortress.build(w, root)) || w.force(root, nodes) {
		return Proven
	}
	if w.spent(nodes) {
		return Unfinished
	}
	return Hopeless
}

func (p *Prover) aim(goal Goal) *worker {
	p.worker.aim(goal.Value)
	return p.worker
}
