package puzzle

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

const (
	// A key is seen when it scores so much more than any other move.
	seenMargin = 40
	// Difficulty 1 is seen within easyNodes, and each step up takes ten times as many.
	easyNodes, hardest = 100, 5
)

// difficulty goes by the nodes that the reader takes to see the key. It does not depend on the limits or the tables.
func (f *finder) difficulty(p puzzle) int {
	const mostNodes = 100_000
	ctx, stop := context.WithCancel(f.ctx)
	defer stop()
	difficulty := hardest
	f.reader.NewGame()
	_, _ = f.reader.Search(ctx, engine.Request{Game: board.NewGame(p.start), Limits: engine.Limits{Nodes: mostNodes}, Analysis: true, Report: func(r engine.Result) {
		if ctx.Err() == nil && len(r.Lines) > 1 && r.Best() == p.key && r.Score()-r.Lines[1].Score >= seenMargin {
			difficulty = 1
			for nodes := r.Nodes; nodes > easyNodes; nodes /= 10 {
				difficulty++
			}
			stop()
		}
	}})
	return difficulty
}
