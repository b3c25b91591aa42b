package search

import (
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/team"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/tt"
)

// The limit may fall anywhere.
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

func TestFinisherTakesOverOnceASolverSeesAWin(t *testing.T) {
	for score, want := range map[Score]tuning.Solver{-200: tuning.Deep(), 60: tuning.Deep(), 150: tuning.Finisher()} {
		w, set := newWorker(tt.New(1<<16)), tuning.Default()
		w.prepare(&job{Request: Request{Game: board.NewGame(board.Start())}, role: team.Role{Solver: 2, Attacker: board.White}, ctx: t.Context(), tuning: &set})
		w.listRootMoves()
		w.rootMoves[0].score = -score
		if attacker := w.nextStyle(tuning.FinishDepth + 1).sides[1]; attacker != want.Attacker {
			t.Errorf("after a score of %v the attacker has %+v", score, attacker)
		}
	}
}

func TestPlayFollowsASolverAndTakesOnlyItsClearScores(t *testing.T) {
	for _, test := range []struct {
		name            string
		score           Score
		kind            bound
		guided, settled bool
	}{
		{"a small hope", 20, atLeast, false, false},
		{"an advantage", 60, atLeast, true, false},
		{"a man", 120, atLeast, true, true},
		{"a proof", tableWin - 20, atLeast, true, true},
		{"a failure", -120, atMost, false, false},
	} {
		w, solver := newWorker(tt.New(1<<12)), guideOf(0, board.Black)
		w.stack[2] = frame{step: step{position: board.Start(), key: 99, salt: solver.salt}, eval: noEval}
		n := node{ply: 2, depth: 8, alpha: 0, beta: 1}
		w.remember(&n, test.score, test.kind, 3)
		w.stack[2].salt, w.style.guides = 0, []guide{solver}
		if w.consult(&n); n.guided != test.guided || n.settled != test.settled || (n.known.move() == 3) != test.guided || (n.known.bound() != 0) != test.settled {
			t.Errorf("%s: %+v, with move %d", test.name, n.advice, n.known.move())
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
