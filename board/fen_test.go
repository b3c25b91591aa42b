package board_test

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

var fenSpellings = map[string]string{
	"B:W21-32:B1-12":             board.Start().String(),
	"W:WK19,K23:B12,K28":         "W:WK19,K23:B12,K28",
	"W:BK28,12:WK23,K19.":        "W:WK19,K23:B12,K28",
	` [FEN "w:wk19, k23 :r12"] `: "W:WK19,K23:B12",
	`"R:W K19:B 09,".`:           "B:WK19:B9",
	"“B:WK1–3:BK30-K31”":         "B:WK1,K2,K3:BK30,K31",
	"W:BK1,5":                    "W:W:BK1,5",
	"B:W22:B6,10:H0:F1":          "B:W22:B6,10",
	"B:W32:B":                    "B:W32:B",
	"B:W21,\u00a022:B1\r\n":      "B:W21,22:B1",
}

func TestParseFEN(t *testing.T) {
	for text, want := range fenSpellings {
		if got := testgames.Position(t, text).String(); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestRefusedFEN(t *testing.T) {
	for text, cause := range map[string]string{
		"":                           "expected the side to move",
		"B:W21:B1:W22":               "two lists",
		"?:W21:B1":                   "write B or W for the ?",
		"W:Wc3:Bd6":                  "c3 is an algebraic square",
		"B:W21 B1":                   "not a square number",
		"X:W21:B1":                   `side to move is "X"`,
		"W::.":                       "lacks a colour",
		"B:W21:W22":                  "White is listed twice",
		"B:W33:B1":                   "square 33 is outside 1-32",
		"B:W0:B1":                    "square 0 is outside 1-32",
		"B:W99999999999999999999:B1": "outside 1-32",
		"B:W9:B9":                    "square 9 is used twice",
		"B:W21,K21:B1":               "square 21 is used twice",
		"B:W2 1:B1":                  `"2 1" is not a square number`,
		"B:W24-21:B1":                "runs backwards",
		"B:W4:B1":                    "a White man stands on its crowning row, on square 4",
		"B:W21:B29":                  "a Black man stands on its crowning row, on square 29",
		"B:W21:B1-13":                "Black has 13 pieces",
		"B:W20-32:B1":                "White has 13 pieces",
	} {
		if _, err := board.ParseFEN(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: error %v, want %q", text, err, cause)
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	for text := range fenSpellings {
		f.Add(text, "11-15")
	}
	f.Add(crowded, "5x14x23x30")
	f.Fuzz(func(t *testing.T, fen, move string) {
		p, err := board.ParseFEN(fen)
		if err != nil {
			if len(err.Error()) > 1500 {
				t.Fatalf("the error is %d bytes long", len(err.Error()))
			}
			return
		}
		if again, err := board.ParseFEN(p.String()); err != nil || again != p {
			t.Fatalf("%v reads back as %v, %v", p, again, err)
		}
		if m, err := p.ParseMove(move); err == nil {
			if err := board.NewGame(p).Play(m); err != nil {
				t.Fatal(err)
			}
		}
	})
}
