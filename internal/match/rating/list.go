package rating

import (
	"math"
	"slices"
)

// MaxRated is the most players that a list rates, as the work grows with the cube of their number.
const MaxRated = 500

// Meeting holds the results of two players against each other, as the first's.
type Meeting struct {
	Players [2]int
	Pairs   Pairs
	// Singles counts, by half-points, games that are not part of a pair.
	Singles [3]int
}

// Placing says how a player stands to those on the scale.
type Placing int

// Only a Rated player has a finite rating.
const (
	Rated Placing = iota
	WonAll
	LostAll
	Above // no chain of results leads up to it from the scale, but one leads down
	Below
	Apart // no chain leads either way
	TooMany
)

// Rating is a player's Elo. Both figures are NaN unless it is Rated, and the
// margin also where the results show no spread from which to take one.
type Rating struct {
	Interval
	Placing Placing
}

// Anchor fixes one player's rating.
type Anchor struct {
	Player int
	Elo    float64
}

// List rates players, numbered from 0, on one scale: that under which their
// results are likeliest, with a draw as half a win. Ratings and margins are
// relative to the anchor, or if that is nil to the average.
func List(players int, meetings []Meeting, anchor *Anchor) []Rating {
	graph := newScoreGraph(players, meetings)
	scale := graph.scale(anchor)
	list := make([]Rating, players)
	for player, placing := range graph.placings(scale) {
		list[player] = Rating{Interval{math.NaN(), math.NaN()}, placing}
	}
	if len(scale) == 0 || len(scale) > MaxRated {
		return list
	}
	// The origin is a weighted average of the players on the scale.
	origin, base := slices.Repeat([]float64{1 / float64(len(scale))}, len(scale)), 0.0
	if anchor != nil {
		clear(origin)
		origin[slices.Index(scale, anchor.Player)], base = 1, anchor.Elo
	}
	fitted := fitScale(len(scale), meetingsWithin(scale, meetings))
	for i, interval := range fitted.relativeTo(origin) {
		list[scale[i]].Interval = Interval{base + interval.Value, interval.Margin}
	}
	return list
}

// meetingsWithin numbers the players by their place in group.
func meetingsWithin(group []int, meetings []Meeting) (within []Meeting) {
	for _, m := range meetings {
		m.Players = [2]int{slices.Index(group, m.Players[0]), slices.Index(group, m.Players[1])}
		if games, _ := m.totals(); games > 0 && min(m.Players[0], m.Players[1]) >= 0 {
			within = append(within, m)
		}
	}
	return within
}

// trials calls visit for each kind of independent result: how often it came
// about, its games, and the first player's points in them.
func (m Meeting) trials(visit func(count, games, points float64)) {
	for halfPoints, count := range m.Pairs {
		visit(float64(count), 2, float64(halfPoints)/2)
	}
	for halfPoints, count := range m.Singles {
		visit(float64(count), 1, float64(halfPoints)/2)
	}
}

func (m Meeting) totals() (allGames, allPoints float64) {
	m.trials(func(count, games, points float64) {
		allGames += count * games
		allPoints += count * points
	})
	return allGames, allPoints
}
