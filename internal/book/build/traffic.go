package build

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// The book grows where it will be used. Imagined games pour in at the end of
// each opening, and divide at every position as real ones would: the book's
// owner keeps to good moves, and its opponent strays. The unsearched positions
// that most games reach, with most at stake, are searched next. All of it is
// in integers, so that every machine makes the same book.
const (
	gamesPerOpening = 1 << 32
	// halving is the loss in score that makes an opponent half as likely to play a move.
	halving = 2
	// ownTurnWorth is how much more a position is worth with the owner to move:
	// it then gives a move to play, and otherwise only leads to some.
	ownTurnWorth = 3

	// Errors decide most games when one side leads by about this much, and few
	// when the game is level, or past saving.
	tenseScore, hopelessScore = 33, 100
	levelStake                = 8
)

// traffic counts the games that reach a position, by the colour that owns the book.
type traffic [2]uint64

// candidate is a position that has not been searched.
type candidate struct {
	position board.Position
	ply      uint8
	priority uint64
	given    uint64 // the number of openings that pass through it
}

// forecast follows the imagined games through a graph.
type forecast struct {
	graph      *graph
	reached    []traffic // by place in the graph
	candidates map[board.Position]candidate
}

// mostWanted returns up to count positions to search, the openings' own first.
func (g *graph) mostWanted(openings *Openings, count int) []candidate {
	f := forecast{g, make([]traffic, len(g.entries)), map[board.Position]candidate{}}
	for position, stop := range openings.stops {
		if place, found := g.places[position]; found {
			f.reached[place] = traffic{stop.ending * gamesPerOpening, stop.ending * gamesPerOpening}
		} else {
			f.candidates[position] = candidate{position: position, ply: stop.ply, given: stop.passing}
		}
	}
	for place := range g.entries {
		f.divide(&g.entries[place], f.reached[place])
	}
	wanted := slices.SortedFunc(maps.Values(f.candidates), func(a, b candidate) int {
		if order := cmp.Or(cmp.Compare(b.given, a.given), cmp.Compare(b.priority, a.priority)); order != 0 {
			return order
		}
		return bookfile.Compare(a.position, b.position)
	})
	return wanted[:min(count, len(wanted))]
}

// divide sends the games that have reached a position on through its moves.
func (f *forecast) divide(e *bookfile.Entry, games traffic) {
	var owners, opponents uint64
	for _, m := range e.Moves {
		owners += ownerWeight(e, m)
		opponents += opponentWeight(e, m)
	}
	mover := e.Position.Turn()
	for _, m := range e.Moves {
		var share traffic
		share[mover] = games[mover] * ownerWeight(e, m) / owners
		share[mover.Other()] = part(games[mover.Other()], opponentWeight(e, m), opponents)
		if share != (traffic{}) {
			f.send(e, m, share)
		}
	}
}

func (f *forecast) send(from *bookfile.Entry, m bookfile.Move, games traffic) {
	sequel, ok := bookfile.Follow(from.Position, m.Move)
	if !ok {
		return
	}
	if place, found := f.graph.places[sequel.Position]; found {
		f.reached[place][board.Black] += games[board.Black]
		f.reached[place][board.White] += games[board.White]
		return
	}
	mover, ply := sequel.Position.Turn(), storedPly(int(from.Ply)+sequel.Plies)
	c, known := f.candidates[sequel.Position]
	if !known || ply < c.ply {
		c.position, c.ply = sequel.Position, ply
	}
	c.priority += (ownTurnWorth*games[mover] + games[mover.Other()]) * stake(m.Value)
	if c.priority > 0 || known {
		f.candidates[sequel.Position] = c
	}
}

func ownerWeight(e *bookfile.Entry, m bookfile.Move) uint64 {
	if e.Value()-m.Value <= e.GoodMargin() {
		return 1
	}
	return 0
}

// opponentWeight mixes two opponents: one who sees as much as the book does,
// and one who goes by a quick look, and so walks into traps.
func opponentWeight(e *bookfile.Entry, m bookfile.Move) uint64 {
	return likelihood(int(e.Value()-m.Value)) + likelihood(int(m.Lag))
}

// likelihood halves with each halving of loss, in straight lines between.
func likelihood(loss int) uint64 {
	return uint64(2*halving-loss%halving) << 16 >> (loss / halving)
}

// part returns whole*numerator/denominator for a fraction of at most 1, without overflow.
func part(whole, numerator, denominator uint64) uint64 {
	high, low := bits.Mul64(whole, numerator)
	quotient, _ := bits.Div64(high, low, denominator)
	return quotient
}

// stake returns how much a better move is likely to matter at a value.
func stake(value int16) uint64 {
	switch lead := max(value, -value); {
	case lead >= bookfile.Decided:
		return 0
	case lead >= hopelessScore:
		return levelStake / 4
	default:
		return levelStake + uint64(min(lead, tenseScore, hopelessScore-lead))
	}
}
