package batch

import (
	"bufio"
	"bytes"
	"cmp"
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
	path string // of its output, or of a draft
	job  description
	// entries are those before the first interrupted record, and outputSize is where they end.
	entries    []entry
	outputSize int64
	// unsettled are that record and all that follow. Each stays until there is a better one.
	unsettled []piece
	finished  bool
}

func cannotResume(name string, cause error) error {
	return fmt.Errorf("cannot resume %s: %w; give another --out, or leave out --resume to start afresh", name, cause)
}

// findEarlierRun prefers the unfinished run of the job that came farthest.
func findEarlierRun(out *guard.File, job description, task Task) (*earlierRun, error) {
	best, err := loadRun(out.Path(), job, task)
	if out.IsEmpty() {
		best, err = &earlierRun{}, nil
	}
	for _, path := range out.Drafts() {
		if draft, unfit := loadRun(path, job, task); unfit == nil && (err != nil || best.finished || draft.isAheadOf(best)) {
			best, err = draft, nil
			best.finished = false // until it has taken the output's place
		}
	}
	if err != nil {
		return nil, cannotResume(out.Name(), err)
	}
	return best, nil
}

func (r *earlierRun) isAheadOf(other *earlierRun) bool {
	nodes := func(r *earlierRun) uint64 {
		if len(r.unsettled) == 0 {
			return 0
		}
		return r.unsettled[0].Nodes
	}
	return cmp.Or(cmp.Compare(len(r.entries), len(other.entries)), cmp.Compare(nodes(r), nodes(other))) > 0
}

func loadRun(path string, job description, task Task) (*earlierRun, error) {
	then, entries, err := readResumeFile(path)
	if err != nil {
		return nil, err
	}
	if err := then.differenceFrom(job); err != nil {
		return nil, err
	}
	output, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	run := &earlierRun{path: path, job: then}
	if err = run.keepWholeRecords(entries, bufio.NewReader(output), task); err == nil && then.Version == 1 && !run.finished && !task.AgreesWithVersion1 {
		err = errOutdated
	}
	return run, err
}

var (
	errOutdated   = errors.New("its records are judged by older rules")
	errChanged    = errors.New("it has been changed since it was written")
	errOtherInput = errors.New("it was made from other input")
)

// keepWholeRecords checks the output against the entries. It keeps them up to
// the first that is not completely written, or the footer.
func (r *earlierRun) keepWholeRecords(entries []entry, output *bufio.Reader, task Task) error {
	var record bytes.Buffer
	for _, e := range entries {
		record.Reset()
		_, err := io.CopyN(&record, output, int64(e.Size))
		p := piece{e, record.Bytes()}
		switch {
		// A power failure can leave zeros where the text was to be.
		case err == io.EOF, e.Kind == stopEntry, e.Kind == 0, bytes.HasSuffix(p.output, []byte{0}):
			return nil
		case err != nil:
			return err
		case p.sealed() != e:
			return errChanged
		case e.Kind == headerEntry && !bytes.Equal(p.output, task.Header):
			return errors.New("it begins otherwise than this Kelso would")
		case e.Kind == footerEntry:
			r.finished = true
		default:
			r.keep(p, task)
		}
	}
	if _, err := output.Peek(1); err == nil && (r.finished || r.outputSize == 0) {
		return errChanged
	}
	return nil
}

func (r *earlierRun) keep(p piece, task Task) {
	if r.job.Version == 1 && p.Kind == recordEntry && task.Faults != nil && task.Faults.Sign.Match(p.output) {
		p.Kind = faultyEntry
	}
	if p.Kind == interruptedEntry || len(r.unsettled) > 0 {
		r.unsettled = append(r.unsettled, piece{p.entry, bytes.Clone(p.output)})
	} else {
		r.entries, r.outputSize = append(r.entries, p.sealed()), r.outputSize+int64(p.Size)
	}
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
			return cannotResume(shortPath(earlier.path), errOtherInput)
		}
		if s.Game != nil && w.task.Weigh != nil {
			weight += w.task.Weigh(s.Game)
		}
		if s.outcome.Faulty = e.Kind == faultyEntry; e.Kind == refusalEntry {
			s.Refusal = &pdn.Error{}
		}
		w.count(s)
	}
	if done := w.read + w.refused; done > 0 {
		w.tell("Resuming %s after item %d.", shortPath(earlier.path), done)
		w.bar.Skip(weight)
	}
	if earlier.job.Version == 1 && !earlier.finished {
		w.tell("Kelso 0.2.0 began %s, with the same search. It did not record its endgame tables, so those are not compared.", shortPath(earlier.path))
	}
	if err := w.recall(); err != nil {
		return cannotResume(shortPath(earlier.path), err)
	}
	if err := w.resume.begin(); err != nil {
		return writeError{err}
	}
	return nil
}

// recall shows [Task.InOrder] the records that an earlier run wrote.
func (w *writer) recall() error {
	earlier := w.resume.earlier
	if w.task.InOrder == nil || len(earlier.entries) == 0 {
		return nil
	}
	written, err := os.Open(earlier.path)
	if err != nil {
		return err
	}
	defer written.Close()
	for _, e := range earlier.entries {
		output := make([]byte, e.Size)
		if _, err := io.ReadFull(written, output); err != nil {
			return err
		}
		if e.Kind == recordEntry {
			w.task.InOrder(output)
		}
	}
	return nil
}

// settle writes a record in the place of an earlier run's, unless that is worth more.
func (w *writer) settle(s *slot, p piece) error {
	switch old := *s.earlier; {
	case old.Source != p.Source:
		return cannotResume(shortPath(w.resume.earlier.path), errOtherInput)
	case p.Kind != interruptedEntry:
	case old.Kind != interruptedEntry:
		p = old
	case old.Nodes > p.Nodes:
		w.tell("Item %d keeps the result of an earlier run, which had come farther.", s.Index)
		p = old
	}
	if err := w.resume.settle(p); err != nil {
		return writeError{err}
	}
	return nil
}

// removeSupersededDrafts removes what stopped runs of a job left, once it is finished.
func removeSupersededDrafts(out *guard.File, job description, task Task) {
	for _, path := range out.Drafts() {
		if _, unfit := loadRun(path, job, task); unfit == nil && !job.readsStream() {
			_, _ = os.Remove(path), os.Remove(resumePath(path))
		}
	}
}
