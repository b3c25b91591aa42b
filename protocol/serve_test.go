package protocol_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/protocol"
)

// converse returns all the answers to a script.
func converse(t *testing.T, script string) string {
	t.Helper()
	var output strings.Builder
	if err := protocol.Serve(t.Context(), newFakeEngine(0), strings.NewReader(script), &output); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

func TestScriptsAsEditorsSaveThem(t *testing.T) {
	const script = "setoption name Move Overhead value 5\nposition fen B:W14,22:B9\nmoves\n"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(script)
		return text
	}
	for name, text := range map[string]string{
		"CRLF":               strings.ReplaceAll(script, "\n", "\r\n"),
		"byte-order mark":    "\uFEFF" + script,
		"no last line break": strings.TrimSpace(script),
		"tabs, blank lines":  "\n \n\t" + strings.ReplaceAll(script, " ", " \t") + "\n",
		"no-break spaces":    strings.ReplaceAll(script, " ", "\u00A0"),
		"capitals":           strings.ToUpper(script),
		"UTF-16 LE":          utf16(unicode.LittleEndian),
		"UTF-16 BE":          utf16(unicode.BigEndian),
	} {
		if got := converse(t, text); got != "9x18x25\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestLineLimit(t *testing.T) {
	const limit, complaint = 4 << 20, "info string error: the line is longer than the limit of 4 MiB\n"
	padded := func(command string, length int) string { return command + strings.Repeat(" ", length-len(command)) }
	for name, test := range map[string]struct{ script, want string }{
		"at the limit": {padded("isready", limit) + "\r\n", "readyok\n"},
		"one more":     {padded("isready", limit+1) + "\nisready\n", complaint + "readyok\n"},
		"go":           {padded("go", 2*limit), complaint + "bestmove (none)\n"},
		"position": {
			padded("position startpos", 2*limit) + "\nmoves\n",
			complaint + "info string error: there is no position, because the last one was refused\n",
		},
	} {
		if got := converse(t, test.script); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestGameLengthLimit(t *testing.T) {
	longest := "position fen B:WK32:BK1 moves" + strings.Repeat(" 1-5 32-28 5-1 28-32", 5000)
	if got := converse(t, longest+"\n"+longest+" 1-5"); !matches("info string error: ply 20001: ... limit of 20000 plies\n", got) {
		t.Errorf("got %q", got)
	}
}

func TestEveryDialectListsEveryOption(t *testing.T) {
	for _, command := range []string{"uci", "ugi", "hub", "help"} {
		got := strings.ReplaceAll(strings.ToLower(converse(t, command)), "-", " ")
		for _, option := range engine.Options() {
			hubLacksButtons := command == "hub" && option.Kind == engine.Button
			if strings.Contains(got, strings.ToLower(option.Name)) == hubLacksButtons {
				t.Errorf("%s lists %s wrongly:\n%s", command, option.Name, got)
			}
		}
	}
}

func TestStopEndsPerft(t *testing.T) {
	if got := converse(t, "go perft 30\nstop\nisready\n"); got != "info string perft stopped\nreadyok\n" {
		t.Errorf("got %q", got)
	}
}

func TestHubThinksForASecondWithoutALevel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		connect(t, protocol.ServeHub).play(`
			> go think
			? search start movetime=1s
			! wait
			<< done move=10-14 ponder=21-17`)
	})
}

func TestContextEndsAWaitingSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var output strings.Builder
		start := time.Now()
		err := protocol.Serve(ctx, newFakeEngine(time.Hour), strings.NewReader("go depth 50\ngo depth 50\n"), &output)
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(start) != time.Second || strings.Count(output.String(), "bestmove") != 1 {
			t.Errorf("after %v: error %v, output %q", time.Since(start), err, output.String())
		}
	})
}

func TestBrokenStreamsEndTheSession(t *testing.T) {
	broken := errors.New("broken")
	if err := protocol.Serve(t.Context(), newFakeEngine(0), iotest.ErrReader(broken), io.Discard); !errors.Is(err, broken) {
		t.Errorf("reading: got %v", err)
	}
	reader, writer := io.Pipe()
	reader.CloseWithError(broken)
	script := strings.NewReader("go depth 50\nisready\n")
	if err := protocol.Serve(t.Context(), newFakeEngine(time.Hour), script, writer); !errors.Is(err, broken) {
		t.Errorf("writing: got %v", err)
	}
}

// FuzzCommand checks that no line leaves the session unable to go on, and that
// each go gets one answer.
func FuzzCommand(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			if command, ok := strings.CutPrefix(line, "> "); ok {
				f.Add(strings.TrimSpace(command), strings.Contains(path, "hub"))
			}
		}
	}
	f.Fuzz(func(t *testing.T, line string, hub bool) {
		words := append(strings.Fields(strings.ToLower(line)), "", "")
		if strings.ContainsAny(line, "\n\uFEFF") || slices.Contains(words, "quit") || slices.Contains(words[1:], "go") {
			t.Skip()
		}
		greeting, answer := "uci", "\nbestmove "
		if hub {
			greeting, answer = "hub", "\ndone"
		}
		got := converse(t, greeting+"\n"+line+"\nstop\nuci\nposition fen B:W14,22:B9\nmoves\n")
		if !strings.HasSuffix(got, "\nuciok\n9x18x25\n") {
			t.Errorf("the session did not go on:\n%s", got)
		}
		want := 0
		if words[0] == "go" && (hub || words[1] != "perft") {
			want = 1
		}
		if strings.Count(got, answer) != want {
			t.Errorf("want %d answers:\n%s", want, got)
		}
	})
}

// proving finds half a proof, and the rest as it answers.
type proving struct{ *fakeEngine }

func (e proving) Search(_ context.Context, request engine.Request) (engine.Result, error) {
	result := engine.Result{Depth: 1, Lines: []engine.Line{{Depth: 1, Moves: request.Game.Position().Moves()[:1]}}}
	request.Report(result)
	result.AtMost = board.Draw
	request.Report(result)
	request.Report(result)
	result.AtMost, result.Proven = board.Unknown, board.Draw
	return result, nil
}

func TestAGUIIsToldOnceOfHalfAProofAndOfADraw(t *testing.T) {
	var out strings.Builder
	if err := protocol.Serve(t.Context(), proving{newFakeEngine(0)}, strings.NewReader("go depth 5\n"), &out); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile("info string .*").FindAllString(out.String(), -1)
	if want := []string{"info string proven: White has at least a draw", "info string proven: a draw with best play"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
