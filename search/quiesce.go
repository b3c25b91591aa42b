package search

// quiesce scores a position at the horizon. Captures are compulsory, so they
// are all played out, with no option to stand pat, before the network is asked.
func (w *worker) quiesce(ply int, alpha, beta Score) Score {
	if score, over := w.conclude(ply); over {
		return score
	}
	f := &w.stack[ply]
	if !f.position.HasCapture() {
		if !f.position.HasMove() {
			return lostAt(ply)
		}
		return w.evaluate(f)
	}
	best := -infinity
	for _, m := range f.position.AppendMoves(f.moves[:0]) {
		w.play(ply, m)
		score := -w.quiesce(ply+1, -beta, -max(alpha, best))
		if score <= best {
			continue
		}
		best = score
		if beta-alpha > 1 {
			w.extendLine(ply, m)
		}
		if best >= beta {
			break
		}
	}
	return best
}
