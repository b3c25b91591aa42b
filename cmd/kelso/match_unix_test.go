//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// hangingEngine has a child of its own, and both hold the named pipe $1 open
// for as long as they live.
const hangingEngine = `#!/bin/sh
while read command rest; do
	case $command in
	uci) echo uciok ;;
	isready) echo readyok ;;
	go) exec 3>"$1"; trap '' INT TERM; sleep 600 & echo thinking >&3; wait ;;
	esac
done
`

func TestInterruptedMatchLeavesNoChild(t *testing.T) {
	dir := t.TempDir()
	engine, pipe := filepath.Join(dir, "slow engine"), filepath.Join(dir, "pipe")
	if err := errors.Join(os.WriteFile(engine+".sh", []byte(hangingEngine), 0o644), syscall.Mkfifo(pipe, 0o600)); err != nil {
		t.Fatal(err)
	}
	runner := exec.Command("kelso", "match", "--engine", "name=a", "--engine", "cmd=sh,arg="+engine+".sh,arg="+pipe, "--nodes", "1", "--timeout", "1h")
	if err := runner.Start(); err != nil {
		t.Fatal(err)
	}
	lifeline, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer lifeline.Close()
	if _, err := bufio.NewReader(lifeline).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := runner.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := runner.Wait(); runner.ProcessState.ExitCode() != 130 {
		t.Errorf("the match ended with %v, want exit code 130", err)
	}
	_ = lifeline.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(lifeline); err != nil {
		t.Errorf("a child is still alive: %v", err)
	}
}

func TestNothingWritesToARunningMatchsRecord(t *testing.T) {
	dir := t.TempDir()
	record, link := filepath.Join(dir, "games.pdn"), filepath.Join(dir, "link.pdn")
	args := []string{"match", "--each", "option.Hash=1,depth=1", "--engine", "name=a", "--engine", "name=b", "--adjudicate-draw", "900,1", "--games", "1000000", "--json"}
	runner := exec.Command("kelso", append(args, "--out", record)...)
	games, _ := runner.StdoutPipe()
	if err := errors.Join(os.Symlink(record, link), runner.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = runner.Process.Kill(), runner.Wait() }()
	if _, err := bufio.NewReader(games).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	for _, intruder := range [][]string{
		{"annotate", "testdata/guides/games.pdn", "--nodes", "1", "--out", link},
		{"report", record, "--out", link},
		{"match", "--engine", "name=a", "--engine", "name=b", "--games", "1", "--log", link},
	} {
		if said, err := exec.Command("kelso", intruder...).CombinedOutput(); err == nil || !strings.Contains(string(said), "link.pdn is in use") {
			t.Errorf("%v: got %v and %s", intruder, err, said)
		}
	}
	if text, err := os.ReadFile(record); err != nil || !strings.HasPrefix(string(text), `[Event "Kelso match"]`) {
		t.Errorf("the record is now %.100q, %v", text, err)
	}
}
