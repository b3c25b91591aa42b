//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestKilledAnalysisResumes(t *testing.T) {
	dir := t.TempDir()
	input := filepath.Join(dir, "positions.fen")
	if err := os.WriteFile(input, []byte(strings.Repeat("B:W21-32:B1-12\nnonsense:\nW:W21-30:B1-10\n", 60)), 0o644); err != nil {
		t.Fatal(err)
	}
	command := func(out string, more ...string) *exec.Cmd {
		return exec.Command("kelso", append([]string{"analyze", input, "--json", "--nodes", "2000", "--out", filepath.Join(dir, out)}, more...)...)
	}
	records := func(out string) string {
		text, _ := os.ReadFile(filepath.Join(dir, out))
		return regexp.MustCompile(`"time_ms":\d+`).ReplaceAllString(string(text), "")
	}
	unbroken := command("unbroken")
	_ = unbroken.Run()
	for fifth := range 4 {
		job := command("resumed", "--resume", "--jobs", "1")
		if err := job.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); len(records("resumed")) <= fifth*len(records("unbroken"))/5 && time.Now().Before(deadline); {
			time.Sleep(2 * time.Millisecond)
		}
		_, _ = job.Process.Kill(), job.Wait()
	}
	if said, _ := command("resumed", "--resume", "--multipv", "2").CombinedOutput(); !strings.Contains(string(said), `--multipv was "1", not "2"`) {
		t.Errorf("another job got: %s", said)
	}
	last := command("resumed", "--resume")
	said, _ := last.CombinedOutput()
	if got := records("resumed"); got != records("unbroken") || strings.Count(got, "bestmove") != 120 || last.ProcessState.ExitCode() != unbroken.ProcessState.ExitCode() {
		t.Errorf("the resumed job said %s and wrote:\n%s", said, got)
	}
}
