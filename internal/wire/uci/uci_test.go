package uci

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
)

func TestCommandsReadBack(t *testing.T) {
	for _, line := range []string{"position startpos", "position startpos moves 11-15 22-18 15x22", "position fen W:W18,K30:B1,K5 moves 30-25"} {
		if game, err := ParsePosition(strings.TrimPrefix(line, "position"), nil); err != nil || FormatPosition(game) != line {
			t.Errorf("%q: %v", line, err)
		}
	}
	want := wire.Search{Clock: &wire.Clock{Remaining: time.Minute, Increment: time.Second, MovesToGo: 7}, MoveTime: time.Second, Nodes: 1 << 40, Depth: 3, Mate: 2}
	for _, position := range []board.Position{board.Start(), board.Start().Pass()} {
		line := FormatGo(want, position.Turn())
		if got, err := ParseGo(strings.TrimPrefix(line, "go"), position, Colours(), nil); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", line, got, err)
		}
	}
	for _, want := range []string{"", "two  words"} {
		name, value, _, err := ParseSetOption(strings.TrimPrefix(FormatSetOption("Book File", want), "setoption"), nil)
		if err != nil || name != "Book File" || value != want {
			t.Errorf("%q gave %q, %q, %v", want, name, value, err)
		}
	}
}

// heard returns what a host knows after the arguments of some info lines, with "|" between them.
func heard(lines string) (info wire.Info) {
	for line := range strings.SplitSeq(lines, "|") {
		info = ParseInfo(line, info)
	}
	return info
}

func TestParseInfo(t *testing.T) {
	for lines, want := range map[string]string{
		"depth 7 seldepth 9 multipv 1 score mate -3 nodes 40 pv 1-5|depth 8 multipv 2 score cp 1|string depth 2|nodes 50": "info depth 7 score mate -3 nodes 50",

		"depth  7\tscore  cp  12":                          "info depth 7 score cp 12",
		"pv 1-5 32-28 depth 4 score cp 3 nodes 1e3":        "info depth 4 score cp 3 nodes 1000",
		"score cp 3|pv 1-6 score cp -80 multipv 2":         "info score cp 3",
		"depth 3 string depth 9":                           "info depth 3",
		"score cp 900 lowerbound|nodes 5":                  "info score cp 900 lowerbound nodes 5",
		"score upperbound cp 900":                          "info score cp 900 upperbound",
		"score cp 900 lowerbound|score cp 20":              "info score cp 20",
		"depth 3 nodes 8|depth x nodes 999999999999999999": "info depth 3 nodes 8",
	} {
		if got := FormatInfo(heard(lines)); got != want {
			t.Errorf("%q gave %q, want %q", lines, got, want)
		}
	}
}

func TestSpacesInAnswers(t *testing.T) {
	if got := ParseOption("name  Move \tOverhead  type spin"); got != "Move Overhead" {
		t.Errorf("the option is %q", got)
	}
	if got := ErrorIn("info  string\terror:  no  memory"); got != "no  memory" {
		t.Errorf("the error is %q", got)
	}
}
