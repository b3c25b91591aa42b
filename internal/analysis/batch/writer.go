package batch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// destination is where a run's output goes.
type destination struct {
	io.Writer
	resume *resumeFile // nil if the job cannot be resumed
}

// totals says what a run came to, earlier runs of the job included.
type totals struct {
	read, refused int
	faulty        int  // of those read
	finished      bool // the inputs were read to their end, and all was written
	unreadFile    bool // one of them could not be read
	anyItems      bool // they held something, if only for other shards
}

// writer puts finished slots out in order.
type writer struct {
	out          *bufio.Writer
	resume       *resumeFile
	stderr       io.Writer
	task         Task
	bar          *progress.Bar
	sharesScreen bool // the output and the bar are both on a terminal
	file         FileSummary
	totals
}

func newWriter(to destination, stderr io.Writer, task Task, bar *progress.Bar) *writer {
	return &writer{out: bufio.NewWriter(to.Writer), resume: to.resume, stderr: stderr, task: task, bar: bar, sharesScreen: progress.IsTerminal(to.Writer)}
}

func (w *writer) drain(ctx context.Context, slots <-chan *slot) error {
	// The buffer keeps a failure, so the last flush reports it.
	if !w.resume.hasHeader() {
		_ = w.write(piece{entry{Kind: headerEntry}, w.task.Header})
	}
	err := cmp.Or(w.writeAll(slots), ctx.Err())
	if _, failed := errors.AsType[writeError](err); failed {
		return err
	} else if err == nil && len(w.resume.unsettled()) > 0 {
		err = cannotResume(shortPath(w.resume.earlier.path), errOtherInput)
	}
	footer := piece{entry{Kind: footerEntry}, w.task.Footer}
	if err != nil {
		footer.Kind = stopEntry
	} else if w.task.Conclude != nil {
		footer.output = append(w.task.Conclude(), w.task.Footer...)
	}
	_ = w.write(footer)
	if err := cmp.Or(w.out.Flush(), w.resume.flush()); err != nil {
		return writeError{err}
	}
	w.finished = err == nil
	if w.refused > 0 && w.task.RecordsErrors {
		w.tell("%d of %d items refused: see the error records in the output", w.refused, w.refused+w.read)
	}
	if w.faulty > 0 {
		w.tell(w.task.Faults.Format, w.faulty, w.read)
	}
	if err == nil && w.refused+w.faulty > 0 {
		return cli.ErrReported
	}
	return err
}

func (w *writer) writeAll(slots <-chan *slot) error {
	for {
		s, err := await(w, slots)
		if s == nil {
			return err
		}
		if _, err := await(w, s.done); err != nil {
			return err // the slot is still its worker's
		} else if s.err != nil {
			return s.err
		}
		if p := (piece{s.entry(), w.outputOf(s)}); s.earlier != nil {
			err = w.settle(s, p)
		} else {
			err = w.write(p)
		}
		if err != nil {
			return err
		}
	}
}

// await receives a value, and flushes first if it has to wait: whoever feeds
// the input may be waiting for the output.
func await[T any](w *writer, values <-chan T) (value T, err error) {
	select {
	case value = <-values:
		return value, nil
	default:
	}
	if err := w.out.Flush(); err != nil {
		return value, err
	}
	return <-values, nil
}

// count adds a slot to the totals. At the end of a file it fills in the summary.
func (w *writer) count(s *slot) {
	switch {
	case s.end != nil:
		s.end.Read, s.end.Refused, s.end.Plies = w.file.Read, w.file.Refused, w.file.Plies
		w.file, w.anyItems = FileSummary{}, w.anyItems || !s.emptyFile
	case s.Refusal != nil:
		w.refused++
		if w.file.Refused++; s.Index == 0 {
			w.file, w.unreadFile = FileSummary{}, true // no summary follows a file that broke off
		}
	default:
		if w.read++; s.outcome.Faulty {
			w.faulty++
		}
		w.file.Read++
		w.file.Plies += len(s.Game.Main.Plies)
	}
}

func (w *writer) outputOf(s *slot) []byte {
	w.count(s)
	switch {
	case s.end != nil:
		if s.emptyFile {
			w.tell("%s: warning: no games or positions", s.end.Name)
		}
		if w.task.EndOfFile != nil {
			return w.task.EndOfFile(*s.end)
		}
	case s.Refusal != nil:
		return w.refuse(s.Item)
	default:
		for _, warning := range s.Game.Warnings {
			w.tell("%v: warning: %v", warning.Place, warning.Err)
		}
		if w.task.InOrder != nil {
			return w.task.InOrder(s.output)
		}
	}
	return s.output
}

func (w *writer) refuse(item Item) []byte {
	if !w.task.RecordsErrors {
		w.tell("%v", item.Refusal)
	}
	if w.task.Refused == nil {
		return nil
	}
	return w.task.Refused(item)
}

func (w *writer) write(p piece) error {
	w.resume.add(p)
	if w.sharesScreen {
		w.bar.Clear()
	}
	_, err := w.out.Write(p.output)
	if w.sharesScreen {
		return w.out.Flush()
	}
	return err
}

func (w *writer) tell(format string, args ...any) {
	_ = w.out.Flush() // keeps the two streams in order when they are one
	w.bar.Clear()
	fmt.Fprintf(w.stderr, format+"\n", args...)
}
