package prepare

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/build"
)

const (
	// rivalCost is that of the side's other sound moves, which may prove better or
	// easier, and of its second best, which tells whether the best is an only move.
	rivalCost = 8
	// gameCost is that of each move of a game that has left the repertoire.
	gameCost = 1
	// unsoundCost keeps the search from going far beyond a move that is known to be bad.
	unsoundCost = 12
)

// visit is a position on a line that is being followed.
type visit struct {
	build.Wanted
	gamesOnly bool // the line has left the repertoire, and goes only where people did
}

// mostWanted returns up to count positions at the ends of the cheapest lines, by
// Dijkstra's algorithm. One that has had fewer than the nodes is wanted again.
func (r *repertoire) mostWanted(root build.Wanted, nodes uint32, count int) (wanted []build.Wanted) {
	var open queue[visit]
	open.push(visit{Wanted: root}, 0)
	gamesOnly := map[board.Position]bool{} // of each position so far visited
	for v, cost := range open.drain {
		partly, seen := gamesOnly[v.Position]
		if len(wanted) >= count {
			break
		} else if seen && (v.gamesOnly || !partly) {
			continue
		}
		gamesOnly[v.Position] = v.gamesOnly
		e := r.find(v.Position)
		if e != nil {
			v.Ply = min(v.Ply, e.Ply)
		}
		if !seen && (e == nil || e.Nodes < nodes) {
			wanted = append(wanted, v.Wanted)
		}
		if e == nil || r.ends(e) {
			continue
		}
		follow := func(steps []step, gamesOnly bool) {
			for _, s := range steps {
				if next, ok := bookfile.Reach(e.Position, s.move); ok {
					open.push(visit{wantedAt(next.Position, int(v.Ply)+next.Plies), gamesOnly}, cost+s.cost+r.surcharge(e, s.move, gamesOnly))
				}
			}
		}
		if !v.gamesOnly {
			follow(r.steps(e), false)
		}
		follow(r.played(e.Position, gameCost), true)
	}
	return wanted
}

func (r *repertoire) steps(e *bookfile.Entry) []step {
	if e.Position.Turn() != r.side {
		return r.replies(e)
	}
	steps := []step{{r.choice(e).Move, 0}}
	if isProven(e) {
		return steps
	}
	// The position's value rests on its best move, whichever is recommended.
	steps = append(steps, step{e.Moves[0].Move, replyCost})
	for i, m := range e.Moves {
		if i == 1 || isSound(e, m) {
			steps = append(steps, step{m.Move, rivalCost})
		}
	}
	return steps
}

// surcharge applies once a search of its own has confirmed that a move fails, or
// is no rival. Games are followed through moves that are merely second best.
func (r *repertoire) surcharge(e *bookfile.Entry, move board.Move, gamesOnly bool) int {
	m, isRival := e.Find(move), e.Position.Turn() == r.side && !gamesOnly
	if m != nil && m.Basis&bookfile.Followed != 0 && (fails(e, *m) || isRival && !isSound(e, *m)) {
		return unsoundCost
	}
	return 0
}
