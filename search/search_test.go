package search

import (
	"context"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/tt"
)

const startFEN = "B:W21-32:B1-12"

func newSearcher() *Searcher { return New(tt.New(1 << 20)) }

// run searches, and checks what must hold of every result.
func run(t *testing.T, s *Searcher, request Request) Result {
	t.Helper()
	result := s.Search(t.Context(), request)
	checkLines(t, request.Game, result)
	return result
}

func checkLines(t *testing.T, game *board.Game, result Result) {
	t.Helper()
	if result.Best().IsZero() == game.Position().HasMove() {
		t.Fatalf("%v: best move is %v", game.Position(), result.Best())
	}
	for _, line := range result.Lines {
		replay := game.Clone()
		for _, m := range line.Moves {
			if err := replay.Play(m); err != nil {
				t.Fatalf("line %v: %v", line.Moves, err)
			}
		}
	}
}

func TestFindsAForcedWin(t *testing.T) {
	// After 10-14 White runs out of safe moves, and loses both men.
	result := run(t, newSearcher(), Request{Game: testgames.Game(t, "B:W19,22:B3,6,10", ""), Limits: Limits{Nodes: 1 << 20}, Solve: true})
	if result.Score() < mateBound || result.Proven != board.Win || result.Claim != board.Win {
		t.Errorf("%v, %v, proven %v", result.Best(), result.Score(), result.Proven)
	}
}

func TestNoLegalMove(t *testing.T) {
	result := run(t, newSearcher(), Request{Game: testgames.Game(t, "B:W32:B28", "")})
	if result.Score().String() != "mate 0" || result.Proven != board.Loss {
		t.Errorf("%v, proven %v", result.Score(), result.Proven)
	}
}

func TestScoreText(t *testing.T) {
	for score, want := range map[Score]string{
		0: "cp 0", -35: "cp -35", tableWin: "cp 19999",
		-lostAt(1): "mate 1", -lostAt(5): "mate 3", lostAt(2): "mate -1", lostAt(6): "mate -3",
	} {
		if score.String() != want {
			t.Errorf("%d is %q, want %q", score, score, want)
		}
	}
}

// forcedWin is a plain minimax: can the mover end the game within plies?
func forcedWin(p board.Position, plies int) bool {
	return plies > 0 && slices.ContainsFunc(p.Moves(), func(m board.Move) bool { return forcedLoss(p.Play(m), plies-1) })
}

func forcedLoss(p board.Position, plies int) bool {
	return !slices.ContainsFunc(p.Moves(), func(m board.Move) bool { return !forcedWin(p.Play(m), plies-1) })
}

func TestMateScoresAreProofs(t *testing.T) {
	s, checked := newSearcher(), 0
	for _, p := range testgames.RandomPositions(3, 4000) {
		if mover, opponent := p.Sides(); min(bits.OnesCount32(mover), bits.OnesCount32(opponent)) > 2 {
			continue
		}
		score := run(t, s, Request{Game: board.NewGame(p), Limits: Limits{Nodes: 1500}}).Score()
		plies, isMate := score.MatePlies()
		if !isMate || plies > 7 {
			continue
		}
		checked++
		if score > 0 && !forcedWin(p, plies) || score < 0 && !forcedLoss(p, plies) {
			t.Fatalf("%v is not %v", p, score)
		}
	}
	if checked < 100 {
		t.Errorf("only %d mates were checked", checked)
	}
}

func TestOneThreadRepeatsAfterReset(t *testing.T) {
	s := newSearcher()
	request := Request{Game: testgames.Game(t, startFEN, "11-15 23-19"), Limits: Limits{Nodes: 30000}}
	first := run(t, s, request)
	run(t, s, Request{Game: testgames.Game(t, "W:WK7,K10,20,24:B12,13,K22,K31", ""), Limits: Limits{Nodes: 9000}, Threads: 2})
	s.Reset()
	second := run(t, s, request)
	second.Elapsed = first.Elapsed
	if !reflect.DeepEqual(first, second) {
		t.Errorf("first %+v\nthen %+v", first, second)
	}
	if first.Nodes < 30000 || first.Nodes > 30100 {
		t.Errorf("a limit of 30000 nodes gave %d", first.Nodes)
	}
}

func TestAllocationsDoNotGrowWithNodes(t *testing.T) {
	s, game := newSearcher(), board.NewGame(board.Start())
	allocations := testing.AllocsPerRun(1, func() { s.Search(t.Context(), Request{Game: game, Limits: Limits{Nodes: 200000}}) })
	// The request, the result and each root move's line are all that is allocated.
	if allocations > 40 {
		t.Errorf("%v allocations for 200000 nodes", allocations)
	}
}

func TestLines(t *testing.T) {
	game := board.NewGame(board.Start())
	for _, limits := range []Limits{{Depth: 8}, {Nodes: 1}, {Nodes: 5000}} {
		result := run(t, newSearcher(), Request{Game: game, Limits: limits, Lines: 64})
		firsts := map[board.Move]bool{}
		for i, line := range result.Lines {
			firsts[line.Moves[0]] = true
			if limits.Depth > 0 && (line.Depth != limits.Depth || i > 0 && line.Score > result.Lines[i-1].Score) {
				t.Errorf("line %d is out of order or short: %+v", i+1, line)
			}
		}
		if len(firsts) != 7 {
			t.Errorf("%+v: %d different first moves", limits, len(firsts))
		}
	}
}

func TestRestrictedMovesProveNoLoss(t *testing.T) {
	// The move loses, but with the other left out that proves nothing about the position.
	game := testgames.Game(t, "B:W26,27,30,31:B18", "")
	only, _ := game.Position().ParseMove("18-23")
	result := run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 4}, Moves: []board.Move{only}})
	if result.Best() != only || result.Score().String() != "mate -1" || result.Proven != board.Unknown {
		t.Errorf("%v, %v, proven %v", result.Best(), result.Score(), result.Proven)
	}
}

func TestAnswersHoweverShortTheTime(t *testing.T) {
	game := board.NewGame(board.Start())
	for _, remaining := range []time.Duration{time.Millisecond, 0, -time.Second} {
		run(t, newSearcher(), Request{Game: game, Limits: Limits{Clock: &Clock{Remaining: remaining}}, Threads: 2})
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	checkLines(t, game, newSearcher().Search(ctx, Request{Game: game, Threads: 4}))
}

func TestPonderingHoldsTheClockBack(t *testing.T) {
	hit := make(chan struct{})
	result := run(t, newSearcher(), Request{
		Game: board.NewGame(board.Start()), Limits: Limits{Clock: &Clock{}}, PonderHit: hit,
		Report: func(r Result) {
			if r.Depth == 9 {
				close(hit)
			}
		},
	})
	if result.Depth != 9 {
		t.Errorf("with an empty clock and a hit at depth 9, the search reached %d", result.Depth)
	}
}

func TestForcedMoveTakesNoTimeExceptInAnalysis(t *testing.T) {
	request := Request{Game: testgames.Game(t, startFEN, "11-15 22-18"), Limits: Limits{MoveTime: time.Hour, Depth: tuning.CertainDepth + 2}}
	if depth := run(t, newSearcher(), request).Depth; depth != tuning.CertainDepth {
		t.Errorf("play searched to depth %d", depth)
	}
	request.Analysis = true
	if depth := run(t, newSearcher(), request).Depth; depth != tuning.CertainDepth+2 {
		t.Errorf("analysis searched to depth %d", depth)
	}
}

func TestBudgetStaysWithinTheClock(t *testing.T) {
	times := []time.Duration{-time.Hour, 0, time.Microsecond, time.Second, time.Hour, 1<<63 - 1}
	for _, remaining := range times {
		for _, increment := range times {
			for _, moves := range []int{0, 1, 2, 40, 1 << 30} {
				clock := Clock{remaining, increment, moves}
				optimum, maximum := clock.budget()
				if optimum < 0 || optimum > maximum || maximum > max(remaining, 0) || remaining >= time.Second && optimum == 0 {
					t.Errorf("%+v: optimum %v, maximum %v", clock, optimum, maximum)
				}
			}
		}
	}
}

func TestNoiseFollowsTheSeed(t *testing.T) {
	choices := map[board.Move]bool{}
	for seed := range uint64(20) {
		request := Request{Game: board.NewGame(board.Start()), Limits: Limits{Depth: 2}, Noise: 100, Seed: seed}
		best := run(t, newSearcher(), request).Best()
		if again := run(t, newSearcher(), request).Best(); again != best {
			t.Errorf("seed %d gave %v, then %v", seed, best, again)
		}
		choices[best] = true
	}
	if len(choices) < 3 {
		t.Errorf("twenty seeds gave only %v", choices)
	}
}

func ExampleSearcher_Search() {
	position, _ := board.ParseFEN("B:W14,22:B9")
	searcher := New(tt.New(1 << 20))
	result := searcher.Search(context.Background(), Request{Game: board.NewGame(position), Limits: Limits{Depth: 10}})
	fmt.Println(result.Best(), result.Score(), result.Proven)
	// Output: 9x18x25 mate 1 win
}

func TestGrowthComparesWithHalfTheDepth(t *testing.T) {
	var scores []Score
	result := run(t, newSearcher(), Request{
		Game: testgames.Game(t, "B:W21-31:B1-12", ""), Limits: Limits{Depth: 10},
		Report: func(r Result) { scores = append(scores, r.Score()) },
	})
	if want := scores[9] - scores[4]; result.Growth != want || want == 0 {
		t.Errorf("the growth is %d after scores of %v", result.Growth, scores)
	}
}

func TestOnlyASearchForTimeOrNodesSkipsDepths(t *testing.T) {
	every, skipping := []int{1, 2, 3, 4, 5, 6, 7, 8}, []int{1, 2, 3, 4, 6, 8}
	for limits, want := range map[Limits][]int{
		{}: every, {Depth: 20}: every, {Depth: 20, MoveTime: time.Hour}: every, {Nodes: 1e9}: skipping, {MoveTime: time.Hour}: skipping,
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var depths []int
		newSearcher().Search(ctx, Request{Game: board.NewGame(board.Start()), Limits: limits, Report: func(r Result) {
			if depths = append(depths, r.Depth); r.Depth >= 8 {
				cancel()
			}
		}})
		if cancel(); !slices.Equal(depths, want) {
			t.Errorf("%+v reported the depths %v", limits, depths)
		}
	}
}

func TestALatePonderHitEndsTheIteration(t *testing.T) {
	for _, limits := range []Limits{{MoveTime: time.Minute}, {Clock: &Clock{Remaining: 10 * time.Minute}}} {
		for pondered, want := range map[time.Duration]bool{time.Second: false, 61 * time.Second: true} {
			hit := make(chan struct{})
			timer := newTimer(limits, time.Now().Add(-pondered), hit)
			if timer.expired() {
				t.Errorf("%+v: the time ran out before the hit", limits)
			}
			if close(hit); timer.expired() != want {
				t.Errorf("%+v: after pondering for %v, expired is %v", limits, pondered, !want)
			}
		}
	}
}
