package search

import (
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
)

func TestSolverPrefersAProofAndThenTheHigherScore(t *testing.T) {
	scoring := func(s Score) *attempt { return &attempt{rootMoves: []rootMove{{score: s}}} }
	for _, pair := range [][2]Score{{120, 0}, {0, -120}, {tableWin - 30, 300}, {30 - tableWin, 0}, {mate - 9, tableWin - 3}} {
		if better, worse := scoring(pair[0]), scoring(pair[1]); !better.beats(worse) || worse.beats(better) {
			t.Errorf("%v is not preferred to %v", pair[0], pair[1])
		}
	}
}

func TestSolverTakesBothAttemptsToTheDepthLimit(t *testing.T) {
	var depths []int
	request := Request{Game: board.NewGame(board.Start()), Limits: Limits{Depth: 9}, Lines: 3, Solve: true}
	request.Report = func(r Result) { depths = append(depths, r.Depth) }
	if result := run(t, newSearcher(), request); result.Depth != 9 || len(result.Lines) != 3 || len(depths) != 2*9 || slices.Max(depths) != 9 {
		t.Errorf("%d lines at depth %d, after reports at depths %v", len(result.Lines), result.Depth, depths)
	}
}

// The limit may fall anywhere, even within the second attempt's first iteration.
func TestSolverHasEveryLineWheneverItStops(t *testing.T) {
	for nodes := uint64(1); nodes < 400; nodes += 3 {
		request := Request{Game: board.NewGame(board.Start()), Limits: Limits{Nodes: nodes}, Lines: 7, Threads: 1 + int(nodes%2), Solve: true}
		var firsts []board.Move
		for _, line := range run(t, newSearcher(), request).Lines {
			if len(line.Moves) > 0 && !slices.Contains(firsts, line.Moves[0]) {
				firsts = append(firsts, line.Moves[0])
			}
		}
		if len(firsts) != 7 {
			t.Fatalf("%d nodes gave lines for %v", nodes, firsts)
		}
	}
}

// Down to extensionDepth, only the attacker's moves on the main line cost depth.
func TestSolverFollowsTheMainLineBeyondItsDepth(t *testing.T) {
	const depth = 12
	result := run(t, newSearcher(), Request{Game: board.NewGame(board.Start()), Limits: Limits{Depth: depth}, Solve: true})
	if line := result.Lines[0].Moves; len(line) < 2*depth-extensionDepth {
		t.Errorf("depth %d gave a line of %d plies: %v", depth, len(line), line)
	}
}
