package batch

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// earlierRun is what a run left behind. The zero value is no run at all.
type earlierRun struct {
	path     string // of its output, or of a draft
	job      description
	entries  []entry
	finished bool
	// The sizes of the two files up to the end of entries.
	outputSize, resumeSize int64
}

func cannotResume(name string, cause error) error {
	return fmt.Errorf("cannot resume %s: %w; give another --out, or leave out --resume to start afresh", name, cause)
}

// findEarlierRun prefers the unfinished run of the job that came farthest.
func findEarlierRun(out *guard.File, job description) (*earlierRun, error) {
	best, err := loadRun(out.Path(), job)
	if out.IsEmpty() {
		best, err = &earlierRun{}, nil
	}
	for _, path := range out.Drafts() {
		if draft, unfit := loadRun(path, job); unfit == nil && (err != nil || best.finished || draft.outputSize > best.outputSize) {
			best, err = draft, nil
			best.finished = false // until it has taken the output's place
		}
	}
	if err != nil {
		return nil, cannotResume(out.Name(), err)
	}
	return best, nil
}

func loadRun(path string, job description) (*earlierRun, error) {
	run, err := readResumeFile(path)
	if err != nil {
		return nil, err
	}
	if err := run.job.differenceFrom(job); err != nil {
		return nil, err
	}
	output, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	return run, run.keepWholeRecords(bufio.NewReader(output))
}

var errChanged = errors.New("it has been changed since it was written")

// keepWholeRecords checks the output against the entries, and drops those from
// the first that is provisional or not completely written, and the footer.
func (r *earlierRun) keepWholeRecords(output *bufio.Reader) error {
	var record bytes.Buffer
	all := r.entries
	r.entries = nil
	for i, e := range all {
		record.Reset()
		_, err := io.CopyN(&record, output, int64(e.Size))
		switch {
		// A power failure can leave zeros where the text was to be.
		case err == io.EOF, e.Kind == provisionalEntry, e.Kind == 0, bytes.HasSuffix(record.Bytes(), []byte{0}):
			return nil
		case err != nil:
			return err
		case checksum(e.Kind, record.Bytes()) != e.Checksum:
			return errChanged
		case e.Kind == footerEntry:
			r.finished = true
		default:
			r.entries, r.outputSize, r.resumeSize = all[:i+1], r.outputSize+int64(e.Size), r.resumeSize+entrySize
		}
	}
	if _, err := output.Peek(1); err == nil && (r.finished || r.outputSize == 0) {
		return errChanged
	}
	return nil
}

// catchUp passes over the slots that an earlier run wrote. Only when all prove
// to be the same are the files changed.
func (w *writer) catchUp(ctx context.Context, next func() (*slot, bool)) error {
	if w.resume == nil {
		return nil
	}
	earlier := w.resume.earlier
	var weight int64
	for _, e := range earlier.entries[min(1, len(earlier.entries)):] { // the first is the header
		s, more := next()
		if ctx.Err() != nil {
			return ctx.Err()
		} else if !more || s.source != e.Source {
			return cannotResume(shortPath(earlier.path), errors.New("it was made from other input"))
		}
		if s.Game != nil && w.task.Weigh != nil {
			weight += w.task.Weigh(s.Game)
		}
		if e.Kind == refusalEntry {
			s.Refusal = &pdn.Error{}
		}
		w.count(s)
	}
	if done := w.read + w.refused; done > 0 {
		w.tell("Resuming %s after item %d.", shortPath(earlier.path), done)
		w.bar.Skip(weight)
	}
	if err := w.resume.begin(); err != nil {
		return writeError{err}
	}
	return nil
}

// removeSupersededDrafts removes what stopped runs of a job left, once it is finished.
func removeSupersededDrafts(out *guard.File, job description) {
	for _, path := range out.Drafts() {
		if _, unfit := loadRun(path, job); unfit == nil && !job.readsStream() {
			_, _ = os.Remove(path), os.Remove(resumePath(path))
		}
	}
}
