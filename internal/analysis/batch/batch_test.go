package batch_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

const fen = "B:W32:B1\n"

func printIndex(_ context.Context, item batch.Item) ([]byte, error) {
	return fmt.Appendln(nil, item.Index), nil
}

func stdinJob(stdin io.Reader, stdout io.Writer) batch.Job {
	return batch.Job{Inputs: batch.Files(nil), Stdin: stdin, Stdout: stdout, Stderr: io.Discard}
}

// endless is an input that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, fen), nil }

func TestOutputKeepsInputOrder(t *testing.T) {
	var out strings.Builder
	thirdBegun := make(chan struct{})
	err := stdinJob(strings.NewReader(strings.Repeat(fen, 4)), &out).Run(t.Context(), batch.Task{
		Workers: 2,
		Work: func(ctx context.Context, item batch.Item) ([]byte, error) {
			switch item.Index {
			case 1:
				<-thirdBegun // so the second has finished before the first
			case 3:
				close(thirdBegun)
			}
			return printIndex(ctx, item)
		},
	})
	if err != nil || out.String() != "1\n2\n3\n4\n" {
		t.Errorf("got %q and %v", &out, err)
	}
}

func TestAnswersEachLineBeforeTheNext(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	finished := make(chan error)
	go func() {
		finished <- stdinJob(stdin, stdout).Run(t.Context(), batch.Task{Workers: 3, Work: printIndex, Refused: batch.RefusedAsJSON})
	}()
	lines := bufio.NewScanner(answers)
	for _, turn := range [][2]string{{fen, "1"}, {"oops\n", `"index":2`}, {fen, "3"}} {
		fmt.Fprint(questions, turn[0])
		if !lines.Scan() || !strings.Contains(lines.Text(), turn[1]) {
			t.Fatalf("got %q, want %q", lines.Text(), turn[1])
		}
	}
	questions.Close()
	if err := <-finished; !errors.Is(err, cli.ErrReported) {
		t.Errorf("got %v", err)
	}
}

func TestShardsCoverEachItemOnce(t *testing.T) {
	var all []string
	for _, share := range []string{"1/3", "2/3", "3/3"} {
		var out strings.Builder
		job := stdinJob(strings.NewReader(fen+fen+"oops\n"+fen+fen), &out)
		job.Inputs = append(batch.Files([]string{filepath.Join(t.TempDir(), "missing")}), job.Inputs...)
		job.Shard, _ = shard.Parse(share)
		refused := func(item batch.Item) []byte { return fmt.Appendf(nil, "%d!\n", item.Index) }
		if err := job.Run(t.Context(), batch.Task{Work: printIndex, Refused: refused}); !errors.Is(err, cli.ErrReported) {
			t.Errorf("shard %s: got %v, though a file is missing", share, err)
		}
		all = append(all, strings.Fields(out.String())...)
	}
	slices.Sort(all)
	if got := strings.Join(all, " "); got != "0! 0! 0! 1 2 3! 4 5" {
		t.Errorf("got %s", got)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedOutputEndsTheJob(t *testing.T) {
	if err := stdinJob(endless{}, failingWriter{syscall.EPIPE}).Run(t.Context(), batch.Task{Work: printIndex}); err != nil {
		t.Errorf("closed pipe: got %v, want a quiet end", err)
	}
	if err := stdinJob(endless{}, failingWriter{syscall.ENOSPC}).Run(t.Context(), batch.Task{Work: printIndex}); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("full disk: got %v", err)
	}
}

func TestInterruptionKeepsWhatIsFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job := stdinJob(endless{}, nil)
	job.Out = filepath.Join(t.TempDir(), "out")
	err := job.Run(ctx, batch.Task{Footer: []byte("end"), Work: func(ctx context.Context, item batch.Item) ([]byte, error) {
		if item.Index == 3 {
			cancel()
			return nil, ctx.Err()
		}
		return printIndex(ctx, item)
	}})
	if got, _ := os.ReadFile(job.Out); !errors.Is(err, context.Canceled) || string(got) != "1\n2\nend" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestInputIsNeverTheOutput(t *testing.T) {
	dir := t.TempDir()
	input, link := filepath.Join(dir, "in"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(input, []byte(fen), 0o644), os.Link(input, link)); err != nil {
		t.Fatal(err)
	}
	opened, err := os.OpenFile(input, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	named := batch.Files([]string{input})
	for name, job := range map[string]batch.Job{
		"same name":       {Inputs: named, Out: input},
		"another name":    {Inputs: named, Out: link},
		"standard input":  {Inputs: batch.Files(nil), Stdin: opened, Out: input},
		"standard output": {Inputs: named, Stdout: opened},
	} {
		err := job.Run(t.Context(), batch.Task{Work: printIndex})
		if got, _ := os.ReadFile(input); err == nil || !strings.Contains(err.Error(), "input file") || string(got) != fen {
			t.Errorf("%s: got %v, and the input is now %q", name, err, got)
		}
	}
}
