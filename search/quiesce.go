package search

// quiesce scores a position at the horizon. Captures are compulsory, so they
// are all played out, with no option to stand pat, before the network is asked.
//
// The network may misjudge whether a threatened piece can be saved. So if the
// score is close enough to matter, one threat on each line is answered in full.
func (w *worker) quiesce(ply int, alpha, beta Score, answerThreat bool) Score {
	if score, over := w.conclude(ply, 0); over {
		return score
	}
	f := &w.stack[ply]
	if !f.position.HasCapture() {
		if !f.position.HasMove() {
			return lostAt(ply)
		}
		static, margin := w.evaluate(f), Score(w.style.at(ply).ThreatMargin)
		if !answerThreat || static >= beta+margin || static <= alpha-margin || !f.position.Pass().HasCapture() {
			return static
		}
		answerThreat = false
	}
	best := -infinity
	for _, m := range f.position.AppendMoves(f.moves[:0]) {
		w.play(ply, m)
		score := -w.quiesce(ply+1, -beta, -max(alpha, best), answerThreat)
		w.leave(ply + 1)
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
