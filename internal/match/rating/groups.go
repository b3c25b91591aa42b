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

// visit searches depth first from a player, past none that is already reached.
// It adds each player to found once all that follow from it are there.
func visit(links [][]int, player int, reached []bool, found []int) []int {
	if reached[player] {
		return found
	}
	reached[player] = true
	for _, next := range links[player] {
		found = visit(links, next, reached, found)
	}
	return append(found, player)
}

// reachable returns whom the links lead to, and those players in the order of [visit].
func reachable(links [][]int, from []int) (reached []bool, found []int) {
	reached = make([]bool, len(links))
	for _, player := range from {
		found = visit(links, player, reached, found)
	}
	return reached, found
}

// groups parts the players into those at a finite distance from each other, each
// group in order. They are the strongly connected components, by Kosaraju's algorithm.
func (g scoreGraph) groups() (groups [][]int) {
	everyone := make([]int, len(g.tookFrom))
	for player := range everyone {
		everyone[player] = player
	}
	_, order := reachable(g.tookFrom, everyone)
	grouped := make([]bool, len(everyone))
	for _, player := range slices.Backward(order) {
		if group := visit(g.gaveTo, player, grouped, nil); group != nil {
			slices.Sort(group)
			groups = append(groups, group)
		}
	}
	return groups
}

// scale returns the players to rate: the anchor's group, or else the first of the largest.
func (g scoreGraph) scale(anchor *Anchor) (scale []int) {
	for _, group := range g.groups() {
		if anchor != nil && slices.Contains(group, anchor.Player) {
			return group
		}
		if len(group) > max(len(scale), 1) || len(group) == len(scale) && group[0] < scale[0] {
			scale = group
		}
	}
	return scale
}

func (g scoreGraph) placings(scale []int) []Placing {
	below, _ := reachable(g.tookFrom, scale)
	above, _ := reachable(g.gaveTo, scale)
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
