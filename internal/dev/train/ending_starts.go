package train

import (
	"context"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/search"
)

const (
	// hurriedNodes is enough to reach a natural ending, at little cost beside the game that follows.
	hurriedNodes = 40

	// Squares as Black sees them.
	backRow  = bitboard.WhiteCrownRow
	bridge   = 0x00000005 // 1 and 3, the back men that are usually kept longest
	keystone = 0x00400000 // 23, from which a man shields the way through the other bridge
)

// endingStart returns a game with at most p.endingPieces pieces. Half come from
// play, as a match would reach them. Half are scattered, as a composer might
// set them: play alone seldom visits those.
func (p *player) endingStart(ctx context.Context, random *rand.Rand) *board.Game {
	if random.IntN(2) == 0 {
		return board.NewGame(scatteredEnding(p.endingPieces-2*random.IntN(2), random))
	}
	for {
		game := randomOpening(random)
		for game.Position().Count() > p.endingPieces && game.Position().HasMove() && !game.Status().IsDraw() {
			result := p.searcher.Search(ctx, search.Request{Game: game, Limits: search.Limits{Nodes: hurriedNodes}})
			if lead(result) > winningScore {
				break
			}
			mustPlay(game, result.Best())
		}
		if game.Position().Count() <= p.endingPieces {
			return board.NewGame(game.Position())
		}
	}
}

// scatteredEnding shares the pieces evenly, and places them at random.
func scatteredEnding(pieces int, random *rand.Rand) board.Position {
	var p board.Position
	for _, count := range []int{pieces / 2, pieces - pieces/2} {
		p = withScatteredBlack(p, count, random).Flip()
	}
	return p
}

func withScatteredBlack(p board.Position, count int, random *rand.Rand) board.Position {
	white, kings := p.Pieces(board.White), p.Kings()
	var black uint32
	if count > 2 && random.IntN(3) == 0 {
		black = bridge &^ white
	}
	for bitboard.Count(black) < count {
		free, crowned := ^(black | white), random.IntN(4) == 0
		if !crowned {
			free &^= bitboard.BlackCrownRow
			// Men linger at home, and on the keystone.
			if favoured := free & (backRow | keystone); favoured != 0 && random.IntN(3) == 0 {
				free = favoured
			}
		}
		square := free &^ withoutRandomPiece(free, random)
		if black |= square; crowned {
			kings |= square
		}
	}
	p, _ = board.NewPosition(black, white, kings, board.Black) // no man stands where it would be crowned
	return p
}
