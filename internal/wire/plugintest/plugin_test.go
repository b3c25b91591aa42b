//go:build integration && (linux || windows)

package plugintest

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const (
	whiteMan, blackMan, blackKing = 5, 6, 10
	resultWin, resultUnknown      = 1, 3
	infinite                      = 8_600_000
)

func startBoard() (board [8][8]int32) {
	for y, piece := range []int32{blackMan, blackMan, blackMan, 0, 0, whiteMan, whiteMan, whiteMan} {
		for x := y % 2; x < 8; x += 2 {
			board[x][y] = piece
		}
	}
	return board
}

func TestCommands(t *testing.T) {
	l := load(t).installProgram()
	l.expect("get gametype", "21")
	l.expect("set\nhashsize\r\n8", "hashsize set to 8")
	l.expect("set gamehist B:WK32:BK1"+strings.Repeat(" 1-5 32-28 5-1 28-32", 500), "position set to B:WK32:BK1")
	if name, _ := l.command("name"); !strings.HasPrefix(name, "Kelso") || len(name) > 30 {
		t.Errorf("the name is %q", name)
	}
	for _, command := range []string{"", "get movelist B:W1:B", "set gamehist " + strings.Repeat("\x01", 5000), strings.Repeat("x", 1<<20)} {
		if reply, handled := l.command(command); handled {
			t.Errorf("%.40q was handled: %q", command, reply)
		}
	}
	l.expect("get hashsize", "8")
}

func TestRingCapture(t *testing.T) {
	// B:W14,15,22,23:BK10
	var board, want [8][8]int32
	board[5][3], board[3][3], board[5][5], board[3][5] = whiteMan, whiteMan, whiteMan, whiteMan
	board[4][2], want[4][2] = blackKing, blackKing
	c := load(t).installProgram().start(board, 0.05)
	if result := <-c.result; result != resultWin || c.board != want {
		t.Errorf("got result %d and %v: %s", result, c.board, cString(c.status[:]))
	}
	if [7]int32(c.move[:]) != [7]int32{4, blackKing, blackKing, 4, 2, 4, 2} || c.move[58] != whiteMan || c.move[67] != 0 {
		t.Errorf("the move's record is %v", c.move)
	}
}

func TestCommandsAndPlayNowDuringASearch(t *testing.T) {
	l := load(t).installProgram()
	c := l.start(startBoard(), infinite)
	c.awaitAnalysis(t)
	l.expect("set hashsize 2", "hashsize set to 2")
	// CheckerBoard unloads an engine without waiting for its search.
	if err := closeLibrary(l.handle); err != nil {
		t.Fatal(err)
	}
	l.expect("get hashsize", "2")
	if len(c.result) > 0 {
		t.Fatal("the search ended")
	}
	atomic.StoreInt32(&c.playNow, 1)
	if result := <-c.result; result != resultUnknown || c.board == startBoard() {
		t.Errorf("got result %d and %v", result, c.board)
	}
}

func TestAKilledEngineIsReplaced(t *testing.T) {
	l := load(t).installProgram()
	l.expect("set hashsize 2", "hashsize set to 2")
	c := l.start(startBoard(), infinite)
	c.awaitAnalysis(t)
	if count := l.killEngines(); count != 1 {
		t.Fatalf("found %d engines", count)
	}
	if result, status := <-c.result, cString(c.status[:]); result != resultUnknown || c.board != startBoard() || !strings.Contains(status, "stopped unexpectedly") {
		t.Errorf("got result %d, status %q and %v", result, status, c.board)
	}
	// The second time, it dies while idle.
	for range 2 {
		c = l.start(startBoard(), 0.01)
		if <-c.result; c.board == startBoard() || !strings.HasPrefix(cString(c.status[:]), "book move ") {
			t.Errorf("no move from the book: %s", cString(c.status[:]))
		}
		l.killEngines()
	}
	l.expect("get hashsize", "2")
}

func TestAnEngineThatHangsInItsSearchIsEnded(t *testing.T) {
	t.Parallel()
	l := load(t).installProgram()
	for _, playNow := range []int32{0, 1} {
		c := l.start(startBoard(), infinite)
		c.awaitAnalysis(t)
		l.freezeEngines()
		atomic.StoreInt32(&c.playNow, playNow)
		if result, status := <-c.result, cString(c.status[:]); result != resultUnknown || c.board != startBoard() || !strings.Contains(status, "stopped answering") {
			t.Errorf("got result %d, status %q and %v", result, status, c.board)
		}
		if count := l.killEngines(); count != 0 {
			t.Errorf("%d engines were left", count)
		}
	}
}

func TestAnEngineThatHangsWhileIdleIsReplaced(t *testing.T) {
	t.Parallel()
	l := load(t).installProgram()
	l.expect("set hashsize 2", "hashsize set to 2")
	l.freezeEngines()
	l.expect("get hashsize", "2")
	if count := l.killEngines(); count != 1 {
		t.Errorf("found %d engines", count)
	}
}

func TestABookBesideTheLibrary(t *testing.T) {
	l := load(t).installProgram()
	book, _ := filepath.Abs("../../book/embedded/kelso.book")
	if err := installFile(book, filepath.Join(filepath.Dir(l.path), "my.book")); err != nil {
		t.Fatal(err)
	}
	l.expect("set bookfile my.book", "bookfile set to my.book")
}

func TestAMissingProgramIsNamed(t *testing.T) {
	l := load(t)
	c := l.start(startBoard(), 1)
	if result, status := <-c.result, cString(c.status[:]); result != resultUnknown || !strings.Contains(status, "cannot start kelso") {
		t.Errorf("got result %d and status %q", result, status)
	}
	l.installProgram().expect("get gametype", "21")
}

// matchSummary is the part of the last line of "kelso match --json" that matters here.
type matchSummary struct {
	Games   int
	Engines []struct {
		Moves    int
		Forfeits map[string]int
	}
}

func TestMatch(t *testing.T) {
	for _, limit := range []string{"--movetime=2ms", "--tc=0.1+0.002"} {
		output, err := exec.Command(filepath.Join(built, program), "match", "--json", "--games=2", limit, "--time-margin=30s",
			"--engine", "name=plugin,option.hashsize=2,lib="+filepath.Join(built, "kelso"+libraryEnding),
			"--engine", "name=text,option.Hash=2").CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		lines := strings.Split(strings.TrimSpace(string(output)), "\n")
		var summary matchSummary
		if err := json.Unmarshal([]byte(lines[len(lines)-1]), &summary); err != nil || summary.Games != 2 || len(summary.Engines) != 2 {
			t.Fatalf("%v\n%s", err, output)
		}
		for _, player := range summary.Engines {
			if player.Moves < 10 || len(player.Forfeits) > 0 {
				t.Errorf("with %s the games were not played out:\n%s", limit, output)
			}
		}
	}
}
