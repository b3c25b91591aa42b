//go:build integration && unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/dev/load"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

func serveFrom(t *testing.T, program, folder string, flags ...string) *load.Server {
	t.Helper()
	server, err := load.StartServer(program, folder, flags...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Kill)
	return server
}

// visitor is a client of a site.
type visitor struct {
	*testing.T
	client *http.Client
	url    string
}

func visit(t *testing.T, url string) visitor { return visitor{t, http.DefaultClient, url} }

// open makes a request, with headers as names and values in turn. It is a POST if it has a body.
func (v visitor) open(path, body string, headers ...string) (*http.Response, error) {
	method := map[bool]string{true: "GET", false: "POST"}[body == ""]
	request, err := http.NewRequestWithContext(v.Context(), method, v.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Origin", v.url)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return v.client.Do(request)
}

func (v visitor) ask(path, body string, headers ...string) (status int, text string) {
	v.Helper()
	response, err := v.open(path, body, headers...)
	if err != nil {
		v.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(answer)
}

func (v visitor) game(path, body string, headers ...string) (view club.View) {
	v.Helper()
	if status, text := v.ask(path, body, headers...); json.Unmarshal([]byte(text), &view) != nil || view.ID == "" {
		v.Fatalf("%s: %d %s", path, status, text)
	}
	return view
}

func TestFiftyKillsLoseNoMove(t *testing.T) {
	report, err := load.Run(t.Context(), load.Plan{Kelso: "kelso", Games: 20, Pace: 10 * time.Millisecond, Kills: 50, Time: time.Millisecond})
	if t.Log(report); err != nil {
		t.Fatal(err)
	}
}

func TestPagesOutliveAKilledServer(t *testing.T) {
	server, browser := serveFrom(t, "kelso", t.TempDir()), browsertest.Chromium(t)
	ann := webtest.Page{Tab: browser.Open(t, server.URL)}
	bo := webtest.Page{Tab: browser.Open(t, ann.Invite("pace", "5+3"))}
	ann.Refusals, bo.Refusals = math.MaxInt, math.MaxInt
	bo.Accept()
	ann.ClickMove(11, 15)
	bo.AwaitPlies(1)
	server.Kill()
	bo.AwaitText("#headline", "Not connected")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	bo.ClickMove(23, 19)
	ann.AwaitText(".moves", "11-1523-19")
}

func TestServeHoldsItsFolderAndStopsCleanly(t *testing.T) {
	folder := t.TempDir()
	server := serveFrom(t, "kelso", folder)
	game := "/api/games/" + visit(t, server.URL).game("/api/games", `{}`).ID
	if _, err := load.StartServer("kelso", folder); err == nil || !strings.Contains(err.Error(), folder+" is in use by another server") {
		t.Errorf("a second server: %v", err)
	}
	restored := t.TempDir()
	if output, err := exec.Command("kelso", "serve", "backup", "--data", folder, "--out", filepath.Join(restored, "kelso.db")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	visit(t, serveFrom(t, "kelso", restored).URL).game(game, "")

	watch, err := visit(t, server.URL).open(game+"/watch", "")
	if err != nil {
		t.Fatal(err)
	}
	defer watch.Body.Close()
	if err := server.Signal(syscall.SIGTERM); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
	if _, err := io.ReadAll(watch.Body); err != nil {
		t.Errorf("the stream was cut: %v", err)
	}
}

func TestAFileThatCannotGrowRefusesTheChange(t *testing.T) {
	folder, cramped := t.TempDir(), filepath.Join(t.TempDir(), "cramped")
	if err := os.WriteFile(cramped, []byte("#!/bin/sh\nulimit -f 1024\nexec kelso \"$@\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	server := serveFrom(t, cramped, folder)
	v := visit(t, server.URL)
	kept := v.game("/api/games", `{"opponent": "human"}`)
	status, text := v.ask("/api/studies", fmt.Sprintf(`{"pdn": "11-15 {%s} *"}`, strings.Repeat("long ", 200_000)))
	if status != http.StatusInsufficientStorage || !strings.Contains(text, "disk is full") {
		t.Errorf("%d %.200s", status, text)
	}
	if status, _ := v.ask("/healthz", ""); status != http.StatusServiceUnavailable {
		t.Errorf("the health route answers %d", status)
	}
	v.game("/api/games/"+kept.ID+"/move", `{"version": 1, "move": "11-15"}`) // there is room for that
	server.Kill()
	if again := visit(t, serveFrom(t, "kelso", folder).URL).game("/api/games/"+kept.ID, ""); again.Version != 2 {
		t.Errorf("the game came back as %+v", again)
	}
}

func TestTwoPlaysStartAndEachKeepsItsGames(t *testing.T) {
	home := t.TempDir()
	play := func() (visitor, *exec.Cmd) {
		process := exec.CommandContext(t.Context(), "kelso", "play", "--no-open", "--listen", "127.0.0.1:0")
		process.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME=")
		output, _ := process.StdoutPipe()
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = process.Wait() })
		url, _ := bufio.NewReader(output).ReadString('\n')
		return visit(t, strings.TrimSuffix(url, "/\n")), process
	}
	var games []string
	var processes []*exec.Cmd
	for range 2 {
		v, process := play()
		games, processes = append(games, v.game("/api/games", `{}`).ID), append(processes, process)
	}
	for _, process := range processes {
		_, _ = process.Process.Kill(), process.Wait()
	}
	for _, id := range games {
		v, _ := play()
		v.game("/api/games/"+id, "")
	}
}
