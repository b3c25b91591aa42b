package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// Tally adds up results, in any order.
type Tally struct {
	games    int
	engines  map[string]*standing
	pairings map[[2]string]*score // the first engine's
	endings  map[record.Ending]int
	seen     map[record.GameKey]bool
	unpaired map[record.GameKey]record.Result
	openings map[board.Position]*openingScore
}

// score is one engine's results against one opponent or many.
type score struct {
	wins, losses, draws int
	pairs               rating.Pairs
}

func (s *score) games() int { return s.wins + s.losses + s.draws }

func (s *score) share() float64 { return (float64(s.wins) + float64(s.draws)/2) / float64(s.games()) }

func (s *score) addGame(halfPoints int) {
	*[]*int{&s.losses, &s.draws, &s.wins}[halfPoints]++
}

// standing is one engine's part in the whole.
type standing struct {
	name string
	score
	effort   record.Effort
	forfeits map[record.Ending]int
}

// NewTally returns a tally of no games.
func NewTally() *Tally {
	return &Tally{
		engines: map[string]*standing{}, pairings: map[[2]string]*score{}, endings: map[record.Ending]int{},
		seen: map[record.GameKey]bool{}, unpaired: map[record.GameKey]record.Result{}, openings: map[board.Position]*openingScore{},
	}
}

// Games returns the number of games counted.
func (t *Tally) Games() int { return t.games }

// Has reports whether a game has been counted.
func (t *Tally) Has(key record.GameKey) bool { return t.seen[key] }

// Add counts a game, unless it has been counted before.
func (t *Tally) Add(result record.Result) {
	key := result.Identity.GameKey(result.Number)
	if t.seen[key] {
		return
	}
	t.seen[key] = true
	t.games++
	t.endings[result.Ending]++
	t.addToOpening(result)
	partner, paired := t.takePartner(key, result)
	credit := func(s *score, side board.Color) {
		s.addGame(result.HalfPoints(side))
		if paired {
			s.pairs[result.HalfPoints(side)+partner.HalfPoints(side.Other())]++
		}
	}
	for side, name := range result.Names {
		engine := t.standing(name)
		engine.effort.Add(result.Effort[side])
		credit(&engine.score, board.Color(side))
	}
	if result.Ending.IsForfeit() && result.Outcome != board.Draw {
		t.standing(result.Loser()).forfeits[result.Ending]++
	}
	credit(t.pairing(result))
}

// takePartner returns the other game of a pair if it has come, and otherwise
// keeps this one waiting.
func (t *Tally) takePartner(key record.GameKey, result record.Result) (record.Result, bool) {
	other := record.GameKey{Match: key.Match, Number: ((key.Number - 1) ^ 1) + 1}
	partner, found := t.unpaired[other]
	if !found || partner.Names != [2]string{result.Names[1], result.Names[0]} {
		t.unpaired[key] = result
		return record.Result{}, false
	}
	delete(t.unpaired, other)
	return partner, true
}

func (t *Tally) standing(name string) *standing {
	if t.engines[name] == nil {
		t.engines[name] = &standing{name: name, forfeits: map[record.Ending]int{}}
	}
	return t.engines[name]
}

// pairing returns the score of a game's first engine, and that engine's colour.
func (t *Tally) pairing(result record.Result) (*score, board.Color) {
	first := board.Color((result.Number - 1) % 2)
	names := [2]string{result.Names[first], result.Names[first.Other()]}
	if reversed := t.pairings[[2]string{names[1], names[0]}]; reversed != nil {
		return reversed, first.Other()
	}
	if t.pairings[names] == nil {
		t.pairings[names] = &score{}
	}
	return t.pairings[names], first
}

// duel returns the only pairing of a match between two engines, or else nil.
func (t *Tally) duel() ([2]string, *score) {
	if len(t.pairings) == 1 {
		for names, score := range t.pairings {
			return names, score
		}
	}
	return [2]string{}, nil
}

// isDuel reports whether all the games were between the same two engines.
func (t *Tally) isDuel() bool { return len(t.pairings) == 1 }

// standings lists the engines: a duel's in their own order, others by their share of the points.
func (t *Tally) standings() []*standing {
	if names, score := t.duel(); score != nil {
		return []*standing{t.engines[names[0]], t.engines[names[1]]}
	}
	return slices.SortedFunc(maps.Values(t.engines), func(a, b *standing) int {
		return cmp.Or(cmp.Compare(b.share(), a.share()), cmp.Compare(a.name, b.name))
	})
}

func (t *Tally) pairingNames() [][2]string {
	return slices.SortedFunc(maps.Keys(t.pairings), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
}

// IsDecided reports whether the test of a duel has its verdict.
func (t *Tally) IsDecided(sprt *rating.SPRT) bool {
	_, score := t.duel()
	return score != nil && sprt.Verdict(score.pairs) != rating.Undecided
}
