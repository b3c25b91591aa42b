package train

import (
	"context"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Level positions and lost ones teach little. Games are decided in between.
const (
	doubtfulScore, undecidedScore = 9, 60

	// One opening in lopsidedOdds is played however lost it is.
	lopsidedOdds = 16
	// One game in openingOdds has an opening of its own; the rest try to branch.
	openingOdds    = 3
	branchAttempts = 8
)

// start returns the beginning of a game: a branch from the last one, or else a
// random opening. Branches that it scores and turns down are appended to samples.
func (p *player) start(ctx context.Context, samples []sample, random *rand.Rand) (*board.Game, []sample) {
	if len(p.undecided) > 0 && random.IntN(openingOdds) != 0 {
		for range branchAttempts {
			game := board.NewGame(p.undecided[random.IntN(len(p.undecided))])
			playAtRandom(game, 1+random.IntN(4), random)
			result := p.think(ctx, game)
			if lead(result) >= doubtfulScore && lead(result) <= undecidedScore {
				return game, samples
			}
			if position := game.Position(); position.HasMove() && !position.HasCapture() {
				samples = append(samples, newSample(position, int(result.Score())))
			}
		}
	}
	for {
		game := p.opening(ctx, random)
		if lead(p.think(ctx, game)) <= undecidedScore || random.IntN(lopsidedOdds) == 0 {
			return game, samples
		}
	}
}

func (p *player) opening(ctx context.Context, random *rand.Rand) *board.Game {
	if p.endingPieces > 0 {
		return p.endingStart(ctx, random)
	}
	return randomOpening(random)
}

func playAtRandom(game *board.Game, plies int, random *rand.Rand) {
	for range plies {
		if moves := game.Position().Moves(); len(moves) > 0 {
			mustPlay(game, moves[random.IntN(len(moves))])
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
	playAtRandom(game, 4+random.IntN(10+3*removed), random)
	return game
}

func withoutRandomPiece(pieces uint32, random *rand.Rand) uint32 {
	rest := pieces
	for range random.IntN(bitboard.Count(pieces)) {
		rest &= rest - 1
	}
	return pieces &^ (rest & -rest)
}
