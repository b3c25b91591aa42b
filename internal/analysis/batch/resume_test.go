package batch_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

const (
	fiveItems   = fen + fen + fen + fen + fen
	wholeOutput = "head\n1\n2!\n3\n4\n5\n4 read\nsum foot\n"
)

// runUntil runs a job whose second item is refused, and interrupts it during
// the item stop, if any. It returns the items that it worked on.
func runUntil(t *testing.T, job batch.Job, stop int) (worked []int, err error) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = job.Run(ctx, batch.Task{
		Header: []byte("head\n"), Footer: []byte("foot\n"),
		Conclude:  func() []byte { return []byte("sum ") },
		Refused:   func(item batch.Item) []byte { return fmt.Appendf(nil, "%d!\n", item.Index) },
		EndOfFile: func(file batch.FileSummary) []byte { return fmt.Appendln(nil, file.Read, "read") },
		Work: func(ctx context.Context, item batch.Item) ([]byte, error) {
			switch worked = append(worked, item.Index); item.Index {
			case stop:
				cancel()
				return []byte("cut short\n"), nil
			case 2:
				return nil, &pdn.Error{Err: errors.New("refused")}
			}
			return printIndex(ctx, item)
		},
	})
	return worked, err
}

// fileJob enters a new folder, and returns a job from "in" to "out" there.
func fileJob(t *testing.T, resume bool) batch.Job {
	t.Chdir(t.TempDir())
	write(t, "in", fiveItems)
	return batch.Job{Inputs: batch.Files([]string{"in"}), Out: "out", Stderr: io.Discard, Settings: map[string]string{"--nodes": "1"}, Resume: resume}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// folder returns the contents of each file in the working folder.
func folder() map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		contents, _ := os.ReadFile(entry.Name())
		files[entry.Name()] = string(contents)
	}
	return files
}

func expectFinish(t *testing.T, job batch.Job, want ...int) {
	t.Helper()
	worked, err := runUntil(t, job, 0)
	if files := folder(); !errors.Is(err, cli.ErrReported) || !slices.Equal(worked, want) || files["out"] != wholeOutput || len(files) != 3 {
		t.Fatalf("got %v after work on %v (want %v), and %q", err, worked, want, files)
	}
}

func TestResumeDoesOnlyWhatIsMissing(t *testing.T) {
	job := fileJob(t, false)
	if _, err := runUntil(t, job, 4); !errors.Is(err, context.Canceled) || folder()["out"] != "head\n1\n2!\n3\ncut short\nfoot\n" {
		t.Fatalf("got %v and %q", err, folder())
	}
	job.Resume = true
	expectFinish(t, job, 4, 5)
	expectFinish(t, job)
}

// A kill or a full disk leaves a part of the output, and of the resume file at least as much.
func TestResumeAfterACutAnywhere(t *testing.T) {
	job := fileJob(t, true)
	expectFinish(t, job, 1, 2, 3, 4, 5)
	resume := folder()[".out.resume"]
	for size := range len(wholeOutput) {
		kept := strings.Count(wholeOutput[:size], "\n")
		missing := []int{1, 2, 3, 4, 5}[min(max(kept-1, 0), 5):]
		for _, resume := range []string{resume, resume[:min(strings.Index(resume, "\n")+13*(kept+1)+5, len(resume))]} {
			write(t, "out", wholeOutput[:size])
			write(t, ".out.resume", resume)
			expectFinish(t, job, missing...)
		}
	}
	write(t, "out", wholeOutput[:10]+strings.Repeat("\x00", 9))
	expectFinish(t, job, 3, 4, 5)
}

func TestResumeRefusesAnotherJobAndChangesNothing(t *testing.T) {
	for complaint, change := range map[string]func(*batch.Job){
		`--nodes was "1", not "2"`: func(job *batch.Job) { job.Settings["--nodes"] = "2" },
		"input in has changed":     func(*batch.Job) { write(t, "in", fiveItems+fen) },
		"other input, in":          func(job *batch.Job) { job.Inputs[0].File = "other" },
		"another list of inputs":   func(job *batch.Job) { job.Inputs = append(job.Inputs, job.Inputs...) },
		"it has been changed":      func(*batch.Job) { write(t, "out", "head\n7\n2!\n3\n") },
		"there is no .out.resume":  func(*batch.Job) { _ = os.Remove(".out.resume") },
		"from a newer Kelso":       func(*batch.Job) { write(t, ".out.resume", `{"version":2}`+"\n") },
	} {
		job := fileJob(t, true)
		_, _ = runUntil(t, job, 4)
		change(&job)
		before := folder()
		if _, err := runUntil(t, job, 0); err == nil || !strings.Contains(err.Error(), complaint) || !maps.Equal(folder(), before) {
			t.Errorf("%s: got %v and %q", complaint, err, folder())
		}
	}
}

func TestResumeChecksStandardInputItemByItem(t *testing.T) {
	job := fileJob(t, true)
	job.Inputs, job.Stdin = batch.Files(nil), strings.NewReader(fiveItems)
	_, _ = runUntil(t, job, 4)
	before := folder()
	job.Stdin = strings.NewReader(fen + "B:W31:B1\n" + fiveItems)
	if _, err := runUntil(t, job, 0); err == nil || !strings.Contains(err.Error(), "other input") || !maps.Equal(folder(), before) {
		t.Errorf("got %v and %q", err, folder())
	}
	job.Stdin = strings.NewReader(fiveItems)
	expectFinish(t, job, 4, 5)
}

func TestAnInterruptedRerunLosesNeitherRun(t *testing.T) {
	for _, resumable := range []bool{false, true} {
		job := fileJob(t, false)
		if !resumable {
			job.Settings = nil
		}
		write(t, "out", "finished")
		_, _ = runUntil(t, job, 5)
		_, _ = runUntil(t, job, 3)
		files := folder()
		if files["out"] != "finished" || !strings.Contains(files["out.partial"], "\n4\n") || !strings.Contains(files["out.partial2"], "\n2!\n") {
			t.Fatalf("got %q", files)
		}
		if job.Resume = true; resumable {
			expectFinish(t, job, 5)
			expectFinish(t, job)
		}
	}
}

func TestAnEmptyOrIncompleteRerunReplacesNothing(t *testing.T) {
	for _, inputs := range [][]string{{"empty"}, {"missing"}, {"faulty"}, {"in", "missing"}} {
		job := fileJob(t, false)
		write(t, "out", "finished")
		write(t, "empty", "")
		write(t, "faulty", "B:W99:B1\n")
		job.Inputs = batch.Files(inputs)
		_, err := runUntil(t, job, 0)
		if _, hasDraft := folder()["out.partial"]; err == nil || folder()["out"] != "finished" || hasDraft != (len(inputs) > 1) {
			t.Errorf("%v: got %v and %q", inputs, err, folder())
		}
	}
}

func TestAStoredResumeFileStillResumes(t *testing.T) {
	resume, err := os.ReadFile("testdata/version1.resume")
	if err != nil {
		t.Fatal(err)
	}
	job := fileJob(t, true)
	write(t, "out", "head\n1\n2!\n3\ncut")
	write(t, ".out.resume", strings.Replace(string(resume), "0.1.0", version.Number, 1))
	expectFinish(t, job, 4, 5)
}
