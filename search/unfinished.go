package search

import "slices"

// keepFinished copies the lines of the last iteration, before the next changes them.
func (w *worker) keepFinished() {
	for len(w.finished) < w.lineCount() {
		w.finished = append(w.finished, rootMove{})
	}
	for i, m := range w.rootMoves[:w.lineCount()] {
		m.line = append(w.finished[i].line[:0], m.line...)
		w.finished[i] = m
	}
}

// salvage undoes an iteration that was cut short. Its scores are only bounds, as
// it has not tried every move, and may have lost its bet on the window. But a
// win needs no other move, and a move that overtook the best is likely better.
func (w *worker) salvage() {
	front, last := &w.rootMoves[0], &w.finished[0]
	switch {
	case w.lineCount() > 1:
		w.restoreFinished()
	case front.score >= decisive && front.score > last.score:
	case last.score < decisive && (front.move != last.move || len(last.line) == 1): // or it has a reply to ponder on
		front.score, front.depth = last.score, last.depth
	default:
		w.restoreFinished()
	}
}

func (w *worker) restoreFinished() {
	for i, kept := range w.finished[:w.lineCount()] {
		at := slices.IndexFunc(w.rootMoves, func(m rootMove) bool { return m.move == kept.move })
		kept.line = append(w.rootMoves[at].line[:0], kept.line...)
		w.rootMoves[at] = w.rootMoves[i]
		w.rootMoves[i] = kept
	}
}
