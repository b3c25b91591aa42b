package driver

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// So many positions of each split are tested. The larger tables may be on a slow disk.
const smallSample, largeSample = 64, 4

// Check tests a sample of every split of a source: against Kelso's own tables
// where they reach, and beyond them against each position's successors. Any
// difference is an error. It returns the most pieces for which the source has answers.
func Check(source *Source, own *store.Store) (pieces int, err error) {
	c := checker{source: source, random: rand.New(rand.NewPCG(1, 1))}
	c.values = NewValues(source, own, func(err error) { c.err = cmp.Or(c.err, err) })
	for pieces = 2; pieces <= source.Pieces; pieces++ {
		c.confirmed = 0
		for _, split := range index.Splits(pieces) {
			if c.checkSplit(split); c.err != nil {
				return 0, c.err
			}
		}
		if c.confirmed == 0 {
			break
		}
	}
	if pieces == 2 {
		return 0, errors.New("the driver gives no values")
	}
	return pieces - 1, nil
}

type checker struct {
	source    *Source
	values    *Values
	random    *rand.Rand
	confirmed int // answers of the present size that were borne out
	err       error
}

func (c *checker) checkSplit(split index.Split) {
	if max(split.Mover().Pieces(), split.Other().Pieces()) > c.source.Side {
		return
	}
	p := c.calmPosition(split)
	sample, expect, witness := largeSample, c.bySuccessors, "its successors"
	if c.values.store.Scope().Holds(p) {
		sample, expect, witness = smallSample, c.byOwnTables, "Kelso's own tables"
	}
	for ; sample > 0 && c.err == nil; sample, p = sample-1, c.calmPosition(split) {
		var answer Answer
		if answer, c.err = c.source.Lookup(p, false); c.err != nil || answer.bounds() == anyValue() {
			continue
		}
		given, expected := answer.bounds(), expect(p)
		if both := given.and(expected); both.low > both.high {
			c.err = cmp.Or(c.err, fmt.Errorf("the driver says that %v is %v, but %s make it %v", p, given, witness, expected))
		} else if expected != anyValue() {
			c.confirmed++
		}
	}
}

func (c *checker) calmPosition(split index.Split) board.Position {
	for {
		p := index.Random(split, c.random)
		if c.random.IntN(2) == 0 {
			p = p.Flip()
		}
		if isCalm(p) && p.HasMove() {
			return p
		}
	}
}

func (c *checker) byOwnTables(p board.Position) bounds { return exactly(c.values.own.Value(p)) }

func (c *checker) bySuccessors(p board.Position) bounds {
	best := exactly(board.Loss)
	for _, m := range p.Moves() {
		if best = best.or(c.values.bounds(p.Play(m), false).opposite()); best.low == board.Win {
			break
		}
	}
	return best
}
