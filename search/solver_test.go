package search

import (
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/tt"
)

func TestSolverPrefersAProofAndThenTheGreaterSuccess(t *testing.T) {
	mover := func(s Score) *attempt { return &attempt{hope: 1, rootMoves: []rootMove{{score: s}}} }
	opponent := func(s Score) *attempt { return &attempt{hope: -1, rootMoves: []rootMove{{score: s}}} }
	for _, pair := range [][2]*attempt{
		{mover(120), mover(0)}, {mover(0), mover(-120)}, {mover(tableWin - 30), mover(300)},
		{mover(30 - tableWin), mover(0)}, {mover(mate - 9), mover(tableWin - 3)},
		{opponent(-120), opponent(-40)}, {opponent(-120), mover(-40)}, {mover(120), opponent(-200)}, {opponent(30 - tableWin), mover(50)},
	} {
		if better, worse := pair[0], pair[1]; !better.beats(worse) || worse.beats(better) {
			t.Errorf("%v is not preferred to %v", better.score(), worse.score())
		}
	}
}

func TestSolverAttacksForTheOpponentOnlyWhileTheMoverIsBehind(t *testing.T) {
	const depth = 9
	for fen, attempts := range map[string]int{startFEN: 2, "B:W21-32:B1-11": 4} {
		reports := 0
		request := Request{Game: testgames.Game(t, fen, ""), Limits: Limits{Depth: depth}, Lines: 3, Solve: true, Report: func(Result) { reports++ }}
		if result := run(t, newSearcher(), request); result.Depth != depth || len(result.Lines) != 3 || reports != attempts*depth {
			t.Errorf("%s: %d lines at depth %d, after %d reports", fen, len(result.Lines), result.Depth, reports)
		}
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

func TestSolverTurnsScepticalOnceItSeesAWin(t *testing.T) {
	for score, wantSceptical := range map[Score]bool{-200: false, 60: false, 150: true} {
		w := newWorker(tt.New(1 << 16))
		set := tuning.Default()
		w.prepare(&job{Request: Request{Game: board.NewGame(board.Start())}, ctx: t.Context(), tuning: &set}, nil)
		w.listRootMoves()
		w.rootMoves[0].score = score
		a := *w.solverAttempts()[1]
		a.rootMoves, a.depth = w.rootMoves, tuning.ScepticalDepth
		if w.advance(&a); (w.style != a.hopeful) != wantSceptical {
			t.Errorf("after a score of %v the style is %+v", score, w.style)
		}
	}
}

// The tables know all of these positions or soon do, and must not hide their mates.
func TestAMateSearchFindsEveryMateAndEndsWithoutOne(t *testing.T) {
	const moves = 3
	tables, s, found := openTables(t, 5), newSearcher(), map[bool]int{}
	for _, p := range testgames.RandomPositions(8, 2500) {
		if p.Count() > 7 || !p.HasMove() {
			continue
		}
		score := run(t, s, Request{Game: board.NewGame(p), Limits: Limits{Mate: moves}, Tables: tables}).Score()
		got := score >= -lostAt(2*moves-1)
		if found[got]++; got != forcedWin(p, 2*moves-1) {
			t.Fatalf("%v: the score is %v", p, score)
		}
	}
	if found[true] < 20 || found[false] < 20 {
		t.Errorf("only %d positions had a mate, and %d none", found[true], found[false])
	}
}
