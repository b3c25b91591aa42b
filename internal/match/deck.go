package match

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Deck returns the openings that source names, shuffled by seed: "3move",
// "11man", "start", or a file of FEN lines or PDN games.
func Deck(ctx context.Context, source string, stdin io.Reader, seed uint64) (deck []ballots.Opening, err error) {
	switch source {
	case "3move":
		deck = ballots.ThreeMove()
	case "11man":
		deck = ballots.ElevenMan()
	case "start":
		deck = []ballots.Opening{{Number: 1, Start: board.Start()}}
	default:
		if deck, err = readDeck(ctx, source, stdin); err != nil {
			return nil, err
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck, nil
}

// readDeck refuses the whole file for one fault: mending it later would change
// the shuffle, and the match could not be resumed.
func readDeck(ctx context.Context, name string, stdin io.Reader) ([]ballots.Opening, error) {
	var deck []ballots.Opening
	for record, refusal := range pdn.ReadFile(ctx, name, stdin, nil) {
		if refusal != nil && errors.Is(refusal, fs.ErrNotExist) {
			return nil, fmt.Errorf("openings: %q is not 3move, 11man, start or a file that exists", name)
		} else if refusal != nil {
			return nil, fmt.Errorf("openings: %w", refusal)
		}
		game := record.Replay()
		if status := game.Status(); status != board.InPlay {
			return nil, fmt.Errorf("openings: %v: the game is already over (%v)", record.Place, status)
		}
		deck = append(deck, ballots.Opening{Number: len(deck) + 1, Start: record.Start, Moves: game.Moves()})
	}
	if len(deck) == 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("openings: %s holds no position or game", name)
	}
	return deck, ctx.Err()
}
