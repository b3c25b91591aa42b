package search

// evalCache remembers a worker's recent static scores. The leaves of a search,
// which the transposition table never sees, recur by many orders of moves.
//
// An entry is the high bits of a key, and the score in the low 16. Scores depend
// on the position alone, so the cache is never cleared. A larger one would
// crowd the network out of the CPU's own cache.
type evalCache [1 << 14]uint64

// staticScore returns the evaluator's score for a frame.
func (w *worker) staticScore(f *frame) Score {
	entry := &w.evals[f.key%uint64(len(w.evals))]
	if (*entry^f.key)>>16 != 0 {
		*entry = f.key>>16<<16 | uint64(uint16(w.evaluator.Evaluate(f.position)))
	}
	return Score(int16(*entry))
}
