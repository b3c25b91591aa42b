package pdn_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

func TestTagsHideNoGameFromCheckerBoard(t *testing.T) {
	for value, back := range map[string]string{
		"Final – game 2": "Final - game 2", "A—B": "A-B",
		"Ó Sé, Ôde": "", "Дима": "", "Галя и Дима": "", `5" disk`: "", "Д [1]": "Д (1)",
	} {
		if back == "" {
			back = value
		}
		game := readOne(t, "11-15")
		game.SetTag("Event", value)
		text := game.String()
		if quotes := strings.Count(text, `"`) + strings.Count(text, "\x93") + strings.Count(text, "\x94"); quotes%2 != 0 {
			t.Errorf("CheckerBoard counts %d quotes in\n%s", quotes, text)
		}
		if got := readOne(t, text).Tags; !slices.Equal(got, []pdn.Tag{{Name: "Event", Value: back}, {Name: "GameType", Value: "21"}}) || pdn.TagValue(value) != back {
			t.Errorf("%q reads back as %q", value, got)
		}
		checkRewrite(t, game)
	}
}

// writtenMoves returns a game's move text as it stands in a file, on one line.
func writtenMoves(game *pdn.Game) string {
	_, moves, _ := strings.Cut(game.String(), "]\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

func TestNotesAreWrittenForCheckerBoard(t *testing.T) {
	for text, want := range map[string]string{
		"% 1990 [draft]\n[Event \"a\"] 11-15":      "{1990 [draft]} 1. 11-15 *",
		"11-15 {a} $1 {b}\n% try 9-13\n22-18":      "1. 11-15 $1 {a || b || try 9-13} 22-18 *",
		"11-15 {a} (9-13 22-18) 22-18":             "1. 11-15 {a} (1. 9-13 22-18) 22-18 *",
		"11-15 (9-13 {a (b)} 22-18(?))":            "1. 11-15 (1. 9-13 {a [b]} 1... 22-18 {[?]}) {} *",
		"11-15 (9-13 {a || b}) {c}":                "1. 11-15 (1. 9-13 {a || b}) {c} *",
		`11-15 {"a"} 22-18 {[%clk 1]}`:             `1. 11-15 {"a"} 22-18 {[%clk 1]} *`,
		`11-15 {[%clk 1] "a"} 22-18 {[%clk 2]}`:    `1. 11-15 {[%clk 1] 'a'} 22-18 {[%clk 2]} *`,
		`[FEN "W:W32:B1"] 32-27 {a} 1-5 {b} 27-23`: "1... 32-27 {a} 2. 1-5 {b} 27-23 *",
	} {
		game := readOne(t, text)
		if got := writtenMoves(game); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
		checkRewrite(t, game)
	}
}

func TestJoinedCommentsComeApart(t *testing.T) {
	again := readOne(t, readOne(t, "11-15 {mine} {Kelso: +0.10}").String())
	if got := pdn.Comments(again.Main.Plies[0].Notes); !slices.Equal(got, []string{"mine", "Kelso: +0.10"}) {
		t.Errorf("got %q", got)
	}
}

func TestFlatten(t *testing.T) {
	game := readOne(t, "11-15! $3 {a} (9-13 22-18 {b} (21-17) 10-15) {c} 22-18?")
	for range 2 {
		game.Flatten()
		if got, want := writtenMoves(game), "1. 11-15 {! $3 a (1. 9-13 22-18 b (1... 21-17) 2. 10-15) c} 22-18? *"; got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestRemarksAreFenced(t *testing.T) {
	remarks := pdn.Remarks("[FEN \"B:W1:B5\"]\n1. 5-9 {x} *")
	if want := "%{\n%(FEN \"B:W1:B5\")\n%1. 5-9 (x) *\n%}\n"; remarks != want {
		t.Errorf("got %q, want %q", remarks, want)
	}
	game := readOne(t, remarks+"Title\n11-15")
	if !strings.HasPrefix(game.String(), remarks) || writtenMoves(game) != "{Title} 1. 11-15 *" {
		t.Errorf("rewritten as\n%v", game)
	}
	checkRewrite(t, game)
}
