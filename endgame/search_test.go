package endgame_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// playedDownTo returns positions from quick games, each the first of its game
// with at most so many pieces, level material and no capture pending.
func playedDownTo(b *testing.B, pieces, count int) (positions []board.Position) {
	random, searcher := rand.New(rand.NewPCG(7, 8)), search.New(tt.New(1<<16))
	for len(positions) < count {
		for game := board.NewGame(board.Start()); game.Status() == board.InPlay; {
			p := game.Position()
			if mover, _ := p.Sides(); p.Count() <= pieces && !p.HasCapture() {
				if 2*bitboard.Count(mover) == p.Count() && p.Count() > 6 {
					positions = append(positions, p)
				}
				break
			}
			m := p.Moves()[random.IntN(len(p.Moves()))]
			if game.Plies() >= 4 {
				m = searcher.Search(b.Context(), search.Request{Game: game, Limits: search.Limits{Nodes: 500}}).Best()
			}
			if err := game.Play(m); err != nil {
				b.Fatal(err)
			}
		}
	}
	return positions
}

// BenchmarkSearch measures what probing costs the search: cold, from an empty
// block cache, and warm, on the same position again. It covers the larger tables
// when KELSO_TABLES names a folder that has them.
func BenchmarkSearch(b *testing.B) {
	config := endgame.Config{Dir: os.Getenv("KELSO_TABLES")}
	most := open(b, config).MaxPieces()
	for _, onBoard := range []int{16, 12, 10} {
		positions := playedDownTo(b, onBoard, 20)
		for _, config.MaxPieces = range slices.Compact([]int{0, 5, min(most, 6), most}) {
			b.Run(fmt.Sprintf("board=%d/tables=%d", onBoard, config.MaxPieces), func(b *testing.B) {
				benchmarkSearch(b, config, positions)
			})
		}
	}
}

func benchmarkSearch(b *testing.B, config endgame.Config, positions []board.Position) {
	searcher := search.New(tt.New(16 << 20))
	var nodes, hits uint64
	var seconds [2]float64
	for b.Loop() {
		request := search.Request{Limits: search.Limits{Nodes: 500_000}}
		if config.MaxPieces > 0 {
			request.Tables = open(b, config)
		}
		for _, p := range positions {
			for round := range seconds {
				searcher.Reset()
				request.Game = board.NewGame(p)
				result := searcher.Search(b.Context(), request)
				nodes, hits, seconds[round] = nodes+result.Nodes, hits+result.TableHits, seconds[round]+result.Elapsed.Seconds()
			}
		}
	}
	b.ReportMetric(float64(nodes)/2/seconds[0]/1e6, "Mnodes/s-cold")
	b.ReportMetric(float64(nodes)/2/seconds[1]/1e6, "Mnodes/s-warm")
	b.ReportMetric(100*float64(hits)/float64(nodes), "%probes")
}
