package prepare

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Games is what people have played, in any order of moves. The zero value holds no game.
type Games struct {
	through   map[board.Position][]*pdn.Game
	summaries map[board.Position]collection.Summary
}

// Add takes in a game's main line.
func (g *Games) Add(game *pdn.Game) {
	if g.through == nil {
		g.through, g.summaries = map[board.Position][]*pdn.Game{}, map[board.Position]collection.Summary{}
	}
	position := game.Start
	for _, ply := range game.Main.Plies {
		if games := g.through[position]; len(games) == 0 || games[len(games)-1] != game {
			g.through[position] = append(games, game)
		}
		position = position.Play(ply.Move)
	}
}

// Count returns how many games go on from a position.
func (g *Games) Count(p board.Position) int { return len(g.through[p]) }

// from returns what was played from a position, as "kelso pdn explore" counts it.
func (g *Games) from(p board.Position) collection.Summary {
	summary, known := g.summaries[p]
	if !known && g.Count(p) > 0 {
		explorer := collection.NewExplorer(p)
		for _, game := range g.through[p] {
			explorer.Add(game)
		}
		summary = explorer.Summary()
		g.summaries[p] = summary
	}
	return summary
}

// with returns the games in which a move was played.
func (g *Games) with(p board.Position, m board.Move) collection.Tally {
	for _, played := range g.from(p).Moves {
		if played.Move == m.String() {
			return played.Tally
		}
	}
	return collection.Tally{}
}

// isUntried reports whether games go on from a position, but none reaches the one after a move.
func (g *Games) isUntried(p board.Position, m board.Move) bool {
	return g.Count(p) > 0 && g.with(p, m).Games == 0 && g.Count(p.Play(m)) == 0
}
