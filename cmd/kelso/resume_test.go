package main

import (
	"bufio"
	"bytes"
	"errors"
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

func TestKilledMatchResumes(t *testing.T) {
	out := filepath.Join(t.TempDir(), "games.pdn")
	args := []string{"match", "--engine", "option.Hash=1", "--engine", "option.Hash=1", "--depth", "1", "--adjudicate-tables", "--concurrency", "2", "--games", "6", "--json", "--out", out}
	runner := exec.Command("kelso", args...)
	games, _ := runner.StdoutPipe()
	if err := runner.Start(); err != nil {
		t.Fatal(err)
	}
	_, err := bufio.NewReader(games).ReadString('\n')
	_, _ = runner.Process.Kill(), runner.Wait()
	summary, resumeErr := exec.Command("kelso", args...).Output()
	record, readErr := os.ReadFile(out)
	if err := errors.Join(err, resumeErr, readErr); err != nil || !strings.Contains(string(summary), `{"games":6,`) {
		t.Fatalf("%v\n%s", err, summary)
	}
	for _, round := range "123456" {
		if count := strings.Count(string(record), `[Round "`+string(round)+`"]`); count != 1 {
			t.Errorf("game %c is recorded %d times", round, count)
		}
	}
}

// Each sample is a job of two items as Kelso 0.2.0 wrote it. The first is an unsound problem.
func TestTheReleasesJobsResume(t *testing.T) {
	milliseconds := regexp.MustCompile(`,2000,\d+,`) // after the nodes, in CSV
	for out, command := range map[string]string{
		"analyze.csv": "analyze --csv", "annotate.pdn": "annotate",
		"problem.json": "problem --json", "problem.pdn": "problem --pdn", "problem.txt": "problem",
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata/resume-v1")); err != nil {
			t.Fatal(err)
		}
		run := func(out string) (written, said string) {
			job := exec.Command("kelso", append(strings.Fields(command), "in.pdn", "--nodes", "2000", "--out", out, "--resume")...)
			job.Dir = dir
			output, err := job.CombinedOutput()
			if unsound := strings.HasPrefix(command, "problem"); (err != nil) != unsound || bytes.Contains(output, []byte("unsound: 1 of 2")) != unsound {
				t.Errorf("%s: got %v and %s", command, err, output)
			}
			text, _ := os.ReadFile(filepath.Join(dir, out))
			return string(text), string(output)
		}
		stored, _ := os.ReadFile(filepath.Join("testdata/resume-v1", out))
		if finished, _ := run(out); finished != string(stored) {
			t.Errorf("%s: a finished job became:\n%s", command, finished)
		}

		record, _ := os.ReadFile(filepath.Join("testdata/resume-v1", "."+out+".resume"))
		begun := stored[:bytes.Index(stored, []byte("W:W19,27,31"))]
		if err := errors.Join(os.WriteFile(filepath.Join(dir, out), begun, 0o644), os.WriteFile(filepath.Join(dir, "."+out+".resume"), record, 0o644)); err != nil {
			t.Fatal(err)
		}
		// Whether it is continued or done again, it holds only what this build finds.
		resumed, said := run(out)
		fresh, _ := run("fresh")
		if milliseconds.ReplaceAllString(resumed, "") != milliseconds.ReplaceAllString(fresh, "") || strings.Contains(said, "after item 1.") != (out == "analyze.csv") {
			t.Errorf("%s: said %s and wrote:\n%s\nbut afresh:\n%s", command, said, resumed, fresh)
		}
	}
}
