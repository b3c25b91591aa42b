package hub

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

func gameOf(t *testing.T, position string) *board.Game {
	t.Helper()
	game, err := uci.ParsePosition(position, nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestCommandsReadBack(t *testing.T) {
	for _, position := range []string{"startpos moves 11-15 22-18 15x22", "fen W:W18,K30:B1,K5", "fen B:W14,15,22,23:BK10 moves 10x10"} {
		want := gameOf(t, position)
		if got, err := ParsePosition(strings.TrimPrefix(FormatPosition(want), "pos"), false); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %v, %v", position, got, err)
		}
	}
	want := wire.Search{Clock: &wire.Clock{Remaining: time.Second / 2, Increment: time.Second, MovesToGo: 7}, MoveTime: time.Second, Nodes: 1 << 40, Depth: 3}
	var level Level
	if err := level.Parse(strings.TrimPrefix(FormatLevel(want), "level")); err != nil || !reflect.DeepEqual(level.Search(), want) {
		t.Errorf("got %+v, %v", level.Search(), err)
	}
}

func TestParseInfo(t *testing.T) {
	for lines, want := range map[string]string{
		`depth=4 mean-depth=9.5 score=-0.29 nodes=60 pv="1-5 depth=2"`: "info depth 4 score cp -29 nodes 60",

		"score = 0.5\tdepth =3 pv= nodes= 10000.0": "info depth 3 score cp 50 nodes 10000",
		"score=0.5 multipv=1|score=-2 multipv=2":   "info score cp 50",
		"depth=3 score=99.97":                      "info depth 3 score mate 2",
		"depth=4 score=-99.96":                     "info depth 4 score mate -2",
		"depth=1 score=100":                        "info depth 1 score mate 1",
		"score=89.9":                               "info score cp 8990",
		"score=-320":                               "info score cp -32000",
	} {
		var info wire.Info
		for line := range strings.SplitSeq(lines, "|") {
			info = ParseInfo(line, info)
		}
		if got := uci.FormatInfo(info); got != want {
			t.Errorf("%q gave %q, want %q", lines, got, want)
		}
	}
}

func TestParseDone(t *testing.T) {
	position := gameOf(t, "fen B:W14,15,22,23:B10").Position()
	for text, want := range map[string]string{
		"move=10x26x14x22": "10x17x26", "move=10x26x23x15 ponder=1-5": "10x19x26",
		"move = 10x26x14x22": "10x17x26", `ponder= 1-5	move ="10x26x14x22"`: "10x17x26",
		"move=10x26": "", "move=10x26x14x23": "", "move=10x26x14": "", "move=10": "", "move=": "", "": "", "move=10x26x99": "",
	} {
		move, err := ParseDone(text, position)
		if (err != nil) != (want == "") || err == nil && move.String() != want {
			t.Errorf("%q gave %v, %v", text, move, err)
		}
	}
}

func TestForcedEndsReadBack(t *testing.T) {
	for moves := -400; moves <= 400; moves++ {
		want := wire.Score{Known: true, Mate: true, Value: moves}
		if got := ParseInfo(FormatInfo(wire.Info{Score: want}, false), wire.Info{}).Score; got != want {
			t.Fatalf("%+v came back as %+v", want, got)
		}
	}
}

func TestParseSetParam(t *testing.T) {
	for text, want := range map[string]string{
		"name=hash value=8":                   "hash|8",
		"value=8 name=hash":                   "hash|8",
		"name = hash\tVALUE = 8":              "hash|8",
		"why=not value=8 x=1 name=hash y = 2": "hash|8",
		"name=hash value=8 MB":                "hash|8 MB",
		"name=Move Overhead value=20":         "Move Overhead|20",
		`value="a name=b" name="path" x=1`:    "path|a name=b",
		`name=path value=C:\My Books\run a=2`: `path|C:\My Books\run a=2`,
		`name=path value="a b" x=1`:           "path|a b",
		"name=path value=":                    "path|",
		"value= name=path":                    "path|",
	} {
		name, value, err := ParseSetParam(text, func(name string) bool { return name == "path" })
		if err != nil || name+"|"+value != want {
			t.Errorf("%q gave %q, %q, %v", text, name, value, err)
		}
	}
}
