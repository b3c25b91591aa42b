package book

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

// Ballot is one of the three-move openings that tournaments draw by lot.
type Ballot struct {
	// Number is its place in the American Checker Federation's deck, from 1 to 174.
	Number int
	// Name is its traditional name, or that of its first moves.
	Name string
	// Moves are played from the usual start.
	Moves []board.Move
	// MailPlay marks the 12 ballots that are accepted only by correspondence, and
	// Barred the 18 that are held to lose. The other 144 are played across the board.
	MailPlay, Barred bool
}

// Ballots returns all 174 three-move openings, in order.
func Ballots() []Ballot {
	var deck []Ballot
	for _, b := range ballots.Ballots() {
		deck = append(deck, Ballot{b.Number, b.Name, b.Moves, b.Standing == ballots.MailPlay, b.Standing == ballots.Barred})
	}
	return deck
}

// Game returns a new game in which the ballot has been played.
func (b Ballot) Game() *board.Game {
	return ballots.Opening{Start: board.Start(), Moves: b.Moves}.Game()
}
