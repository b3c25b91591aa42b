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

// candidate is a position that might be searched.
type candidate struct {
	position board.Position
	ply      uint8
	priority uint64
	given    uint64 // the number of openings that pass through it
}

// candidates gathers the claims of positions to be searched.
type candidates map[board.Position]candidate

// add credits the position that a move from an entry leads to.
func (all candidates) add(from *bookfile.Entry, successor bookfile.Successor, priority uint64) {
	ply := storedPly(int(from.Ply) + successor.Plies)
	c, known := all[successor.Position]
	if !known || ply < c.ply {
		c.position, c.ply = successor.Position, ply
	}
	if c.priority += priority; c.priority > 0 || known {
		all[successor.Position] = c
	}
}

// first returns up to count of them, the openings' own before the others.
func (all candidates) first(count int) []candidate {
	ranked := slices.SortedFunc(maps.Values(all), func(a, b candidate) int {
		if order := cmp.Or(cmp.Compare(b.given, a.given), cmp.Compare(b.priority, a.priority)); order != 0 {
			return order
		}
		return bookfile.Compare(a.position, b.position)
	})
	return ranked[:min(count, len(ranked))]
}

// forecast is where the imagined games go in a graph.
type forecast struct {
	graph      *graph
	allowed    func(from, to board.Position) bool
	reached    []traffic // by place in the graph
	unsearched candidates
}

func anywhere(_, _ board.Position) bool { return true }

// forecast follows the games along the moves that are allowed. They enter an opening from the zero Position.
func (g *graph) forecast(openings *Openings, allowed func(from, to board.Position) bool) *forecast {
	f := &forecast{g, allowed, make([]traffic, len(g.entries)), candidates{}}
	for position, lines := range openings.positions {
		if !allowed(board.Position{}, position) {
			continue
		}
		if place, found := g.places[position]; found {
			f.reached[place] = traffic{lines.ending * gamesPerOpening, lines.ending * gamesPerOpening}
		} else {
			f.unsearched[position] = lines.candidate(position)
		}
	}
	for place := range g.entries {
		f.divide(&g.entries[place], f.reached[place])
	}
	return f
}

// mostWanted returns up to count positions for the book to grow by.
func (f *forecast) mostWanted(count int) []candidate { return f.unsearched.first(count) }

// mostExposed returns up to count positions to which the owner's own moves lead
// most games, with most at stake. That is where a refutation would be found.
func (f *forecast) mostExposed(count int) []candidate {
	exposed := candidates{}
	for place := range f.graph.entries {
		e := &f.graph.entries[place]
		owners, _ := totalWeights(e)
		for _, m := range e.Moves {
			if successor, ok := bookfile.Follow(e.Position, m.Move); ok {
				exposed.add(e, successor, f.reached[place][e.Position.Turn()]*ownerWeight(e, m)/owners*stake(m.Value))
			}
		}
	}
	return exposed.first(count)
}

func totalWeights(e *bookfile.Entry) (owners, opponents uint64) {
	for _, m := range e.Moves {
		owners += ownerWeight(e, m)
		opponents += opponentWeight(e, m)
	}
	return owners, opponents
}

// divide sends the games that have reached a position on through its moves.
func (f *forecast) divide(e *bookfile.Entry, games traffic) {
	owners, opponents := totalWeights(e)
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
	successor, ok := bookfile.Follow(from.Position, m.Move)
	if !ok || !f.allowed(from.Position, successor.Position) {
		return
	}
	if place, found := f.graph.places[successor.Position]; found {
		f.reached[place][board.Black] += games[board.Black]
		f.reached[place][board.White] += games[board.White]
		return
	}
	mover := successor.Position.Turn()
	f.unsearched.add(from, successor, (ownTurnWorth*games[mover]+games[mover.Other()])*stake(m.Value))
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
