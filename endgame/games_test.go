//go:build unix

package endgame_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// fastPlayer counts the cost of its nodes.
type fastPlayer struct {
	tables   *endgame.Tables
	searcher *search.Searcher
	nodes    uint64
	cpu      time.Duration
}

func (p *fastPlayer) choose(b *testing.B, game *board.Game) board.Move {
	// The time never runs out, but lets a certain move end the search, as in a game.
	limits, before := search.Limits{Nodes: 20_000, MoveTime: time.Hour}, cpuTime(b)
	result := p.searcher.Search(b.Context(), search.Request{Game: game, Limits: limits, Tables: p.tables})
	p.nodes, p.cpu = p.nodes+result.Nodes, p.cpu+cpuTime(b)-before
	return result.Best()
}

func (p *fastPlayer) nodeTime() float64 { return float64(p.cpu) / float64(p.nodes) }

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkFastGames gives the share of the speed that the tables cost over whole
// games, by CPU time. Each turn is searched with the six pieces in KELSO_TABLES,
// with five and with none. The caches start empty, and last from game to game.
func BenchmarkFastGames(b *testing.B) {
	sizes, players := []int{6, 5, 0}, map[int]*fastPlayer{}
	for _, pieces := range sizes {
		if players[pieces] = (&fastPlayer{searcher: search.New(tt.New(16 << 20))}); pieces > 0 {
			players[pieces].tables = open(b, endgame.Config{Dir: os.Getenv("KELSO_TABLES"), MaxPieces: pieces})
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		for game := board.NewGame(board.Start()); game.Status() == board.InPlay; {
			moves := game.Position().Moves()
			m := moves[random.IntN(len(moves))]
			for _, pieces := range sizes {
				if game.Plies() >= 3 {
					m = players[pieces].choose(b, game)
				}
			}
			if err := game.Play(m); err != nil {
				b.Fatal(err)
			}
		}
	}
	for _, pieces := range sizes[:2] {
		b.ReportMetric(100-100*players[0].nodeTime()/players[pieces].nodeTime(), fmt.Sprintf("%%cost-of-%d", pieces))
	}
}
