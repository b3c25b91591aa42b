package summary

import (
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

// The phases go by the pieces on the board, which is the same by any order of moves.
const (
	opening = iota
	middleGame
	ending
	phases

	fewestInOpening, mostInEnding = 20, 10
)

// Phase is how the player did in one part of the game.
type Phase struct {
	Name   string `json:"phase"`
	Pieces string `json:"pieces"`
	Marks
}

// Marks counts moves by the marks that they earned.
type Marks struct {
	Moves       int `json:"moves"` // those that were not forced
	OnlyMoves   int `json:"only_moves"`
	Dubious     int `json:"dubious"`
	Mistakes    int `json:"mistakes"`
	Blunders    int `json:"blunders"`
	LosingMoves int `json:"losing_moves"` // among the mistakes and blunders
}

func newPhases() []Phase {
	return []Phase{
		opening:    {Name: "opening", Pieces: fmt.Sprint(fewestInOpening, " or more")},
		middleGame: {Name: "middle game", Pieces: fmt.Sprint(mostInEnding+1, " to ", fewestInOpening-1)},
		ending:     {Name: "ending", Pieces: fmt.Sprint(mostInEnding, " or fewer")},
	}
}

func phaseOf(p board.Position) int {
	switch {
	case p.Count() >= fewestInOpening:
		return opening
	case p.Count() > mostInEnding:
		return middleGame
	}
	return ending
}

func (c *Marks) count(m review.Move) {
	if len(m.Position.Moves()) > 1 {
		c.Moves++
	}
	if m.Losing {
		c.LosingMoves++
	}
	switch m.Mark {
	case review.Good:
		c.OnlyMoves++
	case review.Dubious:
		c.Dubious++
	case review.Mistake:
		c.Mistakes++
	case review.Blunder:
		c.Blunders++
	}
}

func (c *Marks) add(more Marks) {
	c.Moves += more.Moves
	c.OnlyMoves += more.OnlyMoves
	c.Dubious += more.Dubious
	c.Mistakes += more.Mistakes
	c.Blunders += more.Blunders
	c.LosingMoves += more.LosingMoves
}
