package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestTheReleaseStillHolds replays commands, protocol lines and requests whose
// answers were recorded from the release. Later programs may say more, but not less.
// KELSO_RELEASE may name a folder with the release's own kelso, to check the scripts themselves.
func TestTheReleaseStillHolds(t *testing.T) {
	params := scriptParams(filepath.Join("testdata", "release"))
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		if dir := os.Getenv("KELSO_RELEASE"); dir != "" {
			env.Setenv("PATH", dir+string(os.PathListSeparator)+env.Getenv("PATH"))
		}
		return setup(env)
	}
	params.Cmds["keeps-lines"] = keepsLines
	params.Cmds["keeps-json"] = keepsJSON
	params.Cmds["keeps-flags"] = keepsFlags
	params.Cmds["serve"] = serveBoard
	params.Cmds["request"] = request
	testscript.Run(t, params)
}

func linesOf(ts *testscript.TestScript, name string) []string {
	return strings.Split(strings.TrimSpace(ts.ReadFile(name)), "\n")
}

// keepsLines is "keeps-lines FILE": the output has the file's lines in order,
// among others. There, "..." stands for what depends on the search.
func keepsLines(ts *testscript.TestScript, _ bool, args []string) {
	output := linesOf(ts, "stdout")
	for _, line := range linesOf(ts, args[0]) {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".+") + "$")
		for len(output) > 0 && !pattern.MatchString(output[0]) {
			output = output[1:]
		}
		if len(output) == 0 {
			ts.Fatalf("the line %q is missing or out of order", line)
		}
		output = output[1:]
	}
}

// keepsJSON is "keeps-json FILE": each line of output has the fields of the file's line.
func keepsJSON(ts *testscript.TestScript, _ bool, args []string) {
	output, released := linesOf(ts, "stdout"), linesOf(ts, args[0])
	if len(output) != len(released) {
		ts.Fatalf("%d records, and the release gave %d", len(output), len(released))
	}
	for i := range released {
		var got, want any
		ts.Check(json.Unmarshal([]byte(output[i]), &got))
		ts.Check(json.Unmarshal([]byte(released[i]), &want))
		ts.Check(covers(got, want, fmt.Sprint("record ", i+1)))
	}
}

// covers compares decoded JSON. "..." stands for any string, and -999 for any number.
func covers(got, want any, path string) error {
	if fmt.Sprintf("%T", got) != fmt.Sprintf("%T", want) {
		return fmt.Errorf("%s is %v, and the release gave %v", path, got, want)
	}
	switch want := want.(type) {
	case map[string]any:
		for name, field := range want {
			if err := covers(got.(map[string]any)[name], field, path+"."+name); err != nil {
				return err
			}
		}
	case []any:
		got := append(got.([]any), make([]any, len(want))...)
		for i := range want {
			if err := covers(got[i], want[i], fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
	default:
		if got != want && want != "..." && want != -999.0 {
			return fmt.Errorf("%s is %v, and the release gave %v", path, got, want)
		}
	}
	return nil
}

// keepsFlags is "keeps-flags FILE", whose lines are "COMMAND: FLAGS".
func keepsFlags(ts *testscript.TestScript, _ bool, args []string) {
	for _, line := range linesOf(ts, args[0]) {
		command, flags, _ := strings.Cut(line, ":")
		ts.Check(ts.Exec("kelso", append(strings.Fields(command), "--help")...))
		help := ts.ReadFile("stdout")
		if !strings.Contains(help, "Usage:\n  kelso "+command) {
			ts.Fatalf("there is no command %q", command)
		}
		for flag := range strings.FieldsSeq(flags) {
			if !regexp.MustCompile(`(?m)^ +(-\w, )?` + flag + `[ ,]`).MatchString(help) {
				ts.Fatalf("kelso %s has lost %s", command, flag)
			}
		}
	}
}

// serveBoard is "serve ARGS...": it starts kelso, and sets $BOARD to the address that it prints.
func serveBoard(ts *testscript.TestScript, _ bool, args []string) {
	environment := []string{"PATH=" + ts.Getenv("PATH"), "HOME=" + ts.Getenv("HOME")}
	address, stop, err := startServer("exec kelso "+strings.Join(args, " "), ts.MkAbs("."), environment)
	ts.Check(err)
	ts.Defer(stop)
	ts.Setenv("BOARD", address)
}

// request is "request STATUS METHOD PATH [BODY]". It prints the answer, and sets $ID if that is a game.
func request(ts *testscript.TestScript, _ bool, args []string) {
	call, err := http.NewRequest(args[1], ts.Getenv("BOARD")+args[2], strings.NewReader(strings.Join(args[3:], "")))
	ts.Check(err)
	answer, err := http.DefaultClient.Do(call)
	ts.Check(err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	ts.Check(err)
	if fmt.Sprint(answer.StatusCode) != args[0] {
		ts.Fatalf("status %d, want %s: %s", answer.StatusCode, args[0], body)
	}
	var game struct{ ID string }
	if json.Unmarshal(body, &game) == nil && game.ID != "" {
		ts.Setenv("ID", game.ID)
	}
	_, err = ts.Stdout().Write(body)
	ts.Check(err)
}
