package train

import (
	"context"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/bitboard"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	// Most random openings are already lost, and teach little. One in
	// lopsidedOdds of those beyond balancedScore is played all the same.
	balancedScore = 80
	lopsidedOdds  = 16

	// A game is cut short when its result is no longer in doubt.
	wonScore, wonPlies     = 340, 4
	drawnScore, drawnPlies = 7, 14
	drawnAfter             = 30

	// Beyond this many quiet plies the 40-move rule bends the score, which a
	// position alone cannot show.
	lastQuietPly = 16
)

// player plays both sides of training games.
type player struct {
	searcher *search.Searcher
	nodes    uint64
	tables   *endgame.Tables
}

func newPlayer(nodes uint64, tables *endgame.Tables) *player {
	return &player{search.New(tt.New(int(min(64*nodes, 16<<20)))), nodes, tables}
}

func (p *player) think(ctx context.Context, game *board.Game) search.Result {
	return p.searcher.Search(ctx, search.Request{Game: game, Limits: search.Limits{Nodes: p.nodes}, Tables: p.tables})
}

// appendGame plays one game, and appends the positions with no capture pending:
// the search asks the network about no others.
func (p *player) appendGame(ctx context.Context, samples []sample, random *rand.Rand) []sample {
	p.searcher.Reset()
	game := p.opening(ctx, random)
	first := len(samples)
	var movers []board.Color
	var referee referee
	forBlack := board.Unknown
	for forBlack == board.Unknown && ctx.Err() == nil {
		position := game.Position()
		if only := position.Moves(); len(only) == 1 && position.HasCapture() {
			mustPlay(game, only[0])
			continue
		}
		result := p.think(ctx, game)
		if result.Best().IsZero() || game.Status().IsDraw() {
			forBlack = seenBy(board.Black, position.Turn(), result.Claim)
			break
		}
		if !position.HasCapture() && game.QuietPlies() <= lastQuietPly {
			samples = append(samples, newSample(position, int(result.Score())))
			movers = append(movers, position.Turn())
		}
		forBlack = seenBy(board.Black, position.Turn(), referee.judge(game, result))
		mustPlay(game, result.Best())
	}
	for i, mover := range movers {
		samples[first+i].result = seenBy(mover, board.Black, forBlack)
	}
	return samples
}

// seenBy turns owner's value into viewer's.
func seenBy(viewer, owner board.Color, value board.Value) board.Value {
	if viewer == owner {
		return value
	}
	return value.Opposite()
}

// mustPlay plays a move that came from the game's own position.
func mustPlay(game *board.Game, m board.Move) {
	if err := game.Play(m); err != nil {
		panic(err)
	}
}

// referee counts the plies for which the score has been decisive, or level.
type referee struct{ won, drawn int }

// judge returns the mover's result once it is beyond doubt, and until then Unknown.
func (r *referee) judge(game *board.Game, result search.Result) board.Value {
	score := result.Score()
	r.won, r.drawn = r.won+1, r.drawn+1
	if max(score, -score) < wonScore {
		r.won = 0
	}
	if max(score, -score) > drawnScore || game.Plies() < drawnAfter {
		r.drawn = 0
	}
	switch {
	case result.Proven != board.Unknown:
		return result.Proven
	case r.won >= wonPlies && score > 0:
		return board.Win
	case r.won >= wonPlies:
		return board.Loss
	case r.drawn >= drawnPlies:
		return board.Draw
	}
	return board.Unknown
}

func (p *player) opening(ctx context.Context, random *rand.Rand) *board.Game {
	for {
		game := randomOpening(random)
		score := p.think(ctx, game).Score()
		if max(score, -score) <= balancedScore || random.IntN(lopsidedOdds) == 0 {
			return game
		}
	}
}

// randomOpening plays random moves from the start, half the time with a few
// men removed from each side, so that games reach every phase and structure.
func randomOpening(random *rand.Rand) *board.Game {
	black, white := board.Start().Sides()
	removed := 0
	if random.IntN(2) == 0 {
		removed = 1 + random.IntN(1+random.IntN(7))
	}
	for range removed {
		black, white = withoutRandomPiece(black, random), withoutRandomPiece(white, random)
	}
	start, _ := board.NewPosition(black, white, 0, board.Black) // removing men leaves it valid
	game := board.NewGame(start)
	for range 4 + random.IntN(10+3*removed) {
		if moves := game.Position().Moves(); len(moves) > 0 {
			mustPlay(game, moves[random.IntN(len(moves))])
		}
	}
	return game
}

func withoutRandomPiece(pieces uint32, random *rand.Rand) uint32 {
	rest := pieces
	for range random.IntN(bitboard.Count(pieces)) {
		rest &= rest - 1
	}
	return pieces &^ (rest & -rest)
}
