package pdn_test

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// outline describes each record: its start unless that is the usual one, its
// plies, its label, and a ! for each warning. A refusal is its line and cause.
func outline(source io.Reader) (records []string) {
	for game, refusal := range pdn.NewReader(source, "").All() {
		if refusal != nil {
			records = append(records, fmt.Sprintf("line %d: %v", refusal.Line, refusal.Err))
			continue
		}
		text := fmt.Sprint(len(game.Main.Plies), " ", game.Label)
		if game.Start != board.Start() {
			text = game.Start.String() + " " + text
		}
		records = append(records, strings.TrimSpace(text)+strings.Repeat("!", len(game.Warnings)))
	}
	return records
}

type outlineCase struct {
	name, text string
	want       []string // a refusal's need only begin so
}

func checkOutlines(t *testing.T, cases []outlineCase) {
	t.Helper()
	for _, c := range cases {
		got := outline(strings.NewReader(c.text))
		if !slices.EqualFunc(got, c.want, func(got, want string) bool {
			return got == want || strings.HasPrefix(want, "line") && strings.HasPrefix(got, want)
		}) {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestTables(t *testing.T) {
	const two = "B:W22,32:B9,23"
	checkOutlines(t, []outlineCase{
		{"a note names moves", "id,fen,note\n1,\"" + two + "\",draw 9-13 22-18\n2,B:W30:B1,win", []string{two + " 0 1 draw 9-13 22-18", "B:W30:B1 0 2 win"}},
		{"a column of solutions", "id\tfen\tsolution\n1\t" + two + "\t9-13 22-18", []string{two + " 0 1 9-13 22-18"}},
		{"moves before the FEN", "moves\tFEN\n9-13 22-18\t" + two, []string{two + " 0 9-13 22-18"}},
		{"the same with no header", "9-13 22-18\t" + two, []string{two + " 0 9-13 22-18"}},
		{"a number after the FEN", "name,fen,moves\nkings,B:WK32:BK1,12", []string{"B:WK32:BK1 0 kings 12"}},
		{"commas without quotes", "name,fen,moves\nx," + two + ",12", []string{two + " 0 x 12"}},
		{"commas in a note too", "fen,note\n" + two + ",nice, short", []string{two + " 0 nice short"}},
		{"a FEN in quotes takes no more", "fen,note\n\"B:W30:B1\",3, nice", []string{"B:W30:B1 0 3 nice"}},
		{"a row that is short", "name,fen,note\nx,B:W22,32:B9", []string{"line 2: the row's cells do not match"}},
		{"a looser name", "Position,Moves\nB:WK32:BK1,12", []string{"B:WK32:BK1 0 12"}},
		{"a title is no header", "Problems, position, result\n" + two, []string{two + " 0"}},
		{"as a spreadsheet saves it", "sep=;\nProblems;;\n;;\n#;fen;note\n;" + two + ";a\n;;\n# checked\n2;B:W30:B1;", []string{two + " 0 a", "B:W30:B1 0 2"}},
		{"a cell of two lines", "fen,note\nB:W30:B1,\"try\n1-5, \"\"then\"\"\"\nB:W31:B1,b", []string{`B:W30:B1 0 try 1-5, "then"`, "B:W31:B1 0 b"}},
		{"a first cell of two lines", "note,fen\n\"see\n\n[Event \"\"a\"\"]\n# B:W5:B1\",B:W30:B1", []string{`B:W30:B1 0 see [Event "a"] # B:W5:B1`}},
		{"a header of two lines", "\"old\nposition\";fen\nB:W5:B1;B:W30:B1", []string{"B:W30:B1 0 B:W5:B1"}},
		{"a cell of many lines", "note,position\n\"" + strings.Repeat("\n", 500) + "a\",B:W30:B1", []string{"B:W30:B1 0 a"}},
		{"whole games in cells", "id,pdn\n1,\n2,\"[FEN \"\"B:W30:B1\"\"]\n\n1-5 *\"", []string{"line 2: the row has nothing", "B:W30:B1 1"}},
		{"one column", "pdn\n\"1. 11-15\n23-19\"\n9-13, 22-18, 5-9", []string{"2", "3"}},
		{"a first row with no game", "id,pdn\n1,forfeit\n2,9-13", []string{"line 2: in the column", "1"}},
		{"rows numbered with #", "id,fen\n#1,B:W30:B1\n# 2,B:W31:B1", []string{"B:W30:B1 0 #1"}},
		{"a spreadsheet's errors", "id,fen\n#N/A,B:W30:B1\n#DIV/0!,B:W31:B1\n#old,B:W32:B1", []string{"B:W30:B1 0 #N/A", "B:W31:B1 0 #DIV/0!"}},
		{"the same with no header", "#WERT!;B:W30:B1", []string{"B:W30:B1 0 WERT!"}},
		{"two games in a cell", "id,pdn\n1,9-13 1-0 11-15", []string{`line 2: the column "pdn" must hold one game`}},
		{"moves split at their commas", "id,moves\n1,11-15, 23-19", []string{"line 2: the row has more cells"}},
		{"a quote left open", "note\tfen\n\"Old\tB:W30:B1\nb\tB:W31:B1", []string{`B:W30:B1 0 "Old`, "B:W31:B1 0 b"}},
		{"faulty rows", "id,fen\n1,\n2,B:W33:B1\n3,B:W30:B1", []string{"line 2: the row has nothing", "line 3: invalid FEN", "B:W30:B1 0 3"}},
		{"copied from Markdown", "```csv\nid,fen\n1,B:W30:B1\n```", []string{"B:W30:B1 0 1"}},
		{"two tables", "id,fen\n1,B:W30:B1\nfen\tid\nB:W31:B1\t2", []string{"B:W30:B1 0 1", "B:W31:B1 0 2"}},
		{"games", "Black,Moves,note\nAnn,11-15 22-18,15x22 next\nBob,9-13,", []string{"2", "1"}},
		{"no known name", "name,note,setup\nA,\"see\nB:W5:B1\n9-13 22-18\",\"" + two + "\"\nB,x,B:W30:B1", []string{two + " 0 A see B:W5:B1 9-13 22-18", "B:W30:B1 0 B,x"}},
		{"no header", two + ";\"B:W5:B1\nis alike\"\n" + two + ",\"a\nB:W5:B1\"", []string{two + " 0 B:W5:B1 is alike", two + " 0 a B:W5:B1"}},
		{"quotes in labels", "B:W30:B1 \"Old\nB:W31:B1 a 12\" board", []string{`B:W30:B1 0 "Old`, `B:W31:B1 0 a 12" board`}},
		{"a Markdown table", "| id | fen |\n|---|:--|\n| 1 | " + two + " |", []string{two + " 0 1"}},
		{"only a header", "id,fen\n", []string{"line 1: there is no game or position"}},
	})
	if game := readOne(t, "Black,Moves,result\nAnn,11-15,1-0"); game.Player(board.Black) != "Ann" || game.Result() != pdn.BlackWins {
		t.Errorf("the cells gave the tags %q", game.Tags)
	}
}

func TestTextWithNoPosition(t *testing.T) {
	refused := []string{"line 1: this is JSON"}
	checkOutlines(t, []outlineCase{
		{"JSON object", "{\n  \"positions\": [\n    \"B:W22:B6\"\n  ]\n}", refused},
		{"JSON lines", `{"fen":"B:W22:B6"}` + "\n" + `{"fen":"B:W22:B7"}`, refused},
		{"JSON array", `["B:W22:B6", "B:W22:B7"]`, refused},
		{"JSON array over lines", "[\n\"B:W22:B6\"\n]", refused},
		{"remarks", "\n% nothing yet\n", []string{"line 2: there is no game or position"}},
		{"a comment", "{B:W22:B6}", []string{"line 1: there is no game or position"}},
		{"two FENs on a line", "B:W22:B6 B:W22:B7", []string{"B:W22:B6 0 B:W22:B7!"}},
	})
}

func TestListsOfOpenings(t *testing.T) {
	checkOutlines(t, []outlineCase{
		{"three plies", "10-14 22-18 07-10\n12-16 24-20 08-12\n11-16 23-18 16-20", []string{"3", "3", "3"}},
		{"spaced and numbered", "1 10-14 22-18 7-10\n\n2 12-16 24-20 8-12\n", []string{"3", "3"}},
		{"each from move 1", "1. 11-15 23-19\n1. 9-14 22-17", []string{"2", "2"}},
		{"the third line tells", "11-15 23-19\n9-14 22-17\n11-15 24-20", []string{"2", "2", "2"}},
		{"a faulty line", "9-13\n9-14\n9-15\n10-14", []string{"1", "1", "line 3: line 3, ply 1", "1"}},
		{"a game after the list", "9-13\n9-14\n10-14\n11-15 22-18\n15x22", []string{"1", "1", "1", "3"}},
		{"an opening with no dashes", "9-13 *\n1115 2319\n", []string{"1", "line 2: line 2, ply 1 (1115): not a move"}},
		{"a date is a title", "12. 5. 1950\n[Event \"a\"] 9-13 *", []string{"1"}},
		{"so are two numbers with more", "10 14 May\n9-13 *\n12 05 1950\n[Event \"a\"] 9-13 *\n3 4 man endings\nB:W30:B1", []string{"1", "1", "B:W30:B1 0"}},
		{"spaced moves are none", "9 14 22 18 Double Corner *\n9 14 {good} 22 18 *\n*9 14 draws *", []string{"2!", "2", "1!"}},
		{"the game after mistyped moves", "1115 2319\n[Event \"a\"] 9-13 *", []string{"line 1: line 1, ply 1 (1115): not a move", "1"}},
		{"nothing tells", "11-15 23-19\n9-14 22-17", []string{"4!"}},
		{"the numbers tell", "1. 11-15 23-19\n2. 9-14 22-17", []string{"4"}},
		{"a game", "11-15 23-19\n9-14 22-17\n5-9 17-13", []string{"6"}},
	})
}

func TestSolutionBelowItsFEN(t *testing.T) {
	const shot, problem = "W:W19,27,31:B5,12,17", "White to play and win\nW:W19,27,31:B5,12,17.\n\n19-16 12-19 27-23 19-26 31-13\n"
	checkOutlines(t, []outlineCase{
		{"one", problem, []string{shot + " 5"}},
		{"two", problem + "\n" + problem, []string{shot + " 5", shot + " 5"}},
		{"one without", shot + "\n19-16\nB:W30:B1 next\nB:W31:B1\n1-5", []string{shot + " 1", "B:W30:B1 0 next", "B:W31:B1 1"}},
		{"a faulty one", shot + "\n19-14", []string{"line 1: line 2, ply 1 (19-14): illegal move 19-14 in " + shot}},
		{"beside a tag, to a terminator", `[FEN "` + shot + `"] Solution: 19-16 12x19 *`, []string{shot + " 2!!"}},
		{"a game", shot + "\n11-15", []string{shot + " 0", "1"}},
		{"either", "B:W32:B11\n11-15", []string{"B:W32:B11 1!"}},
	})
	// A pipe that has not yet brought the moves is not waited for, the first time.
	got := outline(iotest.OneByteReader(strings.NewReader(problem + "\n" + problem)))
	if want := []string{shot + " 0", shot + " 5!", shot + " 5"}; !slices.Equal(got, want) {
		t.Errorf("from a slow pipe: got %q, want %q", got, want)
	}
}

func TestPydraughtsTournament(t *testing.T) {
	const game = `[Site "pydraughts"] [ResultType "International"] [GameType "%s"] [Result "%s"] [FEN "%s"] %s %[2]s`
	start := board.Start().String()
	for _, gameType := range []string{"20", "21"} {
		for written, want := range map[string]pdn.Result{"2-0": pdn.WhiteWins, "0-2": pdn.BlackWins, "1-1": pdn.Drawn} {
			got := readOne(t, fmt.Sprintf(game, gameType, written, start, "1... 09-13 2. 22-18 10-15"))
			if got.Result() != want || len(got.Main.Plies) != 3 || len(got.Warnings) > 0 {
				t.Errorf("GameType %s, %s: got %v with warnings %v, want %v", gameType, written, got.Result(), got.Warnings, want)
			}
			checkRewrite(t, got)
		}
	}
	for fen, move := range map[string]string{"W:W31-50:B1-20": "32-28", board.Start().Pass().String(): "22-18"} {
		if got := outline(strings.NewReader(fmt.Sprintf(game, "20", "2-0", fen, move))); !strings.Contains(got[0], "another game") {
			t.Errorf("%s: got %q", fen, got)
		}
	}
}

func TestDoubleForfeit(t *testing.T) {
	if game := readOne(t, "11-15 0-0"); game.Tag("Result") != "0-0" || !game.Terminated || moveText(game) != "1. 11-15" {
		t.Errorf("got\n%v", game)
	}
}

func TestFaultyGameKeepsItsBeginning(t *testing.T) {
	_, refusals := readAll("[Black \"Ann\"]\n11-15 {good} 22-18 9-13 18x11 *")
	partial := refusals[0].Partial
	if partial.Player(board.Black) != "Ann" || moveText(partial) != "1. 11-15 {good} 1... 22-18" || refusals[0].Rest() != "9-13 18x11 *" {
		t.Errorf("got\n%vand the rest %q", partial, refusals[0].Rest())
	}
}

// All that is allocated is counted, which is more than is ever held at once.
func TestDenseRecordsTakeLittleMemory(t *testing.T) {
	const size = 4_000_000
	for _, unit := range []string{"{}()", "{a}", "(9-13)", "! ", "a 9-13 ", "\n%", `[A ""]`} {
		text := "11-15 " + strings.Repeat(unit, size/len(unit))
		if unit[0] == '[' {
			text = text[6:]
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, refusals := readAll(text)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 30*size || len(refusals) != 1 || !strings.Contains(refusals[0].Error(), "limit") {
			t.Errorf("%q: took %d MB, with errors %v", unit, taken>>20, refusals)
		}
	}
}

func TestBranches(t *testing.T) {
	game := readOne(t, "11-15 (9-13 22-18 (21-17 5-9) (24-20)) 22-18 15x22 25x18 (26x17)")
	var got []string
	for b := range game.Branches() {
		got = append(got, fmt.Sprint(b.Number, b.Before.Moves(), b.Line.Plies[0].Move))
	}
	want := []string{"0 [] 11-15", "1 [] 9-13", "2 [9-13] 21-17", "3 [9-13] 24-20", "4 [11-15 22-18 15x22] 26x17"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
