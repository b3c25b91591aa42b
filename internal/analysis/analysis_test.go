package analysis

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func run(t testing.TB, request Request, jobs int, input string, options ...Option) string {
	t.Helper()
	engines, err := Settings{Limits: request.Limits, Jobs: jobs, Options: append(options, Option{Name: "EndgamePath"})}.NewEngines(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer engines.Close()
	var out strings.Builder
	job := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(input), Stdout: &out, Stderr: io.Discard}
	if err := job.Run(t.Context(), request.Task(engines)); err != nil && !errors.Is(err, cli.ErrReported) {
		t.Fatal(err)
	}
	return out.String()
}

// record is the part of the JSON output that tests look at.
type record struct {
	FEN, Result, Error string
	AtLeast            string `json:"at_least"`
	AtMost             string `json:"at_most"`
	Score              struct{ CP int }
	Nodes              uint64
}

func records(t testing.TB, output string) (all []record) {
	t.Helper()
	for line := range strings.Lines(output) {
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

// randomPositions returns FEN lines from games of random moves.
func randomPositions(count int) string {
	var lines strings.Builder
	random, position := rand.New(rand.NewPCG(1, 1)), board.Start()
	for range count {
		lines.WriteString(position.String() + "\n")
		if moves := position.Moves(); len(moves) > 0 {
			position = position.Play(moves[random.IntN(len(moves))])
		} else {
			position = board.Start()
		}
	}
	return lines.String()
}

func TestOutputIsTheSameForAnyJobs(t *testing.T) {
	times, input := regexp.MustCompile(`"time_ms":\d+`), randomPositions(80)
	for _, limits := range []engine.Limits{{Nodes: 1000}, {Depth: 4}} {
		request := Request{Limits: limits, Format: JSON}
		one, three := times.ReplaceAllString(run(t, request, 1, input), ""), times.ReplaceAllString(run(t, request, 3, input), "")
		if one != three || strings.Count(one, "\n") != 80 {
			t.Errorf("%+v: one job gave\n%s\nand three gave\n%s", limits, one, three)
		}
	}
}

func TestWhichPositionOfARecord(t *testing.T) {
	const problem, game = "[FEN \"B:W32:B1\"] 1-5 *", "11-15 *"
	const after1115 = "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"
	for _, c := range []struct {
		request     Request
		input, want string
	}{
		{Request{}, problem, "B:W32:B1"},
		{Request{Final: true}, problem, "W:W32:B5"},
		{Request{Moves: "1-6 32-28"}, problem, "B:W28:B6"},
		{Request{}, game, after1115},
	} {
		c.request.Limits.Depth, c.request.Format = 1, JSON
		if got := records(t, run(t, c.request, 1, c.input)); len(got) != 1 || got[0].FEN != c.want {
			t.Errorf("%+v on %s: got %+v, want %s", c.request, c.input, got, c.want)
		}
	}
}

func TestCSVKeepsLabelsAsText(t *testing.T) {
	output := run(t, Request{Limits: engine.Limits{Depth: 1}, Format: CSV}, 1, "B:W32:B1 =SUM(A1,\"2\")\nB:W32:B\n@oops\n")
	rows, err := csv.NewReader(strings.NewReader(output)).ReadAll() // which also requires rows of one length
	if err != nil || len(rows) != 4 {
		t.Fatalf("got %v from\n%s", err, output)
	}
	column := map[string]int{}
	for i, name := range rows[0] {
		column[name] = i
	}
	for _, want := range []struct {
		row          int
		column, cell string
	}{{1, "label", `'=SUM(A1,"2")`}, {1, "fen", "B:W32:B1"}, {2, "bestmove", ""}, {2, "mate", "0"}, {2, "result", "loss"}, {3, "line", "3"}} {
		if got := rows[want.row][column[want.column]]; got != want.cell {
			t.Errorf("row %d, %s: got %q, want %q", want.row, want.column, got, want.cell)
		}
	}
	if got := rows[3][column["error"]]; !strings.Contains(got, "neither a FEN") {
		t.Errorf("error: got %q", got)
	}
}

func TestVerdictTellsProofFromEstimate(t *testing.T) {
	for _, c := range []struct {
		score  engine.Score
		proven board.Value
		want   string
	}{
		{0, board.Unknown, "Estimate, not proven: about level."},
		{0, board.Draw, "Proven: a draw"},
		{-900, board.Unknown, "Estimate, not proven: White should win.\nChances: Black wins <1%"},
		{-19990, board.Loss, "Proven: White wins, by the endgame tables."},
	} {
		r := report{position: board.Start(), chances: engine.ChancesOf(board.Start(), engine.Result{Lines: []engine.Line{{Score: c.score}}, Proven: c.proven})}
		r.Lines, r.Proven = []engine.Line{{Score: c.score}}, c.proven
		if got := r.verdict(); !strings.HasPrefix(got, c.want) {
			t.Errorf("score %d, %v: got %q, want %q", c.score, c.proven, got, c.want)
		}
	}
}

// BenchmarkTinySearches includes reading, clearing the table and writing JSON.
func BenchmarkTinySearches(b *testing.B) {
	input, output := randomPositions(2000), ""
	for b.Loop() {
		output = run(b, Request{Limits: engine.Limits{Nodes: 1000}, Format: JSON}, 1, input)
	}
	var nodes uint64
	for _, r := range records(b, output) {
		nodes += r.Nodes
	}
	b.ReportMetric(float64(nodes)*float64(b.N)/b.Elapsed().Seconds(), "nodes/s")
}

func TestAnInterruptedSearchGivesWhatItHas(t *testing.T) {
	engines, err := Settings{Limits: engine.Limits{Nodes: 1}, Jobs: 1, Options: []Option{{Name: "EndgamePath"}}}.NewEngines(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer engines.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for format, want := range map[Format]string{
		Text: `Interrupted at depth \d+: %d nodes`,
		JSON: `"bestmove":"\d.*"nodes":%d,.*"interrupted":true`,
		CSV:  `,%d,\d+,1,\d+-\d+,.*,interrupted,`,
	} {
		item := batch.Item{Game: &pdn.Game{Start: board.Start()}, Bar: &progress.Bar{}, Outcome: &batch.Outcome{}}
		output, err := Request{Limits: engine.Limits{MoveTime: time.Hour}, Format: format}.Task(engines).Work(ctx, item)
		if want = fmt.Sprintf(want, item.Outcome.Nodes); err != nil || !regexp.MustCompile(want).Match(output) {
			t.Errorf("got %v and %s, want %s", err, output, want)
		}
	}
}

func TestEachOfSeveralLinesHasItsChances(t *testing.T) {
	const fen = "B:W19,20,21,22,23,24,25,27,29,30,32:B1,3,5,7,9,10,11,12,14,15,18"
	for _, whole := range []bool{false, true} {
		text := run(t, Request{Limits: engine.Limits{Nodes: 30000}, WholeLines: whole}, 1, fen, Option{"MultiPV", "6"})
		heading, loses := regexp.MustCompile(`(?m)^  move +score +win +draw +loss +line\n  \S+ +\S+( +[<>]?\d+%){3} +\d`), regexp.MustCompile(`11-16 +\S+ +<1% +<1% +>99% +11-16 `)
		if !heading.MatchString(text) || !loses.MatchString(text) || strings.Contains(text, "...") == whole {
			t.Errorf("with whole lines %v:\n%s", whole, text)
		}
	}
}
