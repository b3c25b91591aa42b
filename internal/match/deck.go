package match

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Shuffle puts openings in the order that a seed always gives.
func Shuffle(deck []ballots.Opening, seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
}

// ReadDeck returns the openings of a built-in deck, or of a file of FEN lines or
// PDN games. It refuses the whole file for one fault: mending it later would
// change the shuffle, and the match could not be resumed.
func ReadDeck(ctx context.Context, source string, files pdn.Files, warn func(error)) ([]ballots.Opening, error) {
	deck := ballots.Deck(source)
	if deck != nil {
		return deck, nil
	}
	repeats := repeatFinder{first: map[board.Position]pdn.Place{}}
	for record, refusal := range files.Read(ctx, source, nil) {
		if refusal != nil && errors.Is(refusal, fs.ErrNotExist) {
			return nil, fmt.Errorf("openings: %q is not %s or a file that exists", source, ballots.DeckNames)
		} else if refusal != nil {
			return nil, fmt.Errorf("openings: %w", refusal)
		}
		game := record.Replay()
		if status := game.Status(); status != board.InPlay {
			return nil, fmt.Errorf("openings: %v: the game is already over (%v)", record.Place, status)
		}
		for _, doubt := range record.Warnings {
			warn(doubt)
		}
		repeats.add(game.Position(), record.Place)
		deck = append(deck, ballots.Opening{Number: len(deck) + 1, Start: record.Start, Moves: game.Moves()})
	}
	if len(deck) == 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("openings: %s holds no position or game", source)
	}
	if repeats.count > 0 {
		warn(fmt.Errorf("%s has %s (%s); without a time limit the same games are played again, and the margin is too small",
			source, english.Plural(repeats.count, "repeated opening", ""), repeats.example))
	}
	return deck, ctx.Err()
}

// repeatFinder counts the openings that reach the position of an earlier one.
// They are played all the same, since dropping them would change the shuffle.
type repeatFinder struct {
	first   map[board.Position]pdn.Place
	count   int
	example string
}

func (r *repeatFinder) add(position board.Position, place pdn.Place) {
	first, repeated := r.first[position]
	if !repeated {
		r.first[position] = place
		return
	}
	if r.count++; r.count == 1 {
		r.example = fmt.Sprintf("line %d reaches the same position as line %d", place.Line, first.Line)
	}
}
