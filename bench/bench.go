// Package bench runs a fixed workload. Its speed measures the machine and the
// build. Its node count is a signature: it is the same on every CPU, and
// changes whenever the search, the network or the embedded tables do.
package bench

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// DefaultDepth is the depth at which the signature is quoted.
const DefaultDepth = 32

const hashBytes = 16 << 20

// workload spans a game: openings, middle games, and endings with kings.
var workload = [...]string{
	"B:W21-32:B1-12",
	"W:W19,21,22,24-32:B1-7,9-12,15",
	"W:W17,22-32:B1-4,6-13",
	"B:W17,19,21,23-28,30-32:B1-3,5-12,15",
	"B:W19,21-23,25-27,29-32:B1-6,8-11,16",
	"W:W18,21,23,24,26-28,30-32:B1-3,5-7,10-12,16",
	"B:W13,20,21,23,26-28,30,31:B1,3,5,6,10-12,14,15",
	"W:W14,19,20,22,23,27,31:B3,5,7,11-13,15",
	"B:WK3,19,21,24,28,30:B5,9,12,14,15,K31",
	"W:WK7,K10,20,24:B12,13,K22,K31",
}

// Config varies the workload. The zero Config gives the signature.
type Config struct {
	// Depth is the depth of each search. Zero means DefaultDepth.
	Depth int
	// Threads is the number of workers. With more than one, node counts vary from run to run.
	Threads int
}

// Result is the totals of a run.
type Result struct {
	Nodes   uint64
	Elapsed time.Duration
}

// NodesPerSecond returns the speed of the search.
func (r Result) NodesPerSecond() uint64 {
	return uint64(float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds())
}

// Run searches each position of the workload from a clean start.
func Run(ctx context.Context, config Config) (Result, error) {
	if config.Depth <= 0 {
		config.Depth = DefaultDepth
	}
	searcher := search.New(tt.New(hashBytes))
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	var total Result
	for _, fen := range workload {
		position, err := board.ParseFEN(fen)
		if err != nil {
			return Result{}, err
		}
		searcher.Reset()
		result := searcher.Search(ctx, search.Request{
			Game: board.NewGame(position), Limits: search.Limits{Depth: config.Depth}, Threads: config.Threads, Tables: tables,
		})
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		total.Nodes += result.Nodes
		total.Elapsed += result.Elapsed
	}
	return total, nil
}
