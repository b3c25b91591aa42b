package pdn_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func TestFaultyGameLeavesTheOthers(t *testing.T) {
	const shuffle = " 1-5 32-28 5-1 28-32\n"
	for _, c := range []struct{ name, text, cause string }{
		{"illegal", "11-15\n22-18 9-13", "line 6, ply 3 (9-13): illegal move 9-13"},
		{"a move left out", "11-15 15-19", "ply 2 (15-19): illegal move 15-19"},
		{"both routes replay", twoRoutes + "10x26", "10x17x26 or 10x19x26"},
		{"neither route replays", twoRoutes + "10x26 1-5", "10x19x26, and the later moves fit none"},
		{"unfinished", double + "9x18 32-27", "unfinished capture 9x18"},
		{"slip above 32", "11-15 23-91", "square 91 is outside 1-32"},
		{"letter for a digit", "11-15 22-l8", "ply 2 (22-l8): not a move"},
		{"cut short", "11-15 22-", "ply 2 (22-): not a move"},
		{"no dash", "11-15 23-19 811 2217", "ply 3 (811): not a move"},
		{"no dash or space", "1.1115 2319", "ply 1 (1.1115): not a move"},
		{"no dash after a word", "Moves 1115 2319", "(2319): not a move"},
		{"no space", "11-15 22-1815x22", "ply 2 (22-1815x22): not a move"},
		{"another sign", "11-15 23/19 8/11", "ply 2 (23/19): not a move"},
		{"dots", "11-15 23.19", "ply 2 (23.19): not a move"},
		{"commas", "11-15 23,19", "(19): not a move"},
		{"half a move", "1. 11-15 23-19 2. 8", "ply 3 (8): not a move"},
		{"chess", "1. e4 e5", "ply 1 (e4): not a move"},
		{"light square", `[GameType "21"] c3-c4`, "dark squares"},
		{"bad FEN", `[FEN "B:W1:B5"]`, "crowning row"},
		{"setup", `11-15 /FEN "B:W32:B1"/ 1-5`, "setup among the moves"},
		{"open comment", "11-15 {and then", "line 5: a comment is never closed"},
		{"open bracket", "11-15 (9-13 *", "line 5: a round bracket is never closed"},
		{"too deep", "11-15 " + strings.Repeat("(9-13 ", 101) + strings.Repeat(")", 101), "limit of 100"},
		{"stray brace", "11-15 {one} 22-18 two} 15x22", "braces do not match"},
		{"too many tokens", "11-15 " + strings.Repeat("{}()", 140_000), "limit of 400000"},
		{"too many tags", strings.Repeat(`[A ""]`, 1000) + " 11-15", "limit of 1000 tags"},
		{"too many plies", `[FEN "B:WK32:BK1"]` + strings.Repeat(shuffle, board.MaxPlies/4) + "1-5", "limit of 20000 plies"},
		{"too long", "11-15 {" + strings.Repeat("x", 4<<20) + "}", "limit of 4 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			games, refusals := readAll("[Event \"a\"]\n9-13 *\n\n[Event \"b\"]\n" + c.text + "\n\n[Event \"c\"]\n10-14 {fine} *")
			if len(games) != 2 || len(refusals) != 1 || games[1].Place.Game != 3 || games[1].Tag("Event") != "c" {
				t.Fatalf("got %d games and errors %v", len(games), refusals)
			}
			if got := refusals[0].Error(); !strings.HasPrefix(got, "test.pdn:4: game 2: ") || !strings.Contains(got, c.cause) {
				t.Errorf("got %q, want the place and %q", got, c.cause)
			}
			if errors.Is(refusals[0], pdn.ErrOtherGame) {
				t.Errorf("taken for another game: %v", refusals[0])
			}
		})
	}
}

func TestLimitsAreInclusive(t *testing.T) {
	deep := readOne(t, "11-15 "+strings.Repeat("(9-13 ", 100)+strings.Repeat(")", 100))
	if got := strings.Count(deep.String(), "("); got != 100 {
		t.Errorf("kept %d variations of 100", got)
	}
	long := readOne(t, `[FEN "B:WK32:BK1"]`+strings.Repeat(" 1-5 32-28 5-1 28-32", board.MaxPlies/4))
	if got := long.Replay().Plies(); got != board.MaxPlies {
		t.Errorf("replayed %d plies", got)
	}
}

func TestGamesOnOneEndlessLine(t *testing.T) {
	game := `[Event "` + strings.Repeat("x", 10000) + `"] 11-15 22-18 * `
	if games, refusals := readAll(strings.Repeat(game, 500)); len(games) != 500 || len(refusals) > 0 {
		t.Errorf("got %d games and %d errors", len(games), len(refusals))
	}
}

func TestOtherGames(t *testing.T) {
	for text, cause := range map[string]string{
		`[GameType "20,W,10,10,N2,0"] *`:   "10x10",
		`[GameType "23"] 11-15`:            "pool",
		`[GameType "77"] 11-15`:            "77",
		`[Variant "American Pool"] c3-d4`:  "Pool",
		"32-28 19-23 37-32":                "10x10",
		`[FEN "W:W31-50:B1-20"] *`:         "10x10",
		"21-18 10-14":                      "Italian",
		"22-18 11-15":                      "Italian",
		"c3-d4 f6-e5":                      "Czech",
		`[Event "Pan-American Cup"] c3-d4`: "Czech",
		`[FEN "W:Wa1,c1:Bh8"] *`:           "algebraic",
		`[GameType "25"] c3-d4 {left open`: "Russian",
	} {
		games, refusals := readAll(text)
		if len(games) > 0 || len(refusals) != 1 || !errors.Is(refusals[0], pdn.ErrOtherGame) || !strings.Contains(refusals[0].Error(), cause) {
			t.Errorf("%s: got %d games and errors %v, want a refusal that says %q", text, len(games), refusals, cause)
		}
	}
}

func TestFaultyFENLines(t *testing.T) {
	for line, cause := range map[string]string{
		"B:W33:B1":      "square 33",
		"X:W32:B1":      "side to move",
		"W32,31:B1":     "expected the side to move",
		"B:W32 B1":      "is not a square",
		"B:W32:B1,2x":   `"2X" is not a square`,
		"B:W32:B1.2":    "is not a square",
		"B:W32:B1 2,3":  "comma is missing",
		"B:W32:B1,2 K3": "comma is missing",
	} {
		// On the first line it must not pass for a title.
		games, refusals := readAll(line + "\nB:W32:B1")
		if len(games) != 1 || len(refusals) != 1 || refusals[0].Line != 1 || !strings.Contains(refusals[0].Error(), cause) {
			t.Errorf("%s: got %d positions and errors %v, want %q", line, len(games), refusals, cause)
		}
	}
}

func TestProse(t *testing.T) {
	if games, refusals := readAll("B:W32:B1\nhello\nB:W31:B1"); len(games) != 2 || len(refusals) != 1 || refusals[0].Line != 2 {
		t.Errorf("among FEN lines: got %d positions and errors %v", len(games), refusals)
	}
	if _, refusals := readAll("Dear Sir,\nno games here."); len(refusals) != 1 || refusals[0].Line != 1 {
		t.Errorf("alone: got errors %v", refusals)
	}
	if games, refusals := readAll(" \n\n"); len(games)+len(refusals) > 0 {
		t.Errorf("no text: got %d games and errors %v", len(games), refusals)
	}
	if _, refusals := readAll("\x1f\x8b\x08\x00\x00\x00"); len(refusals) != 1 || !strings.Contains(refusals[0].Error(), "not a text file") {
		t.Errorf("gzip: got errors %v", refusals)
	}
}

func TestReadErrorIsNotTakenForTheEnd(t *testing.T) {
	broken := errors.New("disk fault")
	r := pdn.NewReader(io.MultiReader(strings.NewReader("9-13 *\n11-15 22-18\n"), iotest.ErrReader(broken)), "")
	for i, want := range []error{nil, broken, io.EOF} {
		if _, err := r.Next(); !errors.Is(err, want) {
			t.Fatalf("call %d: got %v, want %v", i+1, err, want)
		}
	}
}

// tripwire fails a test that reads from it: on a pipe, that read would wait.
type tripwire struct{ t *testing.T }

func (w tripwire) Read([]byte) (int, error) {
	w.t.Error("read beyond the record")
	return 0, io.EOF
}

func TestReadsNoFurtherThanTheRecord(t *testing.T) {
	for _, text := range []string{"B:W32:B1\n", "B:W32:B1 label\r", "B:W99:B1\r\n", "[Event \"a\"]\n11-15 *\n", "11-15 11-15 1-0\n"} {
		if _, err := pdn.NewReader(io.MultiReader(strings.NewReader(text), tripwire{t}), "").Next(); errors.Is(err, io.EOF) {
			t.Errorf("%q gave no record", text)
		}
	}
}

func TestPlayMoves(t *testing.T) {
	game := board.NewGame(board.Start())
	if err := pdn.PlayMoves(game, "1. 11-15, 22-18!\n2. 15-22"); err != nil || game.Plies() != 3 {
		t.Errorf("got %d plies and %v", game.Plies(), err)
	}
	for _, text := range []string{"11-15 oops", "1115", "1115. 2319.", "11-15 11-15"} {
		if pdn.PlayMoves(board.NewGame(board.Start()), text) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
