package pdn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

const (
	exchange  = "1. 11-15 22-18 2. 15x22 25x18"
	twoRoutes = `[FEN "B:W14,15,22,23:B10"] ` // 10x17x26 or 10x19x26
	double    = `[FEN "B:W14,22,32:B9"] `     // 9x18x25
)

// ring is the one spelling that the writer gives to both directions.
var ring = func() string {
	position, _ := board.ParseFEN("B:W14,15,22,23:BK10")
	return position.Moves()[0].String()
}()

// moveText returns the main line as the writer spells it, on one line.
func moveText(game *pdn.Game) string {
	return strings.ReplaceAll(game.Main.Text(int(game.Start.Turn())), "\n", " ")
}

var moveForms = []struct {
	name, text, want string
	warnings         int
}{
	{"signs swapped", "1. 11x15 22x18 2. 15-22 25-18", exchange, 0},
	{"colon", "1. 11-15 22-18 2. 15:22 25:18", exchange, 0},
	{"capital X, times sign", "1. 11-15 22-18 2. 15X22 25×18", exchange, 0},
	{"dashes", "1. 11–15 22—18 2. 15x22 25x18", exchange, 0},
	{"leading zero", "1. 09-13 22-18 2. 05-09", "1. 9-13 22-18 2. 5-9", 0},
	{"padded squares", "1.  9-13 22 - 18 2.  5- 9", "1. 9-13 22-18 2. 5-9", 0},
	{"a lone dash joins nothing", "1. 11-15 - 22-18", "1. 11-15 22-18", 0},
	{"two ends", double + "9x25", "1. 9x18x25", 0},
	{"two routes, first replays", twoRoutes + "10x26 15-11", "1. 10x17x26 15-11", 0},
	{"two routes, second replays", twoRoutes + "10x26 14-9", "1. 10x19x26 14-9", 0},
	{"separate hops", double + "1. 9x18 18x25 2. 32-27", "1. 9x18x25 32-27", 0},
	{"hops with a comment between", double + "9x18 {again} 18x25", "1. 9x18x25 {again}", 0},
	{"hops choose the route", twoRoutes + "10x19 19x26", "1. 10x19x26", 0},
	{"ring the other way round", `[FEN "B:W14,15,22,23:BK10"] 10x17x26x19x10`, "1. " + ring, 0},
	{"algebraic by Variant", `[Variant "American/English"] 1. c3-d4 f6-e5 2. d4xf6 g7e5`, exchange, 0},
	{"algebraic by GameType", `[GameType "21,B,8,8,A0,0"] 1. c3-d4`, "1. 11-15", 0},
	{"algebraic by Event", `[Event "Club night, English draughts"] 1. c3-d4`, "1. 11-15", 0},
	{"no numbers", "11-15 22-18 15x22 25x18", exchange, 0},
	{"wrong numbers", "7. 11-15 7. 22-18\n1. 15x22 1... 25x18", exchange, 0},
	{"number on the line before", "1. 11-15 22-18 2.\n15x22 25x18", exchange, 0},
	{"numbers of other shapes", "1) 11-15 ... 22-18 2: 15x22 2 25x18", exchange, 0},
	{"numbers touching moves", "1.11-15 1...22-18 2.15x22 25x18.", exchange, 0},
	{"commas", "11-15, 22-18,15x22; 25x18", exchange, 0},
	{"spaces for dashes", "9 14 22 18", "1. 9-14 22-18", 0},
	{"spaces for White's dashes", "1. 9-14 22 18 2.5-9 18 15, 11 18 23-19", "1. 9-14 22-18 2. 5-9 18-15 3. 11x18 23-19", 0},
	{"a star before a move", "*11-15 *22 18 15x22*25x18", "1. 11-15 $7 22-18 $7 2. 15x22 $7 25x18", 0},
	{"keys to notes", "11-15---A,22-18---12", "1. 11-15 {---A} 1... 22-18 {---12}", 2},
	{"a number with no move", "1. 11-15 22-18 2. 1-0", "1. 11-15 22-18", 0},
	{"numbers in a sentence", "11-15 lost in 23 moves in 1914.", "1. 11-15 {lost in 23 moves in 1914.}", 1},
	{"a score among the moves", "11-15 0.35 22-18 77", "1. 11-15 {0.35} 1... 22-18 {77}", 2},
	{"numbers out of order", "1. 11-15 5 22-18 2 15x22 ... 25x18 3. *", "1. 11-15 {5} 1... 22-18 2. 15x22 25x18", 1},
	{"two results", "11-15 1-0 0-1", "1. 11-15 {0-1}", 1},
	{"White first from a FEN", `[FEN "W:W32:B1"] 1. 32-27 1-5`, "1... 32-27 2. 1-5", 0},
	{"marks", "11-15! 22-18?? 15x22(?) 25x18 !?", "1. 11-15! 22-18?? 2. 15x22(?) 25x18!?", 0},
	{"glyphs", "11-15$1 22-18 $14 15x22* 25x18!*", "1. 11-15 $1 22-18 $14 2. 15x22 $7 25x18! $7", 0},
	{"glued words", "11-15 22-18Whitelostontime. 1-0", "1. 11-15 22-18 {Whitelostontime.}", 1},
	{"bare words", "11-15 and White resigned", "1. 11-15 {and White resigned}", 1},
	{"a sentence that begins with a move", "1. 10-14 24-20\n\n11-15 is the usual choice.\n\n2. 7-10", "1. 10-14 24-20 {11-15 is the usual choice.} 2. 7-10", 1},
	{"or with two", "1. 10-14 24-20\n\n11-15 22-18 is the usual line.", "1. 10-14 24-20 {11-15 22-18 is the usual line.}", 1},
	{"such a sentence at the end", "1. 10-14 24-20\n11-15 is usual.", "1. 10-14 24-20 {11-15 is usual.}", 1},
	{"such a sentence told by what follows", "1. 10-14\n22-18 is usual\n1... 24-20", "1. 10-14 {22-18 is usual} 1... 24-20", 1},
	{"a move within a sentence", "1. 10-14 24-20 and now 11-15 is best", "1. 10-14 24-20 {and now 11-15 is best}", 1},
	{"a numbered move within a sentence", "1. 10-14 24-20\nBetter is 2. 11-15 here.", "1. 10-14 24-20 {Better is 2. 11-15 here.}", 1},
	{"a sentence over two lines", "1. 10-14 24-20\nThe books give\n11-15.", "1. 10-14 24-20 {The books give 11-15.}", 1},
	{"a name among the moves", "1. 11-15 23-19 Old Fourteenth 2. 8-11 22-17", "1. 11-15 23-19 {Old Fourteenth} 2. 8-11 22-17", 1},
	{"moves that the game needs", "11-15 very good 22-18\n15x22", "1. 11-15 {very good} 1... 22-18 2. 15x22", 2},
	{"words after a wrapped move", "1. 11-15\n22-18 Black resigned", "1. 11-15 22-18 {Black resigned}", 2},
	{"a move named after the result", "11-15 1-0 since 9-13 wins", "1. 11-15 {since 9-13 wins}", 1},
	{"semicolon comment", "10-15 21-17 ; next time try 11-16\n;9-13\n*", "1. 10-15 21-17 {next time try 11-16} {9-13}", 0},
	{"semicolon comment that begins with a move", "10-15 21-17 ; 11-16 next time", "1. 10-15 21-17 {11-16 next time}", 1},
	{"semicolon before bare moves", "10-15 21-17 ; 11-16", "1. 10-15 21-17 2. 11-16", 1},
	{"nested braces", "11-15 {engine {+0.05/20} 22-18 (1-0 is {its} choice} 23-19", "1. 11-15 {engine (+0.05/20) 22-18 (1-0 is (its) choice} 1... 23-19", 0},
	{"as CheckerBoard saves a variation", "11-15 {1. 9-13 {rare} 22-18 {best}} 23-19", "1. 11-15 {1. 9-13 (rare) 22-18 (best)} 1... 23-19", 0},
	{"a brace that opens nothing", "11-15 {sad :-{ } 23-19", "1. 11-15 {sad :-( } 1... 23-19", 1},
	{"counters in the FEN", `[FEN "B:W22,24:B6,10,14:H0:F41"] 14-18`, "1. 14-18", 0},
	{"side to move left open", `[FEN "?:W32:B1"] 32-27`, "1... 32-27", 0},
	{"side to move left open for good", `[FEN "?:W32:B1"] *`, "", 1},
	{"one list of pieces", `[FEN "W:W32"] 32-27`, "1... 32-27", 0},
	{"algebraic FEN", `[GameType "21"] [FEN "B:WKe5,b8:Bc3"] c3-d4 e5xc3`, "1. 11-15 18x11", 0},
	{"result against the board", `[FEN "B:W18,27:B10"] 10-15 18x11 1-0`, "1. 10-15 18x11", 1},
	{"result as on the board", `[FEN "B:W18,27:B10"] 10-15 18x11 0-1`, "1. 10-15 18x11", 0},
	{"words after the result", "11-15 1-0 in 1 move {short}", "1. 11-15 {in 1 move} {short}", 1},
	{"prose in brackets", "11-15 (not 9-13 (the worst), as 22-18 wins 60% of games) 22-18",
		"1. 11-15 {not 9-13 (the worst), as 22-18 wins 60% of games} 1... 22-18", 0},
	{"a result in brackets ends nothing", "11-15 (game 2 was 1-0) 22-18", "1. 11-15 {game 2 was 1-0} 1... 22-18", 0},
	{"illegal variation", "11-15 (9-13 9-14) 22-18", "1. 11-15 {9-13 9-14} 1... 22-18", 1},
	{"nested variations", "11-15 (9-13 22-18 (21-17 {rare} (24-20)) 10-15) (12-16) 22-18",
		"1. 11-15 (1. 9-13 22-18 (1... 21-17 {rare} (1... 24-20)) 2. 10-15) (1. 12-16) 1... 22-18", 0},
	{"prose inside a variation", "11-15 (9-13 (a risk) 22-18)", "1. 11-15 (1. 9-13 {a risk} 1... 22-18)", 0},
	{"comment with brackets and a result", "11-15 {1-0 (so far [%clk 0:01]} 22-18", "1. 11-15 {1-0 (so far [%clk 0:01]} 1... 22-18", 0},
	{"comment before a game with no tags", "{from\nmemory}\n11-15", "{from memory} 1. 11-15", 0},
	{"comment that quotes a tag", "11-15 {see\n[Event \"Other\"]\n} 22-18", `1. 11-15 {see [Event "Other"] } 1... 22-18`, 0},
	{"play past a repetition", `[FEN "B:WK32:BK1"]` + strings.Repeat(" 1-5 32-28 5-1 28-32", 2) + " 1-6",
		"1. 1-5 32-28 2. 5-1 28-32 3. 1-5 32-28 4. 5-1 28-32 5. 1-6", 0},
}

func TestMoveForms(t *testing.T) {
	for _, form := range moveForms {
		t.Run(form.name, func(t *testing.T) {
			game := readOne(t, form.text)
			if got := moveText(game); got != form.want || len(game.Warnings) != form.warnings {
				t.Errorf("got %q with warnings %v, want %q with %d", got, game.Warnings, form.want, form.warnings)
			}
			checkRewrite(t, game)
		})
	}
}

func TestResults(t *testing.T) {
	for text, want := range map[string]pdn.Result{
		"11-15 1-0": pdn.BlackWins, "11-15 2-0": pdn.BlackWins, "11-15 0-1": pdn.WhiteWins, "11-15 0-2": pdn.WhiteWins,
		"11-15 1/2-1/2": pdn.Drawn, "11-15 1-1": pdn.Drawn, "11-15 ½-½": pdn.Drawn,
		"11-15 0.5 - 0.5": pdn.Drawn, "11-15 0,5–0,5": pdn.Drawn, "11-15 1/2 : 1/2": pdn.Drawn, "11-15 1 - 0": pdn.BlackWins,
		"11-15 *": pdn.NoResult, "11-15": pdn.NoResult, "11-15 0-0": pdn.NoResult,
		`[Result "0-2"] 11-15 *`:     pdn.WhiteWins,
		`[Result "*"] 11-15 0-1`:     pdn.WhiteWins,
		`[Result "1-0"] 11-15 0-1`:   pdn.BlackWins,
		`[FEN "W:W32:B1"] 32-27 1-0`: pdn.BlackWins,
	} {
		game := readOne(t, text)
		if game.Result() != want || len(game.Main.Plies) != 1 {
			t.Errorf("%s: got %v after %s, want %v", text, game.Result(), moveText(game), want)
		}
		if conflict := strings.Contains(text, `"1-0"`); conflict != (len(game.Warnings) > 0) {
			t.Errorf("%s: warnings %v", text, game.Warnings)
		}
		checkRewrite(t, game)
	}
}

func TestWhereGamesEnd(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{ // want has each game's first line and plies
		{"no terminator", "[Event \"a\"]\n11-15\n[Event \"b\"]\n9-13 22-18", "1:1 3:2"},
		{"tags touch the terminator", "[Event \"a\"] 11-15 0-1[Event \"b\"] 9-13 22-18 *", "1:1 1:2"},
		{"no tags", "11-15 1-0\n9-13 22-18 * 10-14", "1:1 2:2 2:1"},
		{"only a blank line", "1. 11-15\n\n2. 22-18\n\n1. 9-13", "1:2 5:1"},
		{"title", "Club games with 11-15, 1990-1999\n=====\n1. Introduction\n\n[Event \"a\"]\n11-15", "5:1"},
		{"title in the first line of moves", "Game one: 11-15 22-18", "1:2"},
		{"title that names two moves", "Compare 9-13 and 22-18.\n\n11-15", "3:1"},
		{"double forfeit", "11-15 0-0 9-13 22-18 0-0", "1:1 1:2"},
		{"two terminators", "11-15 1-0 *\n*\n\n9-13 *", "1:1 4:1"},
		{"problems with no terminator", "[Event \"a\"]\n[FEN \"B:W32:B1\"]\n\n[Event \"b\"]\n[FEN \"B:W31:B1\"]", "1:0 4:0"},
		{"problems with nothing between", "[Event \"a\"]\n[FEN \"B:W32:B1\"]\n[Event \"b\"]\n[FEN \"B:W31:B1\"]", "1:0 3:0"},
		{"FEN tags alone", "[FEN \"B:W32:B1\"]\n[FEN \"B:W31:B1\"]", "1:0 2:0"},
		{"repeated tag after a FEN", "[Event \"a\"]\n[FEN \"B:W32:B1\"]\n[Event \"b\"]\n1-5", "1:1"},
		{"double spacing", "[Event \"a\"]\n\n[Site \"x\"]\n\n[Event \"b\"]\n\n11-15", "1:1"},
		{"FEN lines among games", "11-15\nB:W32:B1\n[Event \"a\"] 9-13 *", "1:1 2:0 3:1"},
	} {
		games, refusals := readAll(c.text)
		var got []string
		for _, game := range games {
			got = append(got, fmt.Sprintf("%d:%d", game.Place.Line, len(game.Main.Plies)))
		}
		if strings.Join(got, " ") != c.want || len(refusals) > 0 {
			t.Errorf("%s: got %v and errors %v, want %s", c.name, got, refusals, c.want)
		}
	}
}

func TestTags(t *testing.T) {
	game := readOne(t, `[Event "one"][Event "two"]
[ Red "A. Black" ]
[P2 “B. White”]
[Date "spring of '46"]
[Round 3]
[Path "C:\games\"]
[Share "\\host\games"]
[Escaped "a \"b\" c\\d"]
[Unescaped "the "Old" one [sic]"]
[SetUp "1"]
[FEN "B:W32:B1"]
1-5`)
	want := []pdn.Tag{
		{Name: "Event", Value: "one"},
		{Name: "Event", Value: "two"},
		{Name: "Red", Value: "A. Black"},
		{Name: "P2", Value: "B. White"},
		{Name: "Date", Value: "spring of '46"},
		{Name: "Round", Value: "3"},
		{Name: "Path", Value: `C:\games\`},
		{Name: "Share", Value: `\\host\games`},
		{Name: "Escaped", Value: `a "b" c\d`},
		{Name: "Unescaped", Value: `the "Old" one [sic]`},
		{Name: "SetUp", Value: "1"},
		{Name: "FEN", Value: "B:W32:B1"},
	}
	if !slices.Equal(game.Tags, want) {
		t.Errorf("got %q\nwant %q", game.Tags, want)
	}
	if again := readOne(t, game.String()); !slices.Equal(again.Tags[:len(want)], want) {
		t.Errorf("rewritten as %q", again.Tags)
	}
	if black, white := game.Player(board.Black), game.Player(board.White); black != "A. Black" || white != "B. White" {
		t.Errorf("players: %q and %q", black, white)
	}
}

func TestFENForms(t *testing.T) {
	for fen, want := range map[string]string{
		"W:WK5,21,22,23:B1,2.":         "",
		`"W:WK5,21,22,23:B1,2"`:        "",
		`[FEN "W:WK5,21,22,23:B1,2"]`:  "",
		"W: W K5, 21, 22, 23 : B 1, 2": "",
		"w:wk5,21,22,23:b1,2":          "",
		"W:WK5,21-23:B1-2":             "",
		"W:B2,1:W23,K5,21,22":          "",
		"W:WK5,21,22,23:R1,2":          "",
		"R:W32:B":                      "B:W32:B",
		"W:W:B1":                       "W:W:B1",
	} {
		if want == "" {
			want = "W:WK5,21,22,23:B1,2"
		}
		texts := []string{fen}
		if !strings.Contains(fen, `"`) {
			texts = append(texts, `[FEN "`+fen+`"] *`, `[Setup "1"] [FEN "`+fen+`"] *`)
		}
		for _, text := range texts {
			if game := readOne(t, text); game.Start.String() != want || game.Label != "" {
				t.Errorf("%s: got %v labelled %q, want %s", text, game.Start, game.Label, want)
			}
		}
	}
}

func TestFENLabels(t *testing.T) {
	for line, want := range map[string]string{
		"B:W32:B1,2 first position":         "first position",
		"B:W32:B1,2 - 3 men":                "- 3 men",
		"B:W32:B1,2. 12th problem":          "12th problem",
		"B:W32:B1,2\t3, 4":                  "3, 4",
		"B:W32:B1,2 17":                     "17",
		"B:W32:B1,2 # White: to draw":       "White: to draw",
		"B:W32:B1,2;win":                    "win",
		`"B:W32:B1,2","a ""b"", c"`:         `a "b", c`,
		`[FEN "B:W32:B1,2"] first position`: "first position",
		"no-7\tB:W32:B1,2\twin":             "no-7 win",
		"Problem 7: B:W32:B1,2":             "Problem 7:",
	} {
		game := readOne(t, "Problems: a selection\n\n# checked\n"+line+"\n\n")
		if game.Start.String() != "B:W32:B1,2" || game.Label != want || game.Place != (pdn.Place{File: "test.pdn", Line: 4}) {
			t.Errorf("%s: got %v labelled %q at %v, want the label %q", line, game.Start, game.Label, game.Place, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const clean = "[White \"Zoë “Z”\"]\n1. 11-15 {café\nau lait} 22–18 1-0\n"
	want := readOne(t, clean).String()
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16 LE":         encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":         encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"Windows-1252":      encode(charmap.Windows1252),
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"no-break spaces":   strings.ReplaceAll(clean, " ", "\u00a0"),
		"DOS end mark":      clean + "\x1a",
		"no final line end": strings.TrimSpace(clean),
	} {
		if got := readOne(t, text).String(); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}
