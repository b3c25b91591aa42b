package problem

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

const (
	shot          = "W:W19,27,31:B5,12,17"
	firstPosition = "W:WK23,K27:B12,K28"
)

func limits() engine.Limits { return engine.Limits{Nodes: 40000} }

func newEngines(t *testing.T) analysis.Engines {
	t.Helper()
	engines, err := analysis.Settings{Limits: limits(), Jobs: 1, Options: []analysis.Option{{Name: "EndgamePath"}}}.NewEngines(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engines.Close)
	return engines
}

func run(t *testing.T, format Format, input string) string {
	t.Helper()
	var out strings.Builder
	job := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(input), Stdout: &out, Stderr: io.Discard}
	checker := Checker{Limits: limits(), Format: format}
	if err := job.Run(t.Context(), checker.Task(newEngines(t))); err != nil && !errors.Is(err, cli.ErrReported) {
		t.Fatal(err)
	}
	return out.String()
}

func checkOne(t *testing.T, input string) (r problemRecord) {
	t.Helper()
	if err := json.Unmarshal([]byte(run(t, JSON, input)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

// The tables know every move of these, so they can judge all that a solution says.
func TestSolutionsAgreeWithTheTables(t *testing.T) {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	truth := tables.NewProber()
	for _, fen := range []string{firstPosition, "B:WK30,12:B13,5", "W:WK22,K26:B13,K14,K15", "B:WK14:BK1"} {
		start, err := board.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		s, err := Solve(t.Context(), newEngines(t)[0], start, limits())
		if err != nil || s.Value != truth.Probe(start) || s.Proven.Exact() != s.Value {
			t.Fatalf("%s: got %+v, %v", fen, s, err)
		}
		keys := slices.DeleteFunc(start.Moves(), func(m board.Move) bool { return truth.Probe(start.Play(m)).Opposite() < s.Value })
		if !slices.Equal(s.Keys, keys) || len(s.Undecided) > 0 {
			t.Errorf("%s: keys %v and undecided %v, want %v", fen, s.Keys, s.Undecided, keys)
		}
		if !s.Finished || s.ProvenPlies != len(s.Line.Plies) || s.ProvenPlies == 0 {
			t.Errorf("%s: %d plies proven of %v, finished %v", fen, s.ProvenPlies, s.Moves(), s.Finished)
		}
		task := statementOf(start.Turn(), s.Value)
		keepsGoal := func(p board.Position, m board.Move) bool {
			return p.Turn() != task.Solver || truth.Probe(p.Play(m)).Opposite() >= task.Goal
		}
		record := pdn.Game{Start: start, Main: s.Line}
		for branch := range record.Branches() {
			game := branch.Before.Clone()
			for _, m := range movesOf(*branch.Line) {
				if p := game.Position(); game.Play(m) != nil || !keepsGoal(p, m) {
					t.Fatalf("%s: %v is wrong in %v", fen, m, p)
				}
			}
		}
		for _, d := range s.Duals {
			if p := record.Replay().PositionAt(d.Ply); p.Turn() != task.Solver || !keepsGoal(p, d.Move) || d.Move == s.Moves()[d.Ply] {
				t.Errorf("%s: %v is no dual in %v", fen, d.Move, p)
			}
		}
		if fen == firstPosition && (len(s.Duals) == 0 || record.Final().Count() == start.Count()) {
			t.Errorf("First Position has duals, and is not over before a piece falls: %+v", s)
		}
	}
}

func TestFaults(t *testing.T) {
	for name, c := range map[string]struct {
		input  string
		faults []fault
	}{
		"sound":        {`[Result "0-1"][FEN "` + shot + `"] 19-16 12x19 27-23 19x26 31x13 *`, nil},
		"wrong result": {`[Result "1/2-1/2"][FEN "` + shot + `"] *`, []fault{{}}},
		"wrong title":  {shot + " White to play, Black to win", []fault{{}}},
		"wrong move":   {`[Result "0-1"][FEN "` + shot + `"] 19-16 12x19 27-24 19x28 *`, []fault{{Ply: 3, Move: "27-24", Better: "27-23"}}},
		"a marked try": {`[Result "0-1"][FEN "` + shot + `"] 19-16 12x19 27-24? 19x28 *`, nil},
		// The draw is real, and the "win" rests on the defender's slip.
		"a poor defence": {`[Result "0-1"][FEN "B:WK18:BK10"] 10-14 18x9 *`, []fault{{}, {Ply: 1, Move: "10-14"}}},
	} {
		got := checkOne(t, c.input+"\n").Faults
		if !slices.EqualFunc(got, c.faults, func(a, b fault) bool {
			return a.Ply == b.Ply && a.Move == b.Move && (b.Better == "" || a.Better == b.Better) && a.Text != ""
		}) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.faults)
		}
	}
}

func TestAnEstimateConvictsNobody(t *testing.T) {
	r := checkOne(t, `[Result "1-0"][FEN "W:W21-32:B1-10,12,15"] *`)
	if r.Exact() != board.Unknown || r.Estimate != "draw" || r.Stated != "loss" || len(r.Keys) > 0 || r.ProvenPlies > 0 || len(r.Faults) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestPDNKeepsTheComposersNotes(t *testing.T) {
	const input = `[Event "A shot"][Composer "A. N."][Result "0-1"][FEN "` + shot + `"]
{Easy.} 19-16! {The point.} (19-15 {too slow}) 12x19 27-24 *
[FEN "` + firstPosition + `"] {Old.} *`
	once := run(t, PDN, input)
	flat := strings.Join(strings.Fields(once), " ")
	for _, want := range []string{`[Composer "A. N."]`, "{Easy.}", "19-16! {The point.} (1... 19-15 {too slow})", "27-24 {" + signature + "Unsound", "{Old.}", `[Result "0-1"] [GameType`} {
		if !strings.Contains(flat, want) {
			t.Errorf("no %q in\n%s", want, once)
		}
	}
	if twice := run(t, PDN, once); strings.Count(twice, signature) != strings.Count(once, signature) || strings.Count(twice, "(") != strings.Count(once, "(") {
		t.Errorf("a second check turned\n%s\ninto\n%s", once, twice)
	}
}
