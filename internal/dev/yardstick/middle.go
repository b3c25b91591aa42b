package yardstick

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	// A hidden win scores between these in a short search.
	leastHint, mostHint = 20, 55
	// leastMiddleGame is the fewest pieces that Kelso's largest tables cannot judge.
	leastMiddleGame = 9
	// hindsightPlies of the game's sequel are searched, each for hindsightFactor times the short search.
	hindsightPlies, hindsightFactor = 16, 8
)

// Hindsight finds wins in the middle games of decisive games. It confirms them
// by searching the game backwards, so the players point the way, and not a
// search that is to be compared.
type Hindsight struct {
	tables   *endgame.Tables
	searcher *search.Searcher
	nodes    uint64
	seen     map[board.Position]bool
}

// NewHindsight returns a picker of wins that a search of so many nodes does not show.
func NewHindsight(tables *endgame.Tables, nodes uint64) *Hindsight {
	return &Hindsight{tables, search.New(tt.New(8 << 20)), nodes, map[board.Position]bool{}}
}

// PickFrom tries the last position before the winner's lead becomes plain.
func (h *Hindsight) PickFrom(ctx context.Context, game *board.Game, winner board.Color) (c Case, found bool) {
	h.searcher.Reset()
	hidden := -1
	for ply := range game.Plies() {
		position := game.PositionAt(ply)
		if position.Turn() != winner || position.HasCapture() {
			continue
		}
		score := h.score(ctx, position, h.nodes)
		if score > mostHint || position.Count() < leastMiddleGame {
			break
		} else if score >= leastHint {
			hidden = ply
		}
	}
	if hidden < 0 || h.seen[game.PositionAt(hidden)] {
		return c, false
	}
	c = Case{Position: game.PositionAt(hidden), Value: board.Win}
	h.seen[c.Position] = true
	for ply := min(hidden+hindsightPlies, game.Plies()-1); ply > hidden; ply-- {
		if position := game.PositionAt(ply); position.Turn() == winner {
			h.score(ctx, position, hindsightFactor*h.nodes)
		}
	}
	return c, h.score(ctx, c.Position, 4*hindsightFactor*h.nodes) >= shownScore && ctx.Err() == nil
}

func (h *Hindsight) score(ctx context.Context, position board.Position, nodes uint64) search.Score {
	return h.searcher.Search(ctx, search.Request{Game: board.NewGame(position), Limits: search.Limits{Nodes: nodes}, Tables: h.tables}).Score()
}
