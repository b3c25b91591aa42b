package tablefile

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// In version 1, a place has four digits: the ranks of the mover's men, the
// other side's men, the mover's kings and the other side's kings. Places that
// put two pieces on one square go unused.

func kingSets(kings uint8) uint64 { return index.Choose(32, kings) }
func manSets(men uint8) uint64    { return index.Choose(28, men) }

func placesInVersion1(s index.Split) uint64 {
	return manSets(s.Men) * manSets(s.OtherMen) * kingSets(s.Kings) * kingSets(s.OtherKings)
}

// placeOf takes the pieces with the board turned so that the mover's men go up.
func placeOf(s index.Split, men, otherMen, kings, otherKings uint32) uint64 {
	place := index.Rank(men)*manSets(s.OtherMen) + index.Rank(otherMen>>4)
	return (place*kingSets(s.Kings)+index.Rank(kings))*kingSets(s.OtherKings) + index.Rank(otherKings)
}

func upright(p board.Position) (men, otherMen, kings, otherKings uint32) {
	if p.Turn() == board.White {
		p = p.Flip()
	}
	mover, other := p.Sides()
	return mover &^ p.Kings(), other &^ p.Kings(), mover & p.Kings(), other & p.Kings()
}

func placeInVersion1(s index.Split, p board.Position) uint64 {
	men, otherMen, kings, otherKings := upright(p)
	return placeOf(s, men, otherMen, kings, otherKings)
}

func lineInVersion1(s index.Split, fixed board.Position, side board.Color) index.Line {
	men, otherMen, kings, otherKings := upright(fixed)
	if side == fixed.Turn() {
		return index.EvenLine(placeOf(s, men, otherMen, 0, otherKings), kingSets(s.OtherKings), kings, fixed.Turn())
	}
	return index.EvenLine(placeOf(s, men, otherMen, kings, 0), 1, otherKings, fixed.Turn())
}
