package search

import "github.com/kelso-checkers/kelso/board"

// node is what the steps of one call of search share.
type node struct {
	ply, depth  int
	alpha, beta Score
	// principal is true when the window is open, so that an exact score is wanted.
	principal bool
	// threatened is true when the opponent would have a capture if it were to move.
	threatened bool
	known      record
	advice
	ruleDraws uint64 // the worker's count on entry
}

// search returns the score of the position at ply. As usual in a fail-soft
// alpha-beta search, a score outside the window is only a bound.
func (w *worker) search(ply, depth int, alpha, beta Score) Score {
	if depth <= 0 {
		return w.quiesce(ply, alpha, beta, true)
	}
	f := &w.stack[ply]
	w.table.Prefetch(f.tableKey())
	if score, over := w.conclude(ply, depth); over || w.stopped {
		return score
	}
	// No line from here can beat an end that is already nearer.
	if lowest, highest := max(alpha, lostAt(ply)), min(beta, -lostAt(ply+1)); lowest >= highest {
		return lowest
	}

	moves := f.position.AppendMoves(f.moves[:0])
	switch len(moves) {
	case 0:
		return lostAt(ply)
	case 1:
		return w.searchForced(ply, depth, alpha, beta, moves[0])
	}

	n := node{ply: ply, depth: depth, alpha: alpha, beta: beta, principal: beta-alpha > 1, ruleDraws: w.ruleDraws}
	n.threatened = f.position.Pass().HasCapture()
	prunable := n.prunable(moves)
	if prunable {
		w.evaluate(f) // now, while the table's record is on its way from memory
	}
	if n.known = w.recall(f); w.style.consults {
		w.consult(&n)
	}
	if n.settled || !n.principal && n.known.settles(ply, depth, beta) {
		if n.known&ruleBound != 0 {
			w.ruleDraws++
		}
		return n.known.score(ply)
	}
	if prunable && !n.guided {
		if score, pruned := w.prune(&n); pruned {
			return score
		}
	}
	// A node with no move on record has not mattered before, and would be badly
	// ordered. If it matters now, it will be back with one.
	if n.known.move() == noMove && depth >= w.style.at(ply).UnknownNodeDepth {
		n.depth--
	}
	return w.searchMoves(&n, moves)
}

// conclude returns the score at ply if it is known without looking at a move.
func (w *worker) conclude(ply, depth int) (score Score, over bool) {
	f := &w.stack[ply]
	f.lineLength = 0
	w.selDepth = max(w.selDepth, ply)
	if f.quiet >= 4 && w.drawnByRule(ply) {
		return 0, true
	}
	if f.position.Count() <= w.tablePieces {
		if score, found := w.probe(ply, depth); found {
			return score, true
		}
	}
	if ply >= maxPly {
		return w.evaluate(f), true
	}
	return 0, false
}

// searchForced plays the only move. After another forced move it costs no
// depth, so that an exchange is seen through.
func (w *worker) searchForced(ply, depth int, alpha, beta Score, m board.Move) Score {
	if !w.stack[ply].forced && !w.style.freeForcedMoves {
		depth--
	}
	w.play(ply, m)
	w.stack[ply+1].forced = true
	score := -w.search(ply+1, depth, -beta, -alpha)
	w.leave(ply + 1)
	if beta-alpha > 1 {
		w.extendLine(ply, m)
	}
	return score
}

// searchMoves tries the moves, likeliest first, and stores the result. No move
// is ever skipped, which is why a decisive score is a proof.
func (w *worker) searchMoves(n *node, moves []board.Move) Score {
	order := w.startOrder(n, moves)
	best, bestPlace, kind := -infinity, n.known.move(), atMost
	for number := range moves {
		if number == len(order) {
			order = w.completeOrder(order, n.ply, moves)
		}
		place, merit := order.pick(number)
		w.play(n.ply, moves[place])
		score := w.searchChild(n, number, merit)
		if w.stopped {
			return 0
		}
		best = max(best, score)
		if score <= n.alpha {
			continue
		}
		n.alpha, bestPlace, kind = score, place, exact
		if n.principal {
			w.extendLine(n.ply, moves[place])
		}
		if score >= n.beta {
			kind = atLeast
			w.learn(n, moves, order[:number+1])
			break
		}
	}
	w.remember(n, best, kind, bestPlace)
	return best
}

// searchChild scores the move just played. The first move gets the whole
// window, and a later one only if a scout finds it better.
func (w *worker) searchChild(n *node, number int, merit int32) (score Score) {
	if number > 0 {
		score = w.scout(n, number, merit)
	}
	if number == 0 || n.principal && score > n.alpha {
		score = -w.search(n.ply+1, n.depth-1+int(n.extension), -n.beta, -n.alpha)
	}
	w.leave(n.ply + 1)
	return score
}

// scout asks only whether the move just played beats alpha. A null window and
// less depth usually show that it does not; if it surprises, it gets the full depth.
func (w *worker) scout(n *node, number int, merit int32) Score {
	ply, depth := n.ply+1, n.depth-1
	if reduction := w.reduction(n, number, merit); reduction > 0 {
		if score := -w.search(ply, depth-reduction, -n.alpha-1, -n.alpha); score <= n.alpha {
			return score
		}
	}
	return -w.search(ply, depth, -n.alpha-1, -n.alpha)
}
