package puzzle

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
)

const (
	shot         = "W:W15,16,21,27,32:B2,3,18,20,28\n"
	reversedShot = "B:W5,13,15,30,31:B1,6,12,17,18\n"
	provenDraw   = "W:WK4,30:B18,K31\n"
	provenWin    = "W:W17,18,19:B9,10,23\n"
)

var limits = engine.Limits{Nodes: 500}

func newEngines(t *testing.T, tablePieces string) analysis.Engines {
	options := []analysis.Option{{Name: "Hash", Value: "1"}, {Name: "EndgamePath"}, {Name: "EndgamePieces", Value: tablePieces}}
	engines, err := analysis.Settings{Jobs: 1, Options: options}.NewEngines(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engines.Close)
	return engines
}

func run(t *testing.T, engines analysis.Engines, games string, asJSON bool) string {
	t.Helper()
	var out strings.Builder
	job, maker := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(games), Stdout: &out, Stderr: io.Discard}, Maker{Limits: limits, JSON: asJSON}
	if err := job.Run(t.Context(), maker.Task(engines)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func records(t *testing.T, engines analysis.Engines, games string) (found []record) {
	t.Helper()
	for line := range strings.Lines(run(t, engines, games, true)) {
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		found = append(found, r)
	}
	return found
}

func TestWhatIsAPuzzle(t *testing.T) {
	engines := newEngines(t, "5")
	for _, c := range []struct{ name, games, want string }{
		{"a shot", shot, "win: 27-24 20x27 32x23x14"},
		{"a proven win", provenWin, "proven win: 17-13"},
		{"a proven draw", provenDraw, "proven draw: 4-8"},
		{"a stroke that saves the game", "W:W5,K6,K7,10:B1,3,K15,K17", "draw: 6-2 15x6 2x9 3x10 9-14 17-22 14x7"},
		{"a stroke and its parts are one idea", `[FEN "W:W18,19,21,22,25-32:B1-7,9-12,20"] 19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8 *`,
			"win: 19-15 10x19 18-14 9x18 22x15x8 4x11 27-24 20x27 31x24x15x8"},
		{"the threat is shown, not bought off", "B:W18,21,23,25,26,28,30:B2,5,6,10,13,16,19", "win: 6-9 25-22 10-14 18-15 14-17 21x14 9x18x27"},
		{"colours reversed", shot + reversedShot, "win: 27-24"},
		{"a level opening and its recaptures", "11-15 22-18 15x22 25x18 *", ""},
		{"a choice of captures", "W:W22,32:B1,10,17,18", ""},
		{"one legal move", "W:W29:B4", ""},
		{"many moves win", "W:WK22,K23,K24:BK1", ""},
		{"the game is over", "B:W32:B28", ""},
	} {
		var got []string
		for _, r := range records(t, engines, c.games) {
			text := r.Goal + ": " + strings.Join(r.Solution, " ")
			if r.Result != "" {
				text = "proven " + text
			}
			got = append(got, text)
		}
		if len(got) != min(len(c.want), 1) || !strings.HasPrefix(strings.Join(got, ""), c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestATryDoesNotJustGiveAManAway(t *testing.T) {
	// A glance plays 13-17, which 22x13 takes for nothing.
	game, err := explain.ParseGame("B:WK7,11,22,23,28:B2,6,13,15,K20")
	if err != nil {
		t.Fatal(err)
	}
	found, err := find(t.Context(), newEngines(t, "5")[0], game, engine.Limits{Nodes: 4000}, func() {})
	if err != nil || len(found) != 1 || found[0].try().String() != "20-16" {
		t.Errorf("got %+v (%v)", found, err)
	}
}

func TestAnEvenTradeIsNoSacrifice(t *testing.T) {
	for text, want := range map[string]bool{
		"B:W18,22,23:B5,9 9-14 18x9 5x14":                   true,
		"W:W15,16,21,27,32:B2,3,18,20,28 27-24 20x27 32x14": false,
		"W:W5,K6,K7,10:B1,3,K15,K17 6-2 15x6 2x9":           false,
	} {
		game, err := explain.ParseGame(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := (puzzle{start: game.PositionAt(0), solution: game.Moves()}).beginsWithExchange(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestALongerStrokeIsHarder(t *testing.T) {
	found := records(t, newEngines(t, "5"), shot+"W:W18,19,21,22,25-32:B1-7,9-12,20\n")
	if len(found) != 2 || found[0].Difficulty != 1 || found[1].Difficulty < 3 {
		t.Errorf("got %+v", found)
	}
}

// The engine has the tables of four pieces, and those of five judge it.
func TestNothingProvenIsWrong(t *testing.T) {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	prober, random := tables.NewProber(), rand.New(rand.NewPCG(1, 2))
	var positions strings.Builder
	for count := 0; count < 30; {
		s := random.Perm(32)
		p, err := board.NewPosition(1<<s[0]|1<<s[1], 1<<s[2]|1<<s[3]|1<<s[4], 1<<s[0], board.Black)
		if err != nil || p.HasCapture() {
			continue
		}
		// The weaker side has a win by one move, or by two, which is a trap for the finder.
		if keys := slices.DeleteFunc(p.Moves(), func(m board.Move) bool { return prober.Probe(p.Play(m)) != board.Loss }); len(keys) == 1+count%2 {
			positions.WriteString(p.String() + "\n")
			count++
		}
	}
	proven := 0
	for _, r := range records(t, newEngines(t, "4"), positions.String()) {
		proven += len(r.FEN.Moves()) - len(r.Estimated)
		for _, m := range r.FEN.Moves() {
			value := prober.Probe(r.FEN.Play(m)).Opposite()
			isRight := value != board.Win && value.String() != r.Goal
			if m.String() == r.Key {
				isRight = value.String() == r.Goal
			}
			if !isRight && (r.Result != "" || !slices.Contains(r.Estimated, m.String())) {
				t.Errorf("%v is a %v in %+v", m, value, r)
			}
		}
	}
	if proven == 0 {
		t.Error("nothing was proven, so nothing was judged")
	}
}

func TestDuplicatesAreDroppedAcrossAResume(t *testing.T) {
	engines := newEngines(t, "5")
	for _, asJSON := range []bool{false, true} {
		dir := t.TempDir()
		in, out := filepath.Join(dir, "in"), filepath.Join(dir, "out")
		if err := os.WriteFile(in, []byte(shot+reversedShot+provenWin+shot), 0o644); err != nil {
			t.Fatal(err)
		}
		job := batch.Job{Inputs: batch.Files([]string{in}), Out: out, Stderr: io.Discard, Settings: map[string]string{}, Resume: true}
		var maker Maker
		for _, stop := range []int{2, 0} {
			ctx, cancel := context.WithCancel(t.Context())
			maker = Maker{Limits: limits, JSON: asJSON}
			task := maker.Task(engines)
			work := task.Work
			task.Work = func(ctx context.Context, item batch.Item) ([]byte, error) {
				if item.Index == stop {
					cancel()
				} else if item.Index == 1 && stop == 0 {
					t.Error("the first game was done again")
				}
				return work(ctx, item)
			}
			if err := job.Run(ctx, task); errors.Is(err, context.Canceled) != (stop > 0) {
				t.Fatal(err)
			}
			cancel()
		}
		if text, _ := os.ReadFile(out); maker.Count() != 2 || strings.Count(string(text), ":B") != 2 {
			t.Errorf("counted %d, and wrote:\n%s", maker.Count(), text)
		}
	}
}

func TestAPuzzleInsideAnotherIsDropped(t *testing.T) {
	const inner = "W:W21,25-32:B1-3,5-7,11,12,19,20\n" // the last shot of the stroke
	engines := newEngines(t, "5")
	alone, after := records(t, engines, inner), records(t, engines, "W:W18,19,21,22,25-32:B1-7,9-12,20\n"+inner)
	if len(alone) != 1 || len(after) != 1 {
		t.Errorf("got %+v alone, and %+v after the stroke", alone, after)
	}
}
