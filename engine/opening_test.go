package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

func fromBook(r Result) bool { return r.Depth == 0 && r.Nodes == 0 && len(r.Lines) == 1 }

// bookGame plays from the start for as long as the book answers.
func bookGame(t *testing.T, e *Engine) []board.Move {
	t.Helper()
	return bookGameAt(t, e, Limits{MoveTime: time.Hour, Depth: 1})
}

func bookGameAt(t *testing.T, e *Engine, limits Limits) []board.Move {
	t.Helper()
	game := board.NewGame(board.Start())
	for {
		result := ask(t, e, Request{Game: game, Limits: limits})
		if !fromBook(result) {
			return game.Moves()
		}
		if err := game.Play(result.Best()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheBookAnswersOnlyATimedMove(t *testing.T) {
	timed := Limits{MoveTime: time.Hour, Depth: 2}
	for _, test := range []struct {
		name          string
		request       Request
		option, value string
		want          bool
	}{
		{"move time", Request{Limits: timed}, "Book", "good", true},
		{"clock", Request{Limits: Limits{Clock: &Clock{Remaining: time.Hour}, Depth: 2}}, "Book", "best", true},
		{"off", Request{Limits: timed}, "Book", "off", false},
		{"several lines", Request{Limits: timed}, "MultiPV", "2", false},
		{"depth", Request{Limits: Limits{Depth: 2}}, "Book", "all", false},
		{"nodes", Request{Limits: Limits{Nodes: 50}}, "Book", "all", false},
		{"nodes, with the book asked for", Request{Limits: Limits{Nodes: 50}, Book: true}, "Book", "all", true},
		{"analysis", Request{Limits: timed, Analysis: true}, "Book", "all", false},
		{"solving", Request{Limits: timed, Solve: true}, "Book", "all", false},
		{"some moves", Request{Limits: timed, Moves: board.Start().Moves()}, "Book", "all", false},
	} {
		e := newSmallEngine(t)
		setOption(t, e, test.option, test.value)
		result := searchStart(t, e, test.request)
		if fromBook(result) != test.want || result.Ponder().IsZero() {
			t.Errorf("%s: got %+v", test.name, result)
		}
	}
}

func TestBookGamesVaryUnlessSeeded(t *testing.T) {
	courses := func(e *Engine, games int) int {
		seen := map[string]bool{}
		for range games {
			e.NewGame()
			seen[fmt.Sprint(bookGame(t, e))] = true
		}
		return len(seen)
	}
	if count := courses(engineAt(t, fullStrength, 0), 60); count < 10 {
		t.Errorf("60 games took %d courses", count)
	}
	if count := courses(engineAt(t, fullStrength, 5), 5); count != 1 {
		t.Errorf("games with one seed took %d courses", count)
	}
}

func TestASlowGameLeavesTheBookWhereItIsShallow(t *testing.T) {
	plies := func(limits Limits) (total int) {
		for seed := range 20 {
			total += len(bookGameAt(t, engineAt(t, fullStrength, 1+seed), limits))
		}
		return total
	}
	fast, slow := plies(Limits{MoveTime: time.Millisecond}), plies(Limits{MoveTime: time.Hour, Depth: 1})
	if onClock := plies(Limits{Clock: &Clock{Remaining: time.Hour}, Depth: 1}); slow >= fast || slow < 20*8 || onClock != slow {
		t.Errorf("20 games took %d plies from the book when fast, %d when slow, and %d on a long clock", fast, slow, onClock)
	}
	if lastMove := plies(Limits{Clock: &Clock{Remaining: 500 * time.Millisecond, MovesToGo: 1}, Depth: 1}); lastMove != slow {
		t.Errorf("20 games took %d plies with a whole clock for each move, want %d", lastMove, slow)
	}
}

func TestBookKnowledgeShrinksWithTheLevel(t *testing.T) {
	for i, l := range levels {
		plies := len(bookGame(t, engineAt(t, i+1, 1)))
		// The book may run out sooner, but not within the ballots.
		if plies > l.bookPlies || plies < min(l.bookPlies, 3) {
			t.Errorf("level %d played %d plies from the book, and should know %d", i+1, plies, l.bookPlies)
		}
	}
}

// edinburghBook writes a book that opens 9-13, which the embedded one never thinks best.
func edinburghBook(t *testing.T) (path string) {
	t.Helper()
	m, err := board.Start().ParseMove("9-13")
	if err != nil {
		t.Fatal(err)
	}
	entry := bookfile.Entry{Position: board.Start(), Moves: []bookfile.Move{{Move: m, Value: 77, Basis: bookfile.Chosen}}}
	path = filepath.Join(t.TempDir(), "own.book")
	if err := os.WriteFile(path, (&bookfile.Contents{Entries: []bookfile.Entry{entry}}).Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBookFile(t *testing.T) {
	e, own, broken := newSmallEngine(t), edinburghBook(t), edinburghBook(t)
	if err := os.Truncate(broken, 30); err != nil {
		t.Fatal(err)
	}
	setOption(t, e, "Book", "best")
	for _, step := range []struct {
		path, complaint string
		own             bool
	}{
		{broken, broken + ": the file is damaged: it is cut short; the embedded book stays in use", false},
		{own, "", true},
		{broken, own + " stays in use", true},
		{"absent.book", "book absent.book: ", true},
		{"", "", false},
	} {
		err := e.SetOption("BookFile", step.path)
		if (err == nil) != (step.complaint == "") || err != nil && !strings.Contains(err.Error(), step.complaint) {
			t.Errorf("%q: got %v, want %q", step.path, err, step.complaint)
		}
		result := searchStart(t, e, Request{Limits: Limits{MoveTime: time.Hour, Depth: 1}})
		if !fromBook(result) || (result.Best().String() == "9-13" && result.Score() == 77) != step.own {
			t.Errorf("after %q: got %+v", step.path, result)
		}
	}
}

func TestTheTablesOutrankABookFile(t *testing.T) {
	p, _ := board.ParseFEN("W:W19,27,31:B5,12")
	move, _ := p.ParseMove("19-16")
	contents := bookfile.Contents{Entries: []bookfile.Entry{{Position: p, Moves: []bookfile.Move{{Move: move, Basis: bookfile.Chosen}}}}}
	path := filepath.Join(t.TempDir(), "ending.book")
	if err := os.WriteFile(path, contents.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	for pieces, want := range map[string]bool{"0": true, "4": true, "5": false} {
		e := newSmallEngine(t)
		setOption(t, e, "BookFile", path)
		setOption(t, e, "EndgamePieces", pieces)
		if result := ask(t, e, Request{Game: board.NewGame(p), Limits: Limits{Depth: 2}, Book: true}); fromBook(result) != want {
			t.Errorf("with tables of %s pieces: got %+v", pieces, result)
		}
	}
}
