package prove

// Scores above calmScore are answered in the order in which they arose, and
// lower ones in bands of bandScore.
const calmScore, bandScore, bands = -20, 4, 128

// agenda orders the work on a fortress so that a bad plan fails early, before
// much is built on it.
type agenda struct {
	urgent []id // parents of nodes whose grade has changed, latest first
	soon   []id // nodes that need no new choice from Black
	// questions are the positions in which Black has yet to choose, worst score last.
	questions [bands][]id
	top       int // no band above it has any
}

func (a *agenda) clear() { *a = agenda{} }

func (a *agenda) ask(i id, score int) {
	band := min(max(calmScore-score, 0)/bandScore, bands-1)
	a.questions[band] = append(a.questions[band], i)
	a.top = max(a.top, band)
}

// next returns the node to visit, or none.
func (a *agenda) next() (i id) {
	if last := len(a.urgent) - 1; last >= 0 {
		i, a.urgent = a.urgent[last], a.urgent[:last]
		return i
	}
	queue := &a.soon
	if len(*queue) == 0 {
		for a.top > 0 && len(a.questions[a.top]) == 0 {
			a.top--
		}
		queue = &a.questions[a.top]
	}
	if len(*queue) == 0 {
		return none
	}
	i, *queue = (*queue)[0], (*queue)[1:]
	return i
}
