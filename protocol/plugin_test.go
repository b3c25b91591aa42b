package protocol_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/protocol"
)

// Values of getmove's info.
const historyBroken, exactTime = 1, 2

func connectPlugin(t *testing.T, settingsPath string) *client {
	return connect(t, func(ctx context.Context, e protocol.Engine, input io.Reader, output io.Writer) error {
		return protocol.Plugin{SettingsPath: settingsPath}.Serve(ctx, e, input, output)
	})
}

func testPlugin(t *testing.T, test func(*client)) {
	synctest.Test(t, func(t *testing.T) { test(connectPlugin(t, filepath.Join(t.TempDir(), "kelso.settings"))) })
}

// cells writes a position as CheckerBoard's board[8][8].
func cells(fen string) string {
	squares := [64]board.Square{
		4, 0, 12, 0, 20, 0, 28, 0, 0, 8, 0, 16, 0, 24, 0, 32, 3, 0, 11, 0, 19, 0, 27, 0, 0, 7, 0, 15, 0, 23, 0, 31,
		2, 0, 10, 0, 18, 0, 26, 0, 0, 6, 0, 14, 0, 22, 0, 30, 1, 0, 9, 0, 17, 0, 25, 0, 0, 5, 0, 13, 0, 21, 0, 29,
	}
	position, _ := board.ParseFEN(fen)
	codes := map[board.Piece]int{board.WhiteMan: 5, board.BlackMan: 6, board.WhiteKing: 9, board.BlackKing: 10}
	var values [64]int
	for i, square := range squares {
		values[i] = codes[position.At(square)]
	}
	return strings.Trim(fmt.Sprint(values), "[]")
}

func getMove(fen string, milliseconds, info, moreInfo int) string {
	return fmt.Sprintf("> getmove %d %d %d %d %s\n", milliseconds, map[byte]int{'W': 1, 'B': 2}[fen[0]], info, moreInfo, cells(fen))
}

// playAtOnce cuts a getmove short, and checks the calls that it made and its reply.
func (c *client) playAtOnce(request, calls, reply string) {
	c.t.Helper()
	c.play(request + "> poll 1\n? " + calls + "\n! wait\n< .searching\n< " + reply)
}

func TestPluginTimeControls(t *testing.T) {
	const fen = "B:WK32:BK1"
	testPlugin(t, func(c *client) {
		c.playAtOnce(getMove(fen, 1000, 0, 0), "search ... clock=6.01s+0s togo=6", "=...")
		c.playAtOnce(getMove(fen, 1000, exactTime, 0), "search ... movetime=990ms", "=...")
		c.playAtOnce(getMove(fen, 0, exactTime, 0), "search ... movetime=1ns", "=...")
		c.playAtOnce(getMove(fen, 8_600_000_000, exactTime|historyBroken, 0), "search "+fen+" analysis", "=...")
		c.playAtOnce(getMove(fen, 1000, 1<<2|historyBroken, 500<<16|20), "new game; search ... clock=500ms+20ms", "=...")
		c.playAtOnce(getMove(fen, 1000, 2<<2, 500<<16|20), "search ... clock=5s+200ms", "=...")
		// The top bit of moreinfo makes a C int negative.
		c.playAtOnce(getMove(fen, 1000, 3<<2, (36000-65536)<<16|50), "search ... clock=1h0m0s+5s", "=...")
	})
}

func TestPluginReturnsBoardMoveAndClaim(t *testing.T) {
	zeros := func(count int) string { return strings.Repeat(" 0", count) }
	testPlugin(t, func(c *client) {
		// 14x23x32 takes a king and a man, and crowns.
		record := "2 10 6  5 3  1 7  5 3 3 5 1 7" + zeros(18) + " 4 4 2 6" + zeros(20) + " 9 5" + zeros(10)
		record = strings.Join(strings.Fields(record), " ")
		status := " value +12, depth 2/3, 0.2 s, 2000 kN/s, pv 14x23x32"
		for claim, code := range map[board.Value]string{board.Draw: "0", board.Win: "1", board.Loss: "2", board.Unknown: "3"} {
			c.engine.claim = claim
			c.playAtOnce(getMove("B:WK18,27:B14", 1, 0, 0), "...", "="+code+" "+cells("W:W:BK32")+" "+record+status)
		}
		c.play(getMove("B:W32:B28", 1, 0, 0) + "< =2 " + cells("B:W32:B28") + zeros(67) + " no legal move")

		c.engine.score = 29995
		c.play("> enginecommand set allscores 1\n< +allscores set to 1")
		c.playAtOnce(getMove("B:WK32:BK1", 1, 0, 0), "...", "=... depth 2: 1-5 (win in 3) 1-6 (win in 3)")
	})
}

func TestPluginInfersHistory(t *testing.T) {
	testPlugin(t, func(c *client) {
		for _, step := range []struct {
			fen     string
			info    int
			history string
		}{
			{"B:WK32:BK1", 0, ""},
			{"B:WK28:BK5", 0, " plies=2"}, // the opponent has answered 1-5
			{"W:WK28:BK1", 0, " plies=3"}, // the engine plays both sides
			{"W:WK28:BK1", 0, " plies=3"}, // its move was not played
			{"B:WK32:BK1", 0, " plies=4"}, // another was played instead
			{"B:WK28:BK5", historyBroken, ""},
			{"B:WK20:BK9", 0, ""},
		} {
			c.playAtOnce(getMove(step.fen, 20, exactTime|step.info, 0), "...search "+step.fen+step.history+" movetime=10ms", "=...")
		}
	})
}

func TestPluginTakesHistoryThatFitsTheBoard(t *testing.T) {
	const history = "> enginecommand set gamehist B:WK32:BK1 1-5 32-28\n< +..."
	testPlugin(t, func(c *client) {
		c.play(history)
		c.playAtOnce(getMove("B:WK28:BK5", 20, exactTime|historyBroken, 0), "new game; search B:WK28:BK5 plies=2 ...", "=...")
		c.play(history)
		c.playAtOnce(getMove("B:WK20:BK9", 20, exactTime, 0), "search B:WK20:BK9 movetime=10ms", "=...")
		c.play("> enginecommand set gamehist nonsense\n< -invalid FEN ...")
		c.playAtOnce(getMove("B:WK32:BK1", 20, exactTime, 0), "search B:WK32:BK1 movetime=10ms", "=...")
	})
}

func TestPluginCommandsNeverWaitForTheSearch(t *testing.T) {
	testPlugin(t, func(c *client) {
		c.engine.thinkingTime *= 10
		c.play(getMove("B:WK32:BK1", 5000, 0, 0))
		time.Sleep(time.Second)
		c.play(`< .searching
			> enginecommand set hashsize 8
			< +hashsize set to 8
			> enginecommand help
			< +kelso.html
			> enginecommand get movelist B:W1:B
			< -unknown setting "movelist"
			> enginecommand
			< -unknown command ""
			! warn a file is damaged
			! wait
			> poll 0
			< =3 ... warning: a file is damaged   value +12, ...
			> poll 0
			< -the engine stopped during its search, and has been started again`)

		// A GUI that has gone is not kept waiting for.
		c.play(getMove("B:WK32:BK1", 5000, 0, 0))
		time.Sleep(time.Second)
		c.play("< .searching\n! close\n! ended")
	})
}

func TestPluginRefusesImpossibleBoards(t *testing.T) {
	testPlugin(t, func(c *client) {
		empty := strings.Repeat(" 0", 63)
		c.play(`> getmove 1 2 0 0 5` + empty + `
			< -invalid position: a White man stands on its crowning row, on square 4
			> getmove 1 2 0 0 7` + empty + `
			< -invalid position: square 4 holds 7, which is no piece
			> getmove 1 3 0 0 6` + empty + `
			< -invalid position: the colour to move is 3, not 1 or 2
			> getmove 1
			< -getmove needs ...
			> uci
			< -unknown request "uci"...`)
	})
}

func TestPluginSettingsSurviveARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "kelso.settings")
	settings := []string{"hashsize 8", "searchthreads 2", "allscores 1", "solve 1", "max_dbpieces 4", "enable_wld 0", "dbpath testdata"}
	synctest.Test(t, func(t *testing.T) {
		first := connectPlugin(t, path)
		for _, setting := range settings {
			first.play("> enginecommand set " + setting + "\n< +...")
		}
		// The sample stands for files that this release has written.
		for _, path := range []string{path, "testdata/format1.settings"} {
			second := connectPlugin(t, path)
			for _, setting := range settings {
				name, value, _ := strings.Cut(setting, " ")
				second.play("> enginecommand get " + name + "\n< +" + value)
			}
		}
	})
}

func TestPluginNamesTroubleWithItsSettings(t *testing.T) {
	const header = "# Kelso plug-in settings, format "
	for _, test := range []struct{ text, hash, warning, saving string }{
		{"\uFEFF" + header + "1\r\nthreads many\r\nhash 8\r\n", "8", "kelso.settings:2: Threads must be", ""},
		{header + "1\rhash 8\rdbpath tabl\xe9s\r", "8", `kelso.settings:3: EndgamePath "tablés"`, ""},
		{"PK\x03\x04\x00", "64", "is ignored: it does not begin with", ", but not saved: ..."},
		{header + "2\nhash 8\n", "64", "kelso.settings is ignored", ", but not saved: ... is ignored..."},
	} {
		path := filepath.Join(t.TempDir(), "kelso.settings")
		if err := os.WriteFile(path, []byte(test.text), 0o644); err != nil {
			t.Fatal(err)
		}
		synctest.Test(t, func(t *testing.T) {
			c := connectPlugin(t, path)
			c.play("> enginecommand get hashsize\n< +" + test.hash)
			c.playAtOnce(getMove("B:WK32:BK1", 1, 0, 0), "...", "=... warning: ..."+test.warning+"...")
			c.play("> enginecommand set hashsize 4\n< +hashsize set to 4" + test.saving)
			connectPlugin(t, filepath.Join(path, "below a file")).play("> enginecommand set hashsize 8\n< +hashsize set to 8, but not saved: ...")
		})
	}
}

func TestPluginFindsABookBesideTheLibrary(t *testing.T) {
	book, err := os.ReadFile("../internal/book/embedded/kelso.book")
	files := protocol.Plugin{Folder: t.TempDir(), SettingsPath: filepath.Join(t.TempDir(), "kelso.settings")}
	t.Chdir(t.TempDir())
	if err := errors.Join(err, os.WriteFile(filepath.Join(files.Folder, "my own.book"), book, 0o644),
		os.WriteFile("my own.book", nil, 0o644), os.WriteFile("here.book", book, 0o644)); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		connect(t, files.Serve).play(`> enginecommand set bookfile here.book
			< +bookfile set to here.book
			> enginecommand set bookfile absent.book
			< -...` + filepath.Join(files.Folder, "absent.book") + `...
			> enginecommand set bookfile my own.book
			< +bookfile set to my own.book`)
		connect(t, files.Serve).play("> enginecommand get bookfile\n< +my own.book\n> enginecommand set bookfile\n< +bookfile set to...")
	})
}

func TestPluginChecksAFolderOfTables(t *testing.T) {
	// Only the files' names are looked at.
	whole, partial := t.TempDir(), t.TempDir()
	for i, id := range tablefile.TablesOf(index.Splits(6)...) {
		for _, folder := range []string{whole, partial}[:2-min(i, 1)] {
			if err := os.WriteFile(filepath.Join(folder, id.FileName()), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	settings := filepath.Join(t.TempDir(), "kelso.settings")
	for folder, want := range map[string]string{
		whole: "This folder holds ... up to 6 pieces.", partial: "... is incomplete: it lacks ...",
		"testdata": "There are no endgame tables ... up to 5 pieces ...", "no such folder": "endgame folder no such folder: ...",
	} {
		var output strings.Builder
		err := protocol.Plugin{SettingsPath: settings}.Serve(t.Context(), newFakeEngine(0), strings.NewReader("enginecommand set check_wld_dir "+folder), &output)
		if text := converse(t, "set check_wld_dir "+folder); err != nil || output.String() != "+"+text || !matches(want+"\n", text) {
			t.Errorf("%s gave %q and %q, %v", folder, output.String(), text, err)
		}
	}
	if _, err := os.Stat(settings); err == nil {
		t.Error("a check was saved as a setting")
	}
}

func TestPluginStopsASearchThatOverruns(t *testing.T) {
	testPlugin(t, func(c *client) {
		c.engine.thinkingTime = time.Hour
		c.play(getMove("B:WK32:BK1", 1000, exactTime, 0))
		time.Sleep(5 * time.Second)
		c.play("< .searching\n> poll 0")
		time.Sleep(2 * time.Second)
		c.play("< .searching\n> poll 0\n< =3 ...")
	})
}
