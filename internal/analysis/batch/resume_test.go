package batch_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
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
		Header: []byte("head\n"), Footer: []byte("foot\n"), AgreesWithVersion1: true,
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
		for _, resume := range []string{resume, resume[:min(strings.Index(resume, "\n")+21*(kept+1)+5, len(resume))]} {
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
		`--nodes was "1", not "2"`:                      func(job *batch.Job) { job.Settings["--nodes"] = "2" },
		"input in has changed":                          func(*batch.Job) { write(t, "in", fiveItems+fen) },
		"other input, in":                               func(job *batch.Job) { job.Inputs[0].File = "other" },
		"another list of inputs":                        func(job *batch.Job) { job.Inputs = append(job.Inputs, job.Inputs...) },
		"it has been changed":                           func(*batch.Job) { write(t, "out", "head\n7\n2!\n3\n") },
		"there is no .out.resume":                       func(*batch.Job) { _ = os.Remove(".out.resume") },
		"other endgame tables (5 pieces, not 6 pieces)": func(job *batch.Job) { job.Tables = func() string { return "6 pieces" } },
		"book, which has changed":                       func(*batch.Job) { write(t, "book", "deeper") },
		"another build of Kelso": func(*batch.Job) {
			write(t, ".out.resume", strings.Replace(folder()[".out.resume"], `"build":"`, `"build":"0`, 1))
		},
		"from a newer Kelso": func(*batch.Job) { write(t, ".out.resume", `{"version":3}`+"\n") },
	} {
		job := fileJob(t, true)
		write(t, "book", "shallow")
		job.AlsoReads, job.Tables = []string{"book"}, func() string { return "5 pieces" }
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

func TestStoredResumeFilesStillResume(t *testing.T) {
	// A job of this test's own gives the release and the build, which must be today's.
	maker := regexp.MustCompile(`"kelso":"[^"]*"|"build":"[^"]*"`)
	for _, version := range []string{"version1", "version2"} {
		stored, err := os.ReadFile("testdata/" + version + ".resume")
		if err != nil {
			t.Fatal(err)
		}
		t.Run(version, func(t *testing.T) {
			job := fileJob(t, true)
			_, _ = runUntil(t, job, 4)
			if version != "version1" {
				then, now := maker.FindAll(stored, -1), maker.FindAllString(folder()[".out.resume"], -1)
				stored = []byte(strings.NewReplacer(string(then[0]), now[0], string(then[1]), now[1]).Replace(string(stored)))
			}
			write(t, ".out.resume", string(stored))
			job.Settings["--new-flag"] = "false"
			if _, _ = runUntil(t, job, 4); folder()["out"] != "head\n1\n2!\n3\ncut short\nfoot\n" {
				t.Errorf("got %q", folder())
			}
			expectFinish(t, job, 4, 5)
		})
	}
}

func TestAnOutdatedJobIsDoneAgainAndKeptMeanwhile(t *testing.T) {
	stored, err := os.ReadFile("testdata/version1.resume")
	if err != nil {
		t.Fatal(err)
	}
	job := fileJob(t, true)
	_, _ = runUntil(t, job, 4)
	write(t, ".out.resume", string(stored))
	old := folder()["out"]
	deepen(t, job, 60)
	if deepen(t, job, 1); folder()["out"] != old || folder()["out.partial"] != "head\n60 " {
		t.Fatalf("got %q", folder())
	}
	err = job.Run(t.Context(), batch.Task{Header: []byte("head\n"), Work: printIndex})
	if files := folder(); err != nil || files["out"] != "head\n1\n2\n3\n4\n5\n" || len(files) != 3 {
		t.Errorf("got %v and %q", err, files)
	}
}

// deepen works on all five items at once, and is interrupted when each has had so many nodes.
// It returns the output as a kill would have left it just before.
func deepen(t *testing.T, job batch.Job, nodes ...uint64) (meanwhile string) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var begun atomic.Int32
	err := job.Run(ctx, batch.Task{Workers: len(nodes), Header: []byte("head\n"), Work: func(ctx context.Context, item batch.Item) ([]byte, error) {
		if int(begun.Add(1)) == len(nodes) {
			meanwhile = folder()["out"]
			cancel()
		}
		<-ctx.Done()
		item.Outcome.Nodes = nodes[item.Index-1]
		return fmt.Appendf(nil, "%d ", item.Outcome.Nodes), nil
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	return meanwhile
}

func TestLessNeverReplacesMore(t *testing.T) {
	job := fileJob(t, true)
	deepen(t, job, 60, 600, 60)
	for _, run := range []struct {
		nodes []uint64
		want  string
	}{
		{[]uint64{1, 1, 1}, "60 600 60 "},
		{[]uint64{1000}, "1000 600 60 "},
		{[]uint64{1, 1, 70, 5}, "1000 600 70 5 "},
	} {
		before := folder()["out"]
		if meanwhile := deepen(t, job, run.nodes...); meanwhile != before || folder()["out"] != "head\n"+run.want {
			t.Fatalf("%v: %q became %q, and then %q", run.nodes, before, meanwhile, folder()["out"])
		}
	}
	err := job.Run(t.Context(), batch.Task{Header: []byte("head\n"), Work: printIndex})
	if got := folder()["out"]; err != nil || got != "head\n1\n2\n3\n4\n5\n" {
		t.Errorf("got %v and %q", err, got)
	}
}

func TestTheDeepestDraftIsResumed(t *testing.T) {
	job := fileJob(t, false)
	for _, nodes := range []uint64{500, 9000, 7} {
		deepen(t, job, nodes)
	}
	job.Resume = true
	if deepen(t, job, 9001); folder()["out.partial"] != "head\n9001 " || folder()["out"] != "head\n500 " {
		t.Errorf("got %q", folder())
	}
}

func TestFinishedWorkAndItsFaultsAreRemembered(t *testing.T) {
	job := fileJob(t, true)
	var said strings.Builder
	job.Stderr = &said
	task := batch.Task{Workers: 2, Faults: &batch.Faults{Format: "bad: %d of %d"}}
	ctx, cancel := context.WithCancel(t.Context())
	secondBegun := make(chan struct{})
	// The second is still at work when the third is finished and the fourth begun.
	task.Work = func(ctx context.Context, item batch.Item) ([]byte, error) {
		switch item.Outcome.Faulty = item.Index%2 == 1; item.Index {
		case 2:
			close(secondBegun)
			<-ctx.Done()
		case 4:
			<-secondBegun
			cancel()
		}
		return printIndex(ctx, item)
	}
	_ = job.Run(ctx, task)
	task.Work = func(_ context.Context, item batch.Item) ([]byte, error) {
		return fmt.Appendln(nil, item.Index, "later"), nil
	}
	for range 2 {
		said.Reset()
		err := job.Run(t.Context(), task)
		if got := folder()["out"]; !errors.Is(err, cli.ErrReported) || !strings.Contains(said.String(), "bad: 2 of 5") || got != "1\n2 later\n3\n4 later\n5 later\n" {
			t.Errorf("got %v, %q and %q", err, &said, got)
		}
	}
}

func TestADamagedResumeFileIsRefusedOrCostsOnlyTime(t *testing.T) {
	job := fileJob(t, true)
	_, _ = runUntil(t, job, 4)
	sound := folder()
	stored := sound[".out.resume"]
	third := strings.Index(stored, "\n") + 1 + 3*21
	damaged := []string{"", "\uFEFF" + stored, strings.ReplaceAll(stored, "\n", "\r\n"), stored + "\n"}
	for _, at := range []int{third, third + 1, third + 4, third + 5, third + 9, third + 13} { // each field
		damaged = append(damaged, stored[:at]+string([]byte{stored[at] ^ 1})+stored[at+1:])
	}
	for _, text := range damaged {
		write(t, "out", sound["out"])
		write(t, ".out.resume", text)
		before := folder()
		_, err := runUntil(t, job, 0)
		if refused := strings.HasPrefix(err.Error(), "cannot resume out: "); refused && !maps.Equal(folder(), before) || !refused && folder()["out"] != wholeOutput {
			t.Errorf("%q gave %v and %q", text, err, folder())
		}
	}
}

func TestRepeatsAreDroppedAcrossAResume(t *testing.T) {
	job := fileJob(t, true)
	for _, stop := range []int{3, 4, 0} {
		ctx, cancel := context.WithCancel(t.Context())
		seen := map[string]bool{}
		err := job.Run(ctx, batch.Task{
			Header: []byte("d\n"),
			Work: func(_ context.Context, item batch.Item) ([]byte, error) {
				if item.Index == stop {
					cancel()
				}
				return []byte(" abacd"[item.Index:][:1] + "\n"), nil
			},
			InOrder: func(output []byte) []byte {
				if seen[string(output)] {
					return nil
				}
				seen[string(output)] = true
				return output
			},
		})
		if cancel(); (err == nil) != (stop == 0) {
			t.Fatalf("stopping at %d: %v", stop, err)
		}
	}
	if got := folder()["out"]; got != "d\na\nb\nc\nd\n" {
		t.Errorf("got %q", got)
	}
}
