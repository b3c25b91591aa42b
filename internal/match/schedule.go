package match

import (
	"iter"

	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// fixture is a game to be played. Its number alone decides the rest, whatever
// the length of the match, the concurrency or the shard: that is what lets a
// match be resumed, extended and merged.
type fixture struct {
	// number counts from 1. An odd game and the next are a pair, and in the odd
	// one the engine that was listed first has Black.
	number  int
	engines [2]int // by colour
	opening ballots.Opening
}

func (c *Config) pairings() [][2]int {
	pairings := record.RoundRobin(len(c.Engines))
	if c.Gauntlet {
		return pairings[:len(c.Engines)-1]
	}
	return pairings
}

// fixtures yields this shard's games. Every pairing plays an opening before
// any goes on to the next, so a tournament stopped early is still even.
func (c *Config) fixtures() iter.Seq[fixture] {
	pairings := c.pairings()
	return func(yield func(fixture) bool) {
		for pair := 0; c.Games == 0 || 2*(pair/len(pairings)) < c.Games; pair++ {
			if !c.Shard.Owns(pair) {
				continue
			}
			round, engines := pair/len(pairings), pairings[pair%len(pairings)]
			opening := c.Openings[round%len(c.Openings)]
			for leg := 0; leg < 2 && (c.Games == 0 || 2*round+leg < c.Games); leg++ {
				if !yield(fixture{2*pair + leg + 1, [2]int{engines[leg], engines[1-leg]}, opening}) {
					return
				}
			}
		}
	}
}
