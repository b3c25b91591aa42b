package match

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/match/report"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// The test binary doubles as a UCI engine with a chosen vice.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "mock" {
		runMock(os.Args[2])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

func runMock(vice string) {
	game := board.NewGame(board.Start())
	for lines := bufio.NewScanner(os.Stdin); vice != "mute" && lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "uci":
			fmt.Print("a banner\r\noption name Hash type spin\r\nuciok\r\n")
		case "setoption":
			if words[len(words)-1] == "bad" {
				fmt.Println("info string error: bad is no number")
			}
		case "isready":
			fmt.Println("readyok")
		case "ucinewgame":
			if vice == "crash-between" {
				os.Exit(4)
			}
		case "position":
			game = mockPosition(words)
		case "go":
			mockSearch(vice, game, words)
		case "quit":
			if vice != "stubborn" {
				return
			}
		}
	}
	if vice == "mute" || vice == "stubborn" {
		time.Sleep(time.Minute)
	}
}

func mockPosition(words []string) *board.Game {
	start, moves := board.Start(), words[2:]
	if words[1] == "fen" {
		start, _ = board.ParseFEN(words[2])
		moves = words[3:]
	}
	game := board.NewGame(start)
	for _, move := range moves {
		_ = game.PlayText(move) // fails for the word "moves" alone
	}
	return game
}

func mockSearch(vice string, game *board.Game, words []string) {
	position := game.Position()
	moves := position.Moves()
	move := moves[position.Hash()%uint64(len(moves))].String()
	switch vice {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "panic":
		panic("out of cheese")
	case "crash-with-heir":
		heir := exec.Command(os.Args[0], "mock", "mute")
		heir.Stdout = os.Stdout
		_ = heir.Start()
		os.Exit(3)
	case "deaf":
		_ = os.Stdout.Close()
		time.Sleep(time.Minute)
	case "hang":
		time.Sleep(time.Minute)
	case "flood":
		for text := strings.Repeat("info depth 1 score cp 5\n", 100); ; {
			fmt.Print(text)
			fmt.Fprint(os.Stderr, text)
		}
	case "endless-line":
		for text := strings.Repeat("x", 4096); ; {
			fmt.Print(text)
		}
	case "chatty":
		fmt.Println(strings.Repeat("bestmove 1-1 ", 10000), "\nbestmoves are coming\n\x00\xff")
	case "illegal":
		move = "1-32"
	case "move-for-opponent":
		move = position.Pass().Moves()[0].String()
	case "resign":
		move = "(none)"
	case "boast":
		fmt.Println("info depth 99 score mate 1\n1-0 {I win}")
	case "despair":
		fmt.Println("info depth 9 score cp -900")
	case "level":
		fmt.Println("info depth 9 score cp 3")
	case "overrun":
		asked, _ := strconv.Atoi(words[2])
		time.Sleep(2 * time.Duration(asked) * time.Millisecond)
	}
	fmt.Println("bestmove", move)
}

// mockConfig describes two games between engines with these vices, named A, B and so on.
func mockConfig(t *testing.T, vices ...string) Config {
	t.Helper()
	var specs []client.Spec
	for i, vice := range vices {
		specs = append(specs, client.Spec{Name: string(rune('A' + i)), Args: []string{"mock", vice}})
	}
	engines, err := Engines(specs, client.Limit{Nodes: 1})
	if err != nil {
		t.Fatal(err)
	}
	return Config{Engines: engines, Openings: ballots.ThreeMove(), Games: 2, Concurrency: 1, Timeout: time.Minute}
}

func tryMatch(ctx context.Context, config Config) (results []record.Result, tally *report.Tally, err error) {
	var files guard.Guard
	defer files.Close()
	m, err := Open(ctx, config, &files)
	if err != nil {
		return nil, nil, err
	}
	defer m.Close()
	err = m.Play(ctx, func(result record.Result) error {
		results = append(results, result)
		return nil
	})
	return results, m.Tally(), err
}

func playMatch(t *testing.T, config Config) ([]record.Result, *report.Tally) {
	t.Helper()
	results, tally, err := tryMatch(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return results, tally
}

func summaryOf(t *testing.T, tally *report.Tally, asked report.Questions) string {
	t.Helper()
	var text strings.Builder
	if err := tally.Write(&text, asked); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want one with %q", err, want)
	}
}
