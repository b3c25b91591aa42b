package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// outFile is the file that a run writes. A resumable job writes its output in
// place while that holds nothing else; all other runs write a draft beside it.
type outFile struct {
	out    *guard.File
	draft  *guard.Draft // nil when writing in place
	file   *os.File
	resume *resumeFile // nil if the job cannot be resumed
}

func (j Job) runToFile(ctx context.Context, task Task, out *guard.File) error {
	f, err := j.openOutFile(ctx, out, task)
	if err != nil {
		return err
	}
	defer f.close()
	done, outcome := j.run(ctx, task, destination{f, f.resume})
	if f.resume != nil && f.resume.file == nil {
		return outcome
	}
	failure, failed := errors.AsType[writeError](outcome)
	if failed {
		outcome = out.Failure(failure.error)
	}
	switch {
	case f.draft == nil, out.IsEmpty() && !failed, done.isWhole():
		err = f.install(done, task)
	case done.read == 0 && len(f.resume.unsettled()) == 0:
		f.discard()
		fmt.Fprintf(j.Stderr, "%s is left as it was.\n", out.Name())
		return cmp.Or(outcome, errors.New("the input holds no game or position"))
	default:
		fmt.Fprintf(j.Stderr, "%s is left as it was. This run's records are in %s.\n", out.Name(), shortPath(f.draft.Name()))
	}
	if !done.finished && f.resume != nil {
		fmt.Fprintln(j.Stderr, "Stopped. To go on, run the same command with --resume.")
	}
	return cmp.Or(err, outcome)
}

// shortPath leaves the working folder out of a path that a message shows.
func shortPath(path string) string {
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here) // as the path is through no link
	return strings.TrimPrefix(path, here+string(os.PathSeparator))
}

// isWhole reports whether an output is fit to replace an earlier one.
func (t totals) isWhole() bool {
	return t.finished && !t.unreadFile && (t.read > 0 || t.refused == 0 && t.anyItems)
}

func (j Job) openOutFile(ctx context.Context, out *guard.File, task Task) (*outFile, error) {
	f := &outFile{out: out}
	if j.Settings == nil {
		return f, f.useDraft(out.NewDraft())
	}
	job, err := j.describe(ctx)
	if err != nil {
		return nil, err
	}
	earlier := &earlierRun{}
	if j.Resume {
		if earlier, err = findEarlierRun(out, job, task); errors.Is(err, errOutdated) {
			fmt.Fprintf(j.Stderr, "Kelso 0.2.0 began %s, and judged by other rules. The job is done afresh, and that file stays until it is finished.\n", out.Name())
			earlier = &earlierRun{}
		} else if err != nil {
			return nil, err
		}
	}
	switch {
	case earlier.path == out.Path(), earlier.path == "" && out.IsEmpty():
		f.file, err = out.Open()
	case earlier.path == "":
		err = f.useDraft(out.NewDraft())
	default:
		err = f.useDraft(out.OpenDraft(earlier.path))
	}
	if err != nil {
		return nil, err
	}
	f.resume = &resumeFile{output: f.file, job: job, earlier: earlier}
	if f.resume.claimed, err = out.Companion(resumePath(f.path())); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *outFile) useDraft(draft *guard.Draft, err error) error {
	if err == nil {
		f.draft, f.file = draft, draft.File
	}
	return err
}

func (f *outFile) path() string {
	if f.draft != nil {
		return f.draft.Name()
	}
	return f.out.Path()
}

// Write keeps the resume file ahead of the file, so that whatever a kill leaves in the file is accounted for.
func (f *outFile) Write(p []byte) (int, error) {
	if err := f.resume.flush(); err != nil {
		return 0, err
	}
	return f.file.Write(p)
}

// install makes what was written the output, with its resume file or with none.
func (f *outFile) install(done totals, task Task) error {
	if f.resume == nil {
		_ = os.Remove(resumePath(f.out.Path()))
		return f.draft.Finish()
	}
	err := errors.Join(f.resume.file.Sync(), f.file.Sync())
	if err == nil && f.draft != nil {
		err = f.installDraft()
	}
	if err == nil && done.isWhole() {
		removeSupersededDrafts(f.out, f.resume.job, task)
	}
	return err
}

// installDraft copies the resume file first, so that the records have one at every moment.
func (f *outFile) installDraft() error {
	final, err := f.out.Companion(resumePath(f.out.Path()))
	if err == nil {
		err = final.Replace(f.resume.copyTo)
	}
	if err == nil {
		err = f.draft.Finish()
	}
	if err == nil {
		f.resume.remove()
	}
	return err
}

func (f *outFile) discard() {
	f.draft.Discard()
	if f.resume != nil {
		f.resume.remove()
	}
}

func (f *outFile) close() {
	_ = f.file.Close()
	if f.resume != nil {
		_ = f.resume.file.Close()
	}
}
