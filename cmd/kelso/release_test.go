package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sync/errgroup"
)

// TestTheReleaseStillHolds replays commands, protocol lines and requests whose
// answers were recorded from the release, 0.2.0. Later programs may say more, but not less.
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
	params.Cmds["first-lines"] = firstLines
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
	server := exec.Command(filepath.Join(os.Getenv("KELSO_RELEASE"), "kelso"), args...)
	address, stop, err := startServer(server, ts.MkAbs("."), homeAt(ts.Getenv("HOME")))
	ts.Check(err)
	ts.Defer(stop)
	ts.Setenv("BOARD", address)
}

// request is "request STATUS METHOD PATH [BODY]", sent with $TOKEN if that is set.
// It prints the answer, and sets $ID and $GIVEN to its id and its token, if it has them.
func request(ts *testscript.TestScript, _ bool, args []string) {
	answer, err := send(ts, args)
	ts.Check(err)
	defer answer.Close()
	body, err := io.ReadAll(answer)
	ts.Check(err)
	var made struct{ ID, Token string }
	if json.Unmarshal(body, &made) == nil {
		ts.Setenv("ID", cmp.Or(made.ID, ts.Getenv("ID")))
		ts.Setenv("GIVEN", made.Token)
	}
	_, err = ts.Stdout().Write(body)
	ts.Check(err)
}

// firstLines is "first-lines N STATUS METHOD PATH [BODY]". It sends the request
// N times at once, and prints the first line of each answer, which may be a stream.
func firstLines(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	lines := make([]string, count)
	var group errgroup.Group
	for i := range lines {
		group.Go(func() error {
			answer, err := send(ts, args[1:])
			if err != nil {
				return err
			}
			defer answer.Close()
			lines[i], err = bufio.NewReader(answer).ReadString('\n')
			return err
		})
	}
	ts.Check(group.Wait())
	_, err = io.WriteString(ts.Stdout(), strings.Join(lines, ""))
	ts.Check(err)
}

func send(ts *testscript.TestScript, args []string) (io.ReadCloser, error) {
	status, method, path, body := args[0], args[1], args[2], strings.Join(args[3:], "")
	call, err := http.NewRequest(method, ts.Getenv("BOARD")+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if token := ts.Getenv("TOKEN"); token != "" {
		call.Header.Set("Authorization", "Bearer "+token)
	}
	answer, err := (&http.Client{Timeout: patience}).Do(call)
	if err != nil {
		return nil, err
	}
	if strconv.Itoa(answer.StatusCode) != status {
		defer answer.Body.Close()
		said, _ := io.ReadAll(answer.Body)
		return nil, fmt.Errorf("status %d, want %s: %s", answer.StatusCode, status, said)
	}
	return answer.Body, nil
}
