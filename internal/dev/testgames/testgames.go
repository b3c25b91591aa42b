// Package testgames gives tests positions and games to work on.
package testgames

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
)

// Position parses a FEN, or fails the test.
func Position(t testing.TB, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Game plays space-separated moves from a FEN, or fails the test.
func Game(t testing.TB, fen, moves string) *board.Game {
	t.Helper()
	game := board.NewGame(Position(t, fen))
	for move := range strings.FieldsSeq(moves) {
		if err := game.PlayText(move); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// RandomPositions returns the positions of seeded random games, in the order played.
func RandomPositions(seed uint64, count int) []board.Position {
	random := rand.New(rand.NewPCG(seed, 0))
	positions := make([]board.Position, 0, count)
	for len(positions) < count {
		p := board.Start()
		for ply := 0; ply < 120 && p.HasMove() && len(positions) < count; ply++ {
			positions = append(positions, p)
			moves := p.Moves()
			p = p.Play(moves[random.IntN(len(moves))])
		}
	}
	return positions
}
