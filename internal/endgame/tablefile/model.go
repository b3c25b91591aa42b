package tablefile

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// The quiet positions of a block are coded row by row. Neighbours differ in the
// square of one piece, which is mostly a bystander, so they foretell a value
// well. A context is what the neighbours were, and the model holds the odds of
// the values in each context.

// Symbols count how many of the two planes have the place.
const (
	symbolWin = iota
	symbolDraw
	symbolLoss
	symbolNone // there was no such neighbour
)

const (
	historyMask = 1<<6 - 1 // three symbols
	contexts    = 1 << 13
)

// surroundings is what has been seen of a block.
type surroundings struct {
	// above has the last three symbols of each column, the latest lowest. Those
	// of calm and of threatened positions, which are another kind, are kept apart.
	above [2 * plane.Side]uint8
	// left has the row's last symbol, the one that was above that, and the row's last but one.
	left uint
}

func newSurroundings() (s surroundings) {
	for i := range s.above {
		s.above[i] = historyMask
	}
	return s
}

// context returns the context of a row's first place in quiet, and its slot in above.
func (s *surroundings) context(quiet, threatened uint64) (context, slot uint) {
	column := uint(bits.TrailingZeros64(quiet)) & (plane.Side - 1)
	threat := uint(threatened>>column) & 1
	slot = column<<1 | threat
	return (uint(s.above[slot])<<7 | threat<<6 | s.left) % contexts, slot
}

func (s *surroundings) note(slot, symbol uint) {
	above := (uint(s.above[slot&127])<<2 | symbol) & historyMask
	s.above[slot&127], s.left = uint8(above), (s.left<<4|above&15)&historyMask
}

// event is a context, and in the lowest two bits the symbol that came in it.
type event uint16

// listEvents returns the events of a block.
func listEvents(room *[BlockPlaces]event, masks *index.Masks, block *Outcomes) []event {
	s, count := newSurroundings(), 0
	for row, quiet := range &masks.Quiet {
		threatened, lost, notWon := masks.Threatened[row], block.Lost[row], block.NotWon[row]
		for s.left = historyMask; quiet != 0; quiet &= quiet - 1 {
			context, slot := s.context(quiet, threatened)
			symbol := uint(lost>>(slot>>1&63)&1 + notWon>>(slot>>1&63)&1)
			room[count&(BlockPlaces-1)] = event(context<<2 | symbol)
			count++
			s.note(slot, symbol)
		}
	}
	return room[:count]
}

// odds says how likely the three symbols are in one context.
type odds struct {
	// grade gives the chance that the likeliest symbol does not come.
	grade uint8
	// rest has that symbol in two bits. The six above say how much of the chance is the next symbol's.
	rest uint8
}

const (
	chanceBits = 16 // a chance is out of 2^16
	shareBits  = 7
	topGrade   = 123 // a chance of 11 in 16
)

func (o odds) likeliest() uint { return uint(o.rest & 3) }
func (o odds) share() uint64   { return uint64(o.rest>>1 | 1) }

// gradeOf returns the grade whose chance is nearest to a fraction. Each eight grades double the chance.
func gradeOf(count, total uint64) uint8 {
	chance := max(17*count<<chanceBits/(16*total), 1)
	doublings := bits.Len64(chance) - 1
	return uint8(min(uint64(doublings<<3)|chance<<3>>doublings&7, topGrade))
}

// model has the odds of each context.
type model struct {
	chances [256]uint16 // by grade; the same in all, and here to be at hand
	odds    [contexts]odds
}

// usualModel holds in the contexts that are too rare to be worth stating: the
// symbol above, or else to the left, comes again seven times in eight.
var usualModel = func() (m model) {
	for grade := range m.chances {
		capped := min(grade, topGrade)
		m.chances[grade] = uint16((8 | capped&7) << (capped >> 3) >> 3)
	}
	for context := range m.odds {
		likeliest := uint8(symbolDraw)
		for _, symbol := range [...]int{context & 3, context >> 7 & 3} {
			if symbol != symbolNone {
				likeliest = uint8(symbol)
			}
		}
		m.odds[context] = odds{gradeOf(1, 8), 32<<2 | likeliest}
	}
	return m
}()

// histogram counts the symbols in each context.
type histogram [contexts << 2]uint32

func (c *histogram) add(events []event) {
	for _, e := range events {
		c[e%(contexts<<2)]++
	}
}

// model returns the model for a tile of which one block in so many was counted.
func (c *histogram) model(every int) *model {
	worthStating := uint64(max(64/every, 8))
	m := usualModel
	for context := range m.odds {
		counts := c[context<<2:][:3]
		total := uint64(counts[0] + counts[1] + counts[2])
		if total < worthStating {
			continue
		}
		best := slices.Index(counts, slices.Max(counts))
		// A third of a sighting more allows for those that the sample missed.
		next, last := 3*uint64(counts[(best+1)%3])+1, 3*uint64(counts[(best+2)%3])+1
		m.odds[context] = odds{gradeOf(next+last, 3*total+3), uint8(64*next/(next+last))<<2 | uint8(best)}
	}
	return &m
}

const maxModelBytes = 5 * contexts

// appendTo states the odds that are not the usual ones, each after the gap in contexts from the last.
func (m *model) appendTo(data []byte) []byte {
	last := -1
	for context, o := range &m.odds {
		if o != usualModel.odds[context] {
			data = append(binary.AppendUvarint(data, uint64(context-last)), o.grade, o.rest)
			last = context
		}
	}
	return data
}

// readModel reads to the cursor's end.
func readModel(c *cursor) *model {
	m := usualModel
	for context := -1; len(c.rest) > 0; c.rest = c.rest[2:] {
		context += int(c.next(contexts))
		if context < 0 || context >= contexts || len(c.rest) < 2 {
			c.faulty = true
			break
		}
		m.odds[context] = odds{c.rest[0], c.rest[1]}
	}
	return &m
}
