package solve

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	testHash = 4 << 20
	// The ordinary search alone scores this 0 after thirty million nodes.
	hiddenShot = "W:WK10,12,24,K27,29,32:B4,K17,20,K21,26,K31"
)

func openTables(t *testing.T, pieces int) *endgame.Tables {
	tables := endgame.Open(endgame.Config{MaxPieces: pieces})
	t.Cleanup(func() { tables.Close() })
	return tables
}

func inLockStep() *Scheduler {
	s := New(Divide(testHash, false))
	s.Simulate = true
	return s
}

func timeless(r search.Result) search.Result {
	r.Elapsed = 0
	return r
}

func TestAShortSearchIsTheOrdinaryOne(t *testing.T) {
	tables, s, plain := openTables(t, 5), New(Divide(testHash, false)), search.New(tt.New(testHash))
	for i, p := range testgames.RandomPositions(3, 60) {
		job := search.Request{Game: board.NewGame(p), Limits: search.Limits{Nodes: 3000}, Tables: tables, Lines: 1 + i%3, Analysis: i%2 == 0}
		want := plain.Search(t.Context(), job)
		if got := s.Search(t.Context(), job); !reflect.DeepEqual(timeless(got), timeless(want)) {
			t.Fatalf("%v: got %+v, want %+v", p, got, want)
		}
	}
}

func TestALongSearchFindsAHiddenShotAndShortOnesFollowItUp(t *testing.T) {
	s, game := New(Divide(testHash, false)), testgames.Game(t, hiddenShot, "")
	job := search.Request{Game: game, Limits: search.Limits{Nodes: 400_000}, Tables: openTables(t, 5)}
	result := s.Search(t.Context(), job)
	if result.Best().String() != "29-25" || result.Nodes > 401_000 {
		t.Fatalf("got %+v", result)
	}
	for job.Limits.Nodes = 100; game.Position().Count() > 5; result = s.Search(t.Context(), job) {
		if want := []board.Value{board.Win, board.Loss}[game.Plies()%2]; result.Proven != want || result.Score().Proven() != want {
			t.Fatalf("after %v: got %+v", game.Moves(), result)
		}
		if err := game.Play(result.Best()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSimulatedThreadsRepeatAndAllHaveWork(t *testing.T) {
	job := search.Request{Game: board.NewGame(board.Start()), Limits: search.Limits{Nodes: 260_000}, Tables: openTables(t, 5), Threads: 16}
	s := inLockStep()
	first := s.Search(t.Context(), job)
	s.Reset()
	s.table.Age()
	e := newEffort(s, job)
	if again := e.run(t.Context()); !reflect.DeepEqual(timeless(first), timeless(again)) {
		t.Errorf("first %+v, and then %+v", first, again)
	}
	if len(e.tasks[play]) < job.Threads || slices.Contains(e.spent[:], 0) {
		t.Errorf("%d copies of play, and the parts had %v nodes", len(e.tasks[play]), e.spent)
	}
}

func TestManyThreadsProveNothingFalse(t *testing.T) {
	truth, random, proofs := openTables(t, 5).NewProber(), rand.New(rand.NewPCG(5, 0)), 0
	s, tables := inLockStep(), openTables(t, 3)
	const positions = 24
	for i := range positions {
		p := index.Random(index.Split{Kings: uint8(i % 3), Men: uint8(3 - i%3), OtherKings: uint8(i % 2), OtherMen: uint8(2 - i%2)}, random)
		r := s.Search(t.Context(), search.Request{
			Game: board.NewGame(p), Limits: search.Limits{Nodes: 30000}, Tables: tables, Threads: 16, Lines: 1 + i%4, Solve: true,
		})
		if BoundsOf(r).Excludes(truth.Probe(p)) {
			t.Errorf("%v is a %v, but got %+v", p, truth.Probe(p), r)
		}
		for _, line := range r.Lines {
			if value := truth.Probe(p.Play(line.Moves[0])).Opposite(); BoundsOfLine(line).Excludes(value) {
				t.Errorf("%v: %v is a %v, but got %+v", p, line.Moves[0], value, line)
			}
		}
		if r.Proven != board.Unknown {
			proofs++
		}
	}
	if proofs < positions/3 {
		t.Errorf("only %d proofs were checked", proofs)
	}
}

// The proof comes as the search ends, so the leader has no iteration left to heed it.
func TestAMoveThatIsProvenToLoseIsNeitherShownNorPlayed(t *testing.T) {
	const depth = 6
	s := New(Divide(testHash, false))
	s.experienced = true
	var e *effort
	var lost board.Move
	job := search.Request{Game: board.NewGame(board.Start()), Limits: search.Limits{Depth: depth}}
	job.Report = func(r search.Result) {
		if r.Best() == lost {
			t.Errorf("%v is still shown", lost)
		}
		if r.Depth == depth && lost.IsZero() {
			lost = r.Best()
			line := search.Line{Moves: []board.Move{lost}, Score: search.Score(scale.TableScore(board.Loss, 9)), Proven: board.Loss}
			e.note(seat{wideCounter, 0}, search.Result{Lines: []search.Line{line}})
		}
	}
	e = newEffort(s, job)
	if r := e.run(t.Context()); lost.IsZero() || r.Best() == lost || r.Proven != board.Unknown || r.Score().Proven() != board.Unknown {
		t.Errorf("%v loses, and got %+v", lost, r)
	}
}

func TestAGameTakesOnlyAWinThatTheDrawRulesLeaveTimeFor(t *testing.T) {
	const kings = "B:WK29,K30,K31,K32:BK1,K2,K3,K4"
	for _, test := range []struct {
		moves    string
		analysis bool
		least    int
		most     int
	}{
		{"", false, board.QuietLimit, board.QuietLimit},
		{"1-5 29-25", false, board.QuietLimit - 2, board.QuietLimit - 2},
		{"1-5 29-25", true, 1000, math.MaxInt},
		{"1-5 29-25 5-1 25-29", true, 0, 0},
	} {
		if got := newProofs(search.Request{Game: testgames.Game(t, kings, test.moves), Analysis: test.analysis}).winPlies; got < test.least || got > test.most {
			t.Errorf("%+v: a win may take %d plies", test, got)
		}
	}
}

func TestEveryKindOfLimitEndsALongSearch(t *testing.T) {
	hit := make(chan struct{})
	close(hit)
	for _, job := range []search.Request{
		{Limits: search.Limits{MoveTime: 20 * time.Millisecond}},
		{Limits: search.Limits{MoveTime: 20 * time.Millisecond}, PonderHit: hit},
		{Limits: search.Limits{Clock: &search.Clock{Remaining: 200 * time.Millisecond}}},
		{Limits: search.Limits{Depth: 8}},
		{Limits: search.Limits{Mate: 2}},
	} {
		for _, job.Threads = range []int{1, 4} {
			job.Game, job.Solve = board.NewGame(board.Start()), true
			if r := New(Divide(testHash, true)).Search(t.Context(), job); r.Best().IsZero() || BoundsOf(r) != (Bounds{}) {
				t.Errorf("%+v: got %+v", job, r)
			}
		}
	}
}

func TestSolvingSomeMovesGoesOnPastTheFirstThatIsSettled(t *testing.T) {
	game := testgames.Game(t, "W:WK11,12,K15,20:B3,6,K23,K24", "")
	moves := slices.DeleteFunc(game.Position().Moves(), func(m board.Move) bool { return m.String() != "12-8" && m.String() != "15-10" })
	job := search.Request{Game: game, Limits: search.Limits{Nodes: 1_000_000}, Moves: moves, Tables: openTables(t, 5), Solve: true}
	if r := New(Divide(testHash, true)).Search(t.Context(), job); r.Best().String() != "12-8" || r.Proven != board.Win {
		t.Errorf("got %+v", r)
	}
}

// A GUI's main thread is locked, and so is any call from C.
func TestACallerMayBeLockedToItsThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	job := search.Request{Game: board.NewGame(board.Start()), Limits: search.Limits{Nodes: 30000}, Threads: 3, Solve: true}
	if r := New(Divide(testHash, true)).Search(t.Context(), job); r.Nodes < job.Limits.Nodes {
		t.Errorf("got %+v", r)
	}
}

func TestTheDeadlineCountsFromThePonderHit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hit := make(chan struct{})
		d := newDeadline(search.Request{Limits: search.Limits{Clock: &search.Clock{Remaining: time.Hour}, MoveTime: time.Second}, PonderHit: hit})
		time.Sleep(time.Minute)
		pondering := d.passed()
		close(hit)
		atHit := d.passed()
		if time.Sleep(time.Second); pondering || atHit || !d.passed() {
			t.Errorf("passed: %v while pondering, %v at the hit, %v a second later", pondering, atHit, d.passed())
		}
	})
}
