// Package prove shows that a side wins, or that it has at least a draw.
//
// It has two methods. Proof-number search looks for a way to force
// play into the endgame tables. A fortress is a set of positions that a side
// can stay within for ever. The network guides both and is trusted by neither:
// a proof rests on the rules and the tables alone, and never on the path to a
// position. docs/internals/proofs.md gives the argument.
package prove

import (
	"context"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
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

// Prover works on one goal at a time, and remembers its work for the next.
type Prover struct {
	tables   *endgame.Tables
	memory   memory
	used     bool // memory has been written since it was cleared
	fortress fortress
	workers  []*worker
}

// New returns a prover that keeps within so many bytes. Tables may be nil.
func New(bytes int, tables *endgame.Tables) *Prover {
	return &Prover{tables: tables, memory: memory{tt.New(bytes / 2)}, fortress: fortress{graph: graph{bytes: bytes / 2}}}
}

// Reset forgets everything.
func (p *Prover) Reset() {
	if p.used {
		p.memory.table.Clear()
	}
	p.used = false
	p.fortress.clear()
}

// Begin makes room for the goals of a new position, and keeps what is proven.
func (p *Prover) Begin() {
	p.memory.table.Age()
	p.fortress.clear()
}

// Attempt works on a goal until it is proven, ctx ends or about so many nodes
// are spent. Another attempt goes on from there. A failure proves nothing.
func (p *Prover) Attempt(ctx context.Context, goal Goal, nodes uint64, threads int) (proven bool, spent uint64) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p.used = true
	workers, root := p.hire(threads, goal), goal.upright(goal.Position)
	found := make([]bool, len(workers))
	var group sync.WaitGroup
	for i, w := range workers {
		w.start(ctx, nodes/uint64(len(workers)))
		work := func() {
			if found[i] = p.work(w, root, len(workers)); found[i] {
				stop()
			}
		}
		if i < len(workers)-1 {
			group.Go(work)
		} else {
			work()
		}
	}
	group.Wait()
	for i, w := range workers {
		proven, spent = proven || found[i], spent+w.nodes
	}
	return proven, spent
}

// work is one thread's part of an attempt. The first has the fortress, which
// takes it all if there are others for proof-number search.
func (p *Prover) work(w *worker, root board.Position, threads int) bool {
	if w.number > 0 || w.value == board.Win {
		return w.force(root, w.limit)
	}
	if threads == 1 && w.force(root, w.limit*forcingPercent/100) {
		return true
	}
	return p.fortress.build(w, root) || w.force(root, w.limit)
}

func (p *Prover) hire(threads int, goal Goal) []*worker {
	threads = max(threads, 1)
	for len(p.workers) < threads {
		p.workers = append(p.workers, newWorker(len(p.workers), p.memory, p.tables))
	}
	for _, w := range p.workers[:threads] {
		w.aim(goal.Value)
	}
	return p.workers[:threads]
}
