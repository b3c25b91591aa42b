package train

import (
	"context"
	"errors"
	"testing"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func TestCostRewardsOnlyTheRightVerdict(t *testing.T) {
	p := newPlayer(SelfPlay{Nodes: 8000, Tables: smallRun(t).Tables})
	won := testgames.Game(t, "B:W21,22,30,31:B1,2,3,4,5,6", "").Position()
	level := testgames.Game(t, "B:W29,30,31,32:B1,2,3,4", "").Position()
	cost := func(problem Problem) float64 { return p.cost(t.Context(), tuning.Deep(), problem) }
	if shown, missed := cost(Problem{won, ShowWin}), cost(Problem{level, ShowWin}); shown > 2 || missed < 6 {
		t.Errorf("a quick win costs %v, and a missed one %v", shown, missed)
	}
	if seen, mistaken := cost(Problem{level, SeeDraw}), cost(Problem{won, SeeDraw}); seen > 0.5 || mistaken != falseWinCost {
		t.Errorf("a level draw costs %v, and one shown as a win %v", seen, mistaken)
	}
}

func compose(t *testing.T, count int, nodes uint64) []Problem {
	t.Helper()
	composer, problems := NewComposer(ShowWin, 2, nodes, smallRun(t).Tables), make([]Problem, count)
	for i := range problems {
		var err error
		if problems[i], err = composer.Next(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return problems
}

func TestComposedWinsAreHardAndDrawsAreLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("plays hundreds of endings")
	}
	const nodes = 10_000
	solver, kinds := newPlayer(SelfPlay{Nodes: nodes, Tables: smallRun(t).Tables}), map[bool]int{}
	// Tempting draws are rare at so few nodes, and any change to the search moves them.
	for composer := NewComposer(ShowWin, 4, nodes, smallRun(t).Tables); len(kinds) < 2 && kinds[true]+kinds[false] < 300; {
		problem, err := composer.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		kinds[problem.Goal == SeeDraw]++
		e := solver.solve(t.Context(), problem, nodes)
		if problem.Goal == SeeDraw && max(e.score, -e.score) > drawnScore || problem.Goal == ShowWin && (!e.shown || e.nodes <= nodes/hardShare) {
			t.Errorf("%v, %v: the solver gives %+v", problem.Position, problem.Goal, e)
		}
	}
	if len(kinds) != 2 {
		t.Errorf("%d draws and %d wins", kinds[true], kinds[false])
	}
}

func TestComposingStopsWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewComposer(ShowWin, 1, 10_000, smallRun(t).Tables).Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

func TestTuningImprovesAClumsySolver(t *testing.T) {
	if testing.Short() {
		t.Skip("plays hundreds of endings")
	}
	const nodes = 10_000
	problems, tables := compose(t, 20, nodes), smallRun(t).Tables
	// It reduces and prunes next to nothing.
	timid := tuning.Constants{AspirationWindow: 7, FutilityMargin: 40, FutilityDepth: 1, ProbCutMargin: 40, ProbCutPlies: 256, UnknownNodeDepth: 4}
	start := tuning.Solver{Attacker: timid, Defender: timid}
	tuned, err := Tune{Seed: 1, Pairs: 8 * pairsPerRound, Nodes: nodes, Rate: 0.1, Tables: tables, Threads: 2}.Solver(t.Context(), start, problems, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	total := func(s tuning.Solver) (sum float64) {
		p := newPlayer(SelfPlay{Nodes: nodes, Tables: tables})
		for _, problem := range problems {
			sum += p.cost(t.Context(), s, problem)
		}
		return sum
	}
	if before, after := total(start), total(tuned); after >= before {
		t.Errorf("the cost went from %v to %v", before, after)
	}
}
