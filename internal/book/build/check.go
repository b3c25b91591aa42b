package build

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

const (
	// disputeMargin is how far two values may differ before one of them must be wrong.
	disputeMargin = 10
	// checkRound is small, since each repair sends the games down other lines.
	checkRound = 64
)

// Findings tells what a check has done.
type Findings struct {
	Searched int
	// Refuted has the moves nearest to the start first.
	Refuted []Refutation
}

// Refutation is a move that was as good as any, and is now clearly worse than the best.
type Refutation struct {
	Position      board.Position
	Before        int16
	Refuted, Best bookfile.Move
	ply           uint8
}

// Check searches again, with more nodes, where the book's moves lead: every
// position of the lost games, which may be nil, and then the most exposed ones.
// A position that has had as many nodes is passed over, so a check resumes.
func Check(ctx context.Context, config Config, lost *Openings) (Findings, error) {
	if config.Base == nil {
		// Opening a draft would make an empty book.
		if _, err := bookfile.Load(config.Path); err != nil {
			return Findings{}, err
		}
	}
	var files guard.Guard
	defer files.Close()
	d, err := OpenDraft(&files, config.Path, config.Base)
	if err != nil {
		return Findings{}, err
	}
	j, before := &job{Config: config, Draft: d}, slices.Clone(d.graph.entries)
	if config.Positions > 0 && len(j.mostExposed()) == 0 {
		return Findings{}, errors.New("the book has no move in these openings: give --openings as it was built with")
	}
	err = j.work(ctx, func() []candidate {
		w := worklist{job: j, visited: map[board.Position]bool{}}
		for _, c := range slices.Concat(lost.candidates(), j.mostExposed()) {
			if j.owns(c.position) {
				w.consider(c)
			}
		}
		return w.wanted[:min(len(w.wanted), checkRound)]
	})
	return Findings{j.searched, j.graph.refuted(before)}, err
}

func (j *job) mostExposed() []candidate {
	return j.graph.forecast(j.Openings, anywhere).mostExposed(j.Positions)
}

// worklist is the positions that a check has yet to search.
type worklist struct {
	*job
	visited map[board.Position]bool
	wanted  []candidate
}

// consider wants a position unless it has been searched deeply. If it has, and
// the values backed up from shallower searches contradict that one, it follows
// them down to the search that went wrong.
func (w *worklist) consider(c candidate) {
	if w.visited[c.position] {
		return
	}
	w.visited[c.position] = true
	e := w.graph.find(c.position)
	if e == nil || e.Nodes < w.Nodes {
		w.wanted = append(w.wanted, c)
		return
	}
	chosen := slices.IndexFunc(e.Moves, func(m bookfile.Move) bool { return m.Basis&bookfile.Chosen != 0 })
	if chosen < 0 {
		return
	}
	score := e.Moves[chosen].Score
	for i, m := range e.Moves {
		if next, _ := w.graph.next(e.Position, m.Move); next != nil && (m.Value > score+disputeMargin || i == chosen && m.Value < score-disputeMargin) {
			w.consider(candidate{position: next.Position, ply: next.Ply})
		}
	}
}

// refuted compares the graph with its earlier entries.
func (g *graph) refuted(before []bookfile.Entry) (found []Refutation) {
	for _, old := range before {
		e := g.find(old.Position)
		for _, m := range e.Moves {
			was := slices.IndexFunc(old.Moves, func(o bookfile.Move) bool { return o.Move == m.Move && o.Checked() && ownerWeight(&old, o) > 0 })
			if was >= 0 && m.Value < min(old.Moves[was].Value, e.Value())-disputeMargin {
				found = append(found, Refutation{e.Position, old.Moves[was].Value, m, e.Moves[0], e.Ply})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Refutation) int { return cmp.Compare(a.ply, b.ply) })
	return found
}
