package engine

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// player chooses a move in a game that is still in play.
type player func(*board.Game) board.Move

func engineAt(t *testing.T, level, seed int) *Engine {
	t.Helper()
	e := newSmallEngine(t)
	setOption(t, e, "Level", strconv.Itoa(level))
	setOption(t, e, "Seed", strconv.Itoa(seed))
	return e
}

// untimed is a timed request, so the book may answer, whose time never runs out.
func untimed(game *board.Game) Request {
	return Request{Game: game, Limits: Limits{MoveTime: time.Hour, Nodes: 100_000}}
}

func ask(t *testing.T, e *Engine, request Request) Result {
	t.Helper()
	result, err := e.Search(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func playerOf(t *testing.T, e *Engine) player {
	return func(game *board.Game) board.Move { return ask(t, e, untimed(game)).Best() }
}

func randomPlayer(seed int) player {
	dice := rand.New(rand.NewPCG(uint64(seed), 0))
	return func(game *board.Game) board.Move {
		moves := game.Position().Moves()
		return moves[dice.IntN(len(moves))]
	}
}

// novice knows only to count pieces: it looks at its move and the reply, plays
// out the captures, and otherwise moves at random.
func novice(seed int) player {
	dice := rand.New(rand.NewPCG(uint64(seed), 0))
	return func(game *board.Game) board.Move {
		p := game.Position()
		var choice board.Move
		best := -1 << 30
		for _, m := range p.Moves() {
			next, worst := p.Play(m), p.Count()
			for _, reply := range next.Moves() {
				worst = min(worst, -leadAfter(next, reply))
			}
			if merit := worst<<16 + dice.IntN(1<<16); merit > best {
				choice, best = m, merit
			}
		}
		return choice
	}
}

// playOut finishes a game, and returns its value for first, who has the move.
func playOut(t *testing.T, game *board.Game, first, second player) board.Value {
	t.Helper()
	side := game.Position().Turn()
	for game.Status() == board.InPlay {
		if err := game.Play(first(game)); err != nil {
			t.Fatal(err)
		}
		first, second = second, first
	}
	switch {
	case game.Status().IsDraw():
		return board.Draw
	case game.Position().Turn() == side:
		return board.Loss
	}
	return board.Win
}

// percent plays games from the start with alternate colours, and returns the first's score.
func percent(t *testing.T, games int, first, second func(seed int) player) int {
	t.Helper()
	results := map[board.Value]int{}
	for seed := 1; seed <= games; seed++ {
		if game := board.NewGame(board.Start()); seed%2 == 0 {
			results[playOut(t, game, first(seed), second(games+seed))]++
		} else {
			results[playOut(t, game, second(games+seed), first(seed)).Opposite()]++
		}
	}
	t.Logf("+%d -%d =%d", results[board.Win], results[board.Loss], results[board.Draw])
	return (100*results[board.Win] + 50*results[board.Draw]) / games
}

// levelPlayer returns one engine, set up afresh for each seed.
func levelPlayer(t *testing.T, level int) func(seed int) player {
	e := engineAt(t, level, 1)
	return func(seed int) player {
		setOption(t, e, "Seed", strconv.Itoa(seed))
		return playerOf(t, e)
	}
}

func gameFrom(t *testing.T, fen string) *board.Game {
	t.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return board.NewGame(position)
}
