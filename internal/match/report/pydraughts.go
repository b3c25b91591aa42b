package report

import (
	"fmt"
	"iter"
	"slices"

	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// withPydraughtsPlayers tells apart the players of a pydraughts round robin. It
// names each by its command alone, so one engine with two settings seems to play
// itself; but the schedule is fixed, and says who had each seat.
func withPydraughtsPlayers(records iter.Seq2[*pdn.Game, *pdn.Error]) iter.Seq2[*pdn.Game, *pdn.Error] {
	return func(yield func(*pdn.Game, *pdn.Error) bool) {
		var tournament []*pdn.Game
		for game, refusal := range records {
			if refusal == nil && game.Tag("Site") == "pydraughts" {
				tournament = append(tournament, game)
			} else if !yield(game, refusal) {
				return
			}
		}
		if slices.ContainsFunc(tournament, func(game *pdn.Game) bool { return game.Tag("Black") == game.Tag("White") }) {
			numberPlayers(tournament)
		}
		for _, game := range tournament {
			if !yield(game, nil) {
				return
			}
		}
	}
}

// numberPlayers adds to each name its place in the list of players, if the games
// show how many those are. The first of a pairing has White in odd rounds.
func numberPlayers(tournament []*pdn.Game) {
	rounds, perRound := 0, 0
	for _, game := range tournament {
		round, number := roundOf(game)
		if round < 1 || number < 1 || number > len(tournament) {
			return
		}
		rounds, perRound = max(rounds, round), max(perRound, number)
	}
	var pairings [][2]int
	for players := 2; len(pairings) < perRound; players++ {
		pairings = record.RoundRobin(players)
	}
	// A first round may be unfinished, and then be that of any larger tournament.
	if len(pairings) != perRound || rounds == 1 && perRound > 1 {
		return
	}
	for _, game := range tournament {
		round, number := roundOf(game)
		for seat, tag := range []string{"White", "Black"} {
			game.SetTag(tag, fmt.Sprintf("%s #%d", game.Tag(tag), pairings[number-1][(seat+round-1)%2]+1))
		}
	}
}

func roundOf(game *pdn.Game) (round, number int) {
	_, _ = fmt.Sscanf(game.Tag("Round"), "%d.%d", &round, &number) // what is not read stays 0
	return round, number
}
