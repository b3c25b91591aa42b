package client

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

func TestParseSpec(t *testing.T) {
	for text, want := range map[string]Spec{
		"": {},
		`name=my engine, cmd=C:\Program Files\e.exe,proto=hub`: {Name: "my engine", Command: `C:\Program Files\e.exe`, Hub: true},
		`"lib=a,b.so",dir=x,tc=40/60+0.5`:                      {Library: "a,b.so", Dir: "x", Limit: Limit{Clock: TimeControl{40, time.Minute, time.Second / 2}}},
		"option.Move Overhead=5,option.path=,option.x=a=b":     {Options: []Option{{"Move Overhead", "5"}, {"path", ""}, {"x", "a=b"}}},
		"arg=a b,arg=c,movetime=10ms,nodes=5,depth=3":          {Args: []string{"a b", "c"}, Limit: Limit{MoveTime: 10 * time.Millisecond, Nodes: 5, Depth: 3}},
		"tc=0+0.5":       {Limit: Limit{Clock: TimeControl{0, 0, time.Second / 2}}},
		"tc=40/1:30+1":   {Limit: Limit{Clock: TimeControl{40, 90 * time.Second, time.Second}}},
		"tc=1:30:00.5":   {Limit: Limit{Clock: TimeControl{0, 90*time.Minute + time.Second/2, 0}}},
		"tc=120:00+0:30": {Limit: Limit{Clock: TimeControl{0, 2 * time.Hour, 30 * time.Second}}},
		"tc=1s+10ms":     {Limit: Limit{Clock: TimeControl{0, time.Second, 10 * time.Millisecond}}},
	} {
		got, err := ParseSpec(text)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, %v", text, got, err)
		}
		if again, err := ParseSpec(got.Limit.String()); err != nil || again.Limit != got.Limit {
			t.Errorf("%v was read back as %v, %v", got.Limit, again.Limit, err)
		}
	}
}

func TestParseSpecRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"./engine": "cmd=PATH", "cmd=": "no value", "colour=x": "unknown key", "name=a,name=b": "twice",
		"lib=a,cmd=b": "lib= goes with none", "proto=xboard": "uci or hub", "name=a\nquit": "control character",
		"movetime=10": "such as 100ms", "movetime=10us": "1ms or more", "nodes=0": "from 1", "depth=-1": "from 1",
		"tc=0": "10+0.1", "tc=0+0": "10+0.1", "tc=1:75": "40/1:30", "tc=1:3": "40/1:30", "tc=:30": "40/1:30",
		"tc=10+": "10+0.1", "tc=1+-1s": "10+0.1", "tc=0/10": "10+0.1", "tc=NaN": "10+0.1", "tc=99999999999": "10+0.1",
		"tc=1,movetime=1s": "exclude each other",
	} {
		if _, err := ParseSpec(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestLocateTakesSpacesInPaths(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my engine.exe")
	if err := os.WriteFile(path, nil, 0o755); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string][]string{path: {path}, `"` + path + `" -x "a b"`: {path, "-x", "a b"}} {
		if got, err := Locate(Spec{Command: command}); err != nil || !slices.Equal(got.command, want) || got.Name != "my engine" {
			t.Errorf("%s gave %+v, %v", command, got, err)
		}
	}
	for _, spec := range []Spec{{Command: path + "x"}, {Library: path + "x"}, {Dir: path}} {
		if _, err := Locate(spec); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%+v gave %v", spec, err)
		}
	}
}

func gameFrom(t *testing.T, fen string, moves ...string) *board.Game {
	t.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	game := board.NewGame(position)
	for _, move := range moves {
		if err := game.PlayText(move); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func TestSearchCommands(t *testing.T) {
	clocks := &[2]Clock{{Remaining: time.Minute, Increment: time.Second}, {Remaining: 500 * time.Millisecond, Increment: time.Second, MovesToGo: 7}}
	for _, test := range []struct {
		request  Request
		uci, hub string
	}{
		{
			Request{Game: gameFrom(t, "B:W21-32:B1-12", "11-15", "22-18", "15x22"), Clocks: clocks},
			"position startpos moves 11-15 22-18 15x22|go btime 60000 wtime 500 binc 1000 winc 1000 movestogo 7",
			`pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves="11-15 22-18 15x22x18"|level moves=7 time=-0.5 inc=1|go think`,
		},
		{
			Request{Game: gameFrom(t, "B:W18,K30:B1,K5"), MoveTime: 9600 * time.Microsecond, Nodes: 5, Depth: 3},
			"position fen B:W18,K30:B1,K5|go movetime 10 nodes 5 depth 3",
			"pos pos=WeeBeeeeeeeeeeebeeeeeeeeeeeeWeeew|level move-time=0.0096 nodes=5 depth=3|go think",
		},
	} {
		for want, dialect := range map[string]dialect{test.uci: uciDialect(), test.hub: hubDialect()} {
			if commands := dialect.formatSearch(test.request.Game, test.request.search()); strings.Join(commands, "|") != want {
				t.Errorf("got %q, want %q", commands, want)
			}
		}
	}
}

func TestLastWordsSurviveAnyDivisionOfTheText(t *testing.T) {
	for text, want := range map[string]string{"loading\nno memory": "no memory", "loading\npanic: oh\n\nmain.go:3\n": "panic: oh"} {
		complaints := standardError{log: func(byte, string) {}}
		for i := range len(text) {
			_, _ = complaints.Write([]byte{text[i]})
		}
		if complaints.endLine(); *complaints.lastWords.Load() != want {
			t.Errorf("%q left %q", text, *complaints.lastWords.Load())
		}
	}
}

func TestDoubtsAboutWhichFileIsMeant(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("programs there are named by their endings")
	}
	t.Chdir(t.TempDir())
	for _, path := range []string{"bot", "one/bot", "one/only", "one/nets/a", "two/other", "Eng", "Eng 2/engine"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	for text, want := range map[string]string{
		"cmd=./bot,dir=one":     "not one/bot: paths are relative",
		"cmd=./bot hub,dir=one": "not one/bot",
		"cmd=./only,dir=one":    "one/only exists, but",
		"cmd=./Eng 2/e,arg=x":   `/Eng with the arguments ["2/e"]`,
		"cmd=./Eng 2":           `no program "./Eng 2"`,
		"cmd=./bot 3/e":         `no program "./bot 3/e"`,

		"cmd=./bot,dir=two": "", "cmd=./bot,dir=.": "", "cmd=one/bot nets/a,dir=one": "", "cmd=./Eng 2/engine": "",
		"cmd=./bot hub": "", "cmd=./bot two/new.log": "", "cmd=./Eng --net x/y": "", "cmd=./Eng,arg=2/e": "", "dir=one": "",
	} {
		spec, err := ParseSpec(text)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		if program, err := Locate(spec); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(program.Doubts(), "\n")
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestOptionsAreSentAsTheEngineSpellsThem(t *testing.T) {
	declared := []string{"Move Overhead", "tt-size", "own_book", "OwnBook"}
	for wanted, want := range map[string]string{
		"move-overhead": "Move Overhead", "MoveOverhead": "Move Overhead", "TT Size": "tt-size", "ownbook": "OwnBook", "own_book": "own_book", "move": "",
	} {
		if got, known := declaredName(declared, wanted); known != (want != "") || known && got != want {
			t.Errorf("%q gave %q, %v", wanted, got, known)
		}
	}
}
