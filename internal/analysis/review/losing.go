package review

import (
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

const (
	// A line is lost when a loss is likelier than not, and its score shows it.
	lostChance, lostScore = 0.5, -45
	// The losing move is settled when the chance of losing is at most heldChance
	// before it, and at least sunkChance after it.
	heldChance, sunkChance = 0.35, 0.65

	// A deep search has ampleNodes, with which few verdicts still change, but
	// never less or more than these multiples of an ordinary search.
	ampleNodes              = 1 << 20
	leastFactor, mostFactor = 8, 64
	// A first round, with one part in scoutShare of the nodes, comes near the move cheaply.
	scoutShare = 8

	noPly = -1
)

func (l Line) lost() bool { return l.Chances.Loss > lostChance && l.Score <= lostScore }

// outcome returns the likeliest result of a line.
func (l Line) outcome() board.Value {
	switch {
	case l.lost():
		return board.Loss
	case l.Chances.Win > lostChance && l.Score >= -lostScore:
		return board.Win
	}
	return board.Draw
}

func deepNodes(ordinary uint64) uint64 {
	ordinary = min(max(ordinary, 1), 1<<50)
	return min(max(ampleNodes, leastFactor*ordinary), mostFactor*ordinary)
}

// Hash returns the size of table that the deepest searches of a review can use.
func Hash(limits engine.Limits) analysis.Option {
	const nodesPerMebibyte, largest = 1 << 16, 64
	size := uint64(largest)
	if limits.Nodes > 0 {
		size = min(deepNodes(limits.Nodes)/nodesPerMebibyte+1, largest)
	}
	return analysis.Option{Name: "Hash", Value: strconv.FormatUint(size, 10)}
}

// findLosingMove names the loser's last move from a position that could still be
// held. A search sees a loss late, and sooner the deeper it goes, so the first
// judgements only say where to begin.
func (r *review) findLosingMove(result pdn.Result) (err error) {
	ply, deep := noPly, deepNodes(r.ordinaryNodes)
	for _, nodes := range []uint64{deep / scoutShare, deep} {
		limits := engine.Limits{Nodes: nodes}
		if ply, err = r.firstLostMove(r.lastHold(result), limits); err != nil {
			return err
		}
		if ply, err = r.lastHeldPosition(ply, limits); err != nil {
			return err
		}
	}
	if ply != noPly {
		r.moves[ply].blame()
	}
	return nil
}

// blame names the move as the losing one, unless it was only the last of many small slips.
func (m *Move) blame() {
	if m.Mark == "" {
		return
	}
	m.Losing, m.Probably = true, m.Best.Chances.Loss > heldChance || m.Played.Chances.Loss < sunkChance
	if m.Mark == Dubious {
		m.Mark = Mistake
	}
}

// lastHold returns the loser's last turn that does not seem lost, or else its first.
func (r *review) lastHold(result pdn.Result) int {
	loser, ok := loserOf(r.moves, result)
	ply := len(r.moves) - 1
	if ok && r.moves[ply].Position.Turn() != loser {
		ply--
	}
	if !ok || ply < 0 {
		return noPly
	}
	for ply >= 2 && r.moves[ply].Best.lost() {
		ply -= 2
	}
	return ply
}

// loserOf returns the side that stands worse at the end, if the record says
// that it lost, or has no result and it stands to lose.
func loserOf(moves []Move, result pdn.Result) (loser board.Color, ok bool) {
	if len(moves) == 0 {
		return loser, false
	}
	last := moves[len(moves)-1]
	loser, outlook := last.Position.Turn(), last.Played
	if outlook.Score > 0 {
		loser, outlook = loser.Other(), outlook.after(board.Move{})
	}
	if result == pdn.NoResult {
		return loser, outlook.lost()
	}
	return loser, result == pdn.WinFor(loser.Other()) && outlook.Score < 0
}

// firstLostMove goes on through the loser's turns until the move played is lost.
func (r *review) firstLostMove(from int, limits engine.Limits) (ply int, err error) {
	for ply = from; ply != noPly && ply < len(r.moves); ply += 2 {
		m := &r.moves[ply]
		if m.Played.Proven == board.Unknown {
			if m.Played, err = r.try(ply, r.played[ply], limits); err != nil {
				return noPly, err
			}
		}
		if m.Played.lost() {
			return ply, nil
		}
		m.compare()
	}
	return noPly, nil
}

// lastHeldPosition goes back from a lost move until another would have held.
// Where none would, the move before was lost too, whatever a search of it shows.
func (r *review) lastHeldPosition(from int, limits engine.Limits) (ply int, err error) {
	for ply = from; ply >= 0; ply -= 2 {
		m := &r.moves[ply]
		if others := r.alternatives(ply); len(others) > 0 && m.Best.Proven < board.Draw {
			if m.Best, err = r.best(ply, limits, others...); err != nil {
				return noPly, err
			}
		}
		if m.compare(); !m.Best.lost() {
			return ply, nil
		}
		r.inherit(ply - 1)
		r.inherit(ply - 2)
	}
	return noPly, nil
}

// inherit gives a move the worth of the position that it led to.
func (r *review) inherit(ply int) {
	if ply < 0 {
		return
	}
	m := &r.moves[ply]
	m.Played = r.moves[ply+1].Best.after(r.played[ply])
	m.compare()
}
