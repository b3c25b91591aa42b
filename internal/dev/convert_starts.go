package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// patience is how many positions of a split are tried before it is taken to have no quiet win.
const patience = 200_000

func parseWins(prober *endgame.Prober, fens []string) ([]board.Position, error) {
	var wins []board.Position
	for _, fen := range fens {
		p, err := board.ParseFEN(fen)
		if err != nil {
			return nil, err
		}
		if value := prober.Probe(p); value != board.Win {
			return nil, fmt.Errorf("the value of %v is %v, not a win", p, value)
		}
		wins = append(wins, p)
	}
	return wins, nil
}

// randomWins draws won positions with no capture pending, in turn from each
// split in which the sides differ by at most one piece.
func randomWins(prober *endgame.Prober, fewest, most, count int, seed uint64) []board.Position {
	var queue []index.Split
	for pieces := fewest; pieces <= most; pieces++ {
		for _, split := range index.Splits(pieces) {
			if lead := 2*int(split.Kings+split.Men) - pieces; max(lead, -lead) <= 1 {
				queue = append(queue, split)
			}
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var wins []board.Position
	for ; len(wins) < count && len(queue) > 0; queue = queue[1:] {
		if p, ok := randomWin(prober, queue[0], random); ok {
			wins, queue = append(wins, p), append(queue, queue[0])
		}
	}
	return wins
}

func randomWin(prober *endgame.Prober, split index.Split, random *rand.Rand) (board.Position, bool) {
	for range patience {
		p := index.Random(split, random)
		if random.IntN(2) == 0 {
			p = p.Flip()
		}
		if !p.HasCapture() && prober.Probe(p) == board.Win {
			return p, true
		}
	}
	return board.Position{}, false
}
