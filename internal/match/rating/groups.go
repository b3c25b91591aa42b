package rating

import "slices"

// scoreGraph says who has taken at least a draw from whom. Two players are a
// finite distance apart only if a chain of such results leads from each to the
// other: otherwise the results grow likelier the farther apart they are put.
type scoreGraph struct{ tookFrom, gaveTo [][]int }

func newScoreGraph(players int, meetings []Meeting) scoreGraph {
	g := scoreGraph{make([][]int, players), make([][]int, players)}
	link := func(taker, giver int) {
		g.tookFrom[taker], g.gaveTo[giver] = append(g.tookFrom[taker], giver), append(g.gaveTo[giver], taker)
	}
	for _, m := range meetings {
		games, points := m.totals()
		if points > 0 {
			link(m.Players[0], m.Players[1])
		}
		if points < games {
			link(m.Players[1], m.Players[0])
		}
	}
	return g
}

func reachable(links [][]int, from ...int) []bool {
	reached := make([]bool, len(links))
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if player := queue[0]; !reached[player] {
			reached[player], queue = true, append(queue, links[player]...)
		}
	}
	return reached
}

// groupOf returns the players at a finite distance from one, itself included.
func (g scoreGraph) groupOf(player int) (group []int) {
	if len(g.tookFrom[player]) == 0 || len(g.gaveTo[player]) == 0 {
		return []int{player}
	}
	below, above := reachable(g.tookFrom, player), reachable(g.gaveTo, player)
	for other := range below {
		if below[other] && above[other] {
			group = append(group, other)
		}
	}
	return group
}

func (g scoreGraph) largestGroup() (largest []int) {
	grouped := make([]bool, len(g.tookFrom))
	for player := range grouped {
		if grouped[player] {
			continue
		}
		group := g.groupOf(player)
		for _, member := range group {
			grouped[member] = true
		}
		if len(group) > len(largest) {
			largest = group
		}
	}
	return largest
}

func (g scoreGraph) placings(scale []int) []Placing {
	below, above := reachable(g.tookFrom, scale...), reachable(g.gaveTo, scale...)
	placings := make([]Placing, len(below))
	for player := range placings {
		took, gave := len(g.tookFrom[player]) > 0, len(g.gaveTo[player]) > 0
		switch placing := &placings[player]; {
		case below[player] && above[player] && len(scale) > MaxRated:
			*placing = TooMany
		case below[player] && above[player]:
			*placing = Rated
		case took && !gave:
			*placing = WonAll
		case gave && !took:
			*placing = LostAll
		case above[player]:
			*placing = Above
		case below[player]:
			*placing = Below
		default:
			*placing = Apart
		}
	}
	return placings
}
