package prepare

import (
	"bytes"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/build"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func after(text string) board.Position { return must(explain.ParseGame(text)).Position() }

// grown returns a job that has searched, and its book's path.
func grown(t *testing.T, opening string, side board.Color, positions int, games string) (*Job, string) {
	t.Helper()
	var files guard.Guard
	path := filepath.Join(t.TempDir(), "test.book")
	t.Cleanup(files.Close)
	settings := analysis.Settings{Limits: engine.Limits{Nodes: 2000}, Jobs: 2, Options: []analysis.Option{{Name: "EndgamePieces", Value: "5"}}}
	j := &Job{
		Opening: must(explain.ParseGame(opening)), Side: side, Book: must(build.OpenDraft(&files, path)),
		Games: new(Games), Engines: must(settings.NewEngines(io.Discard)), Nodes: 2000, Positions: positions,
	}
	t.Cleanup(j.Engines.Close)
	for game, refusal := range pdn.NewReader(strings.NewReader(games), "").All() {
		if refusal != nil {
			t.Fatal(refusal)
		}
		j.Games.Add(game)
	}
	must(j.Grow(t.Context()))
	return j, path
}

// checkShape reads both forms of a tree back, as a user's program would.
func checkShape(t *testing.T, j *Job, size int) *Tree {
	t.Helper()
	tree := must(j.Tree(size))
	text := tree.Game().Outline()
	game, plies := must(pdn.NewReader(bytes.NewReader(text), "").Next()), 0
	for branch := range game.Branches() {
		plies += len(branch.Line.Plies)
	}
	if plies != tree.Plies || plies > size || len(game.Warnings) > 0 || game.String() != tree.Game().String() {
		t.Errorf("read %d plies of %d, at most %d, with %v from\n%s", plies, tree.Plies, size, game.Warnings, text)
	}
	var lines bytes.Buffer
	if err := tree.WriteJSON(&lines); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range bytes.Lines(lines.Bytes()) {
		var record struct {
			FEN     string
			Moves   []string
			Replies []struct{ Move string }
		}
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		p := after(j.Opening.PositionAt(0).String() + " " + strings.Join(record.Moves, " "))
		if p.String() != record.FEN || seen[record.FEN] || len(record.Replies) == 0 || p.Turn() == j.Side && len(record.Replies) != 1 {
			t.Errorf("wrong record: %s", line)
		}
		seen[record.FEN] = true
	}
	return tree
}

func TestATreeAnswersEveryReplyWithinItsSize(t *testing.T) {
	j, _ := grown(t, "10-15 21-17 7-10", board.Black, 120, "")
	for _, size := range []int{10, 41, 100} {
		tree := checkShape(t, j, size)
		if tree.Plies < size-4 {
			t.Errorf("a tree of %d has only %d plies", size, tree.Plies)
		}
		for _, n := range tree.root.all() {
			e := j.Book.Find(n.position)
			if n.position.Turn() == j.Side && (len(n.children) != 1 || e != nil && !isSound(e, *e.Find(n.children[0].move))) {
				t.Errorf("%v has no one sound answer", n.moves())
			}
		}
	}
}

// The tables judge every claim, and every move that the engine could take from the book for either side.
func TestAnEndingIsRightByTheTables(t *testing.T) {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	prober := tables.NewProber()
	valueOf := func(p board.Position, m board.Move) board.Value {
		if !p.Play(m).HasMove() {
			return board.Win
		}
		return prober.Probe(p.Play(m)).Opposite()
	}
	var only, traps, repeats int
	for _, fen := range []string{"W:WK22,K26:B13,K14,K15", "B:WK32:BK1", "B:W20,K27:BK18,K19", "W:WK10,K23:BK1,K32"} {
		for _, side := range []board.Color{board.Black, board.White} {
			j, path := grown(t, fen, side, 40, "")
			for _, n := range checkShape(t, j, 120).root.all()[1:] {
				p := n.parent.position
				value, best := valueOf(p, n.move), prober.Probe(p)
				rivals := slices.DeleteFunc(p.Moves(), func(m board.Move) bool { return m == n.move || valueOf(p, m) != best })
				if n.proven != value || n.fails != (value != best) || n.only != (!n.fails && len(rivals) == 0 && len(p.Moves()) > 1) || n.fails && p.Turn() == side {
					t.Errorf("%v in %v leaves a %v of a %v, but is judged %+v", n.move, p, value, best, n.verdict)
				}
				only, traps, repeats = only+count(n.only), traps+count(n.trap), repeats+count(n.same != nil && n.descendsFrom(n.same))
			}
			playable := must(book.Open(path))
			for _, e := range must(bookfile.Load(path)).Entries {
				for _, m := range playable.Moves(e.Position) {
					if m.Selection != book.None && valueOf(e.Position, m.Move) != prober.Probe(e.Position) {
						t.Errorf("the book plays %v in %v", m.Move, e.Position)
					}
				}
			}
		}
	}
	if only == 0 || traps == 0 || repeats == 0 {
		t.Errorf("there were %d only moves, %d traps and %d repetitions", only, traps, repeats)
	}
}

func count(due bool) int {
	if due {
		return 1
	}
	return 0
}

func TestAnUnprovenEndingGrowsThroughKingSteps(t *testing.T) {
	j, _ := grown(t, "B:WK26,K27,K31,K32:BK1,K2,K5,K6", board.White, 40, "")
	if checkShape(t, j, 60); j.Size() != 40 {
		t.Errorf("it grew to %d positions", j.Size())
	}
}

func TestAFullBoardFromAFENIsNotPlayedLoosely(t *testing.T) {
	p := after("10-15 21-17 7-10")
	if j, _ := grown(t, p.String(), board.White, 1, ""); j.Book.Find(p).GoodMargin() != 1 {
		t.Errorf("got %+v", j.Book.Find(p))
	}
}

func TestATrapIsShownWithItsShot(t *testing.T) {
	j, _ := grown(t, "B:W19,20,21,22,23,24,25,27,29,30,32:B1,3,5,7,9,10,11,12,14,15,18", board.White, 30,
		`[FEN "B:W19,20,21,22,23,24,25,27,29,30,32:B1,3,5,7,9,10,11,12,14,15,18"] 9-13 0-1`)
	tree := checkShape(t, j, 100)
	trap := tree.root.child(must(tree.root.position.ParseMove("9-13")))
	if trap == nil || !trap.trap || trap.played.WhiteWins != 1 || trap.children[0].move.String() != "22-17" || !strings.Contains(trap.refutation.Reason, "shot") {
		t.Errorf("got\n%s", tree.Game().Outline())
	}
}

func TestGamesAreCountedAndJudged(t *testing.T) {
	// The second game transposes, and the last leaves any repertoire before Black gives a man away.
	j, _ := grown(t, "11-15", board.White, 150, `11-15 23-19 9-14 1-0 9-14 23-19 11-15 22-17 0-1 11-15 23-19 9-14 22-17 1/2-1/2
		11-15 21-17 9-13 25-21 15-19 23x16 12x19 24x15 10x19 27-24 6-10 0-1`)
	tree := checkShape(t, j, 300)
	var played, untried int
	for _, n := range tree.root.children {
		played += n.played.Games
	}
	for _, n := range tree.root.all()[1:] {
		if untried += count(n.untried); n.untried && (j.Games.Count(n.position) > 0 || j.Games.Count(n.parent.position) == 0) {
			t.Errorf("%v is not untried", n.moves())
		}
	}
	if played != 3 || untried == 0 || len(tree.errors) != 1 || tree.errors[0].move.String() != "6-10" {
		t.Errorf("got\n%s", tree.Game().Outline())
	}
	p := after("11-15 23-19 9-14")
	if got := j.Games.with(p, must(p.ParseMove("22-17"))); got.Games != 2 || got.WhiteWins != 1 || got.Draws != 1 {
		t.Errorf("got %+v", got)
	}
}

// madeUp returns Black's repertoire in a book of the given moves and values, the best first.
func madeUp(lines map[string][]any) *repertoire {
	entries := map[board.Position]*bookfile.Entry{}
	for moves, values := range lines {
		e := &bookfile.Entry{Position: after(moves)}
		for pair := range slices.Chunk(values, 2) {
			e.Moves = append(e.Moves, bookfile.Move{Move: must(e.Position.ParseMove(pair[0].(string))), Value: int16(pair[1].(int)), Lag: bookfile.MaxLag, Basis: bookfile.Followed})
		}
		entries[e.Position] = e
	}
	return &repertoire{func(p board.Position) *bookfile.Entry { return entries[p] }, board.Black, new(Games), false, map[horizon]int{}, map[horizon]int{}}
}

func TestTheEasierOfTwoSoundLinesIsChosen(t *testing.T) {
	for _, test := range []struct {
		second, easy int
		want         string
	}{{0, 0, "11-15"}, {-90, 0, "9-14"}, {-90, -5, "11-15"}} {
		r := madeUp(map[string][]any{
			"":            {"11-15", 2, "9-14", test.easy},
			"11-15":       {"23-19", -2},
			"11-15 23-19": {"8-11", 2, "9-13", test.second},
			"9-14":        {"22-17", -test.easy},
			"9-14 22-17":  {"5-9", test.easy, "11-16", test.easy},
		})
		if got := r.choice(r.find(board.Start())).Move.String(); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestALosingReplyIsPlausibleOnlyIfItLooksNatural(t *testing.T) {
	r := madeUp(map[string][]any{"11-15": {"23-19", 0, "21-17", -30, "24-19", -60, "23-18", -60}})
	e := r.find(after("11-15"))
	e.Moves[2].Lag = 3
	var got []string
	for _, s := range r.replies(e) {
		got = append(got, s.move.String())
	}
	if want := []string{"23-19", "24-19", "21-17"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMoreNodesDeepenTheBookAndFewerLeaveIt(t *testing.T) {
	j, _ := grown(t, "11-15", board.White, 5, "")
	for _, nodes := range []uint32{3000, 100} {
		j.Nodes, j.Positions = nodes, j.Positions+5
		if must(j.Grow(t.Context())); j.Book.Find(after("11-15")).Nodes != 3000 || j.Size() != j.Positions {
			t.Errorf("at %d nodes: got %d positions from %+v", nodes, j.Size(), j.Book.Find(after("11-15")))
		}
	}
}
