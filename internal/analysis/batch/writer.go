package batch

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// writer puts finished slots out in order.
type writer struct {
	out           *bufio.Writer
	stderr        io.Writer
	task          Task
	bar           *progress.Bar
	sharesScreen  bool // the output and the bar are both on a terminal
	file          FileSummary
	read, refused int
}

func newWriter(w, stderr io.Writer, task Task, bar *progress.Bar) *writer {
	return &writer{out: bufio.NewWriter(w), stderr: stderr, task: task, bar: bar, sharesScreen: progress.IsTerminal(w)}
}

func (w *writer) drain(slots <-chan *slot) error {
	// The buffer keeps a failure, so the last flush reports it.
	_ = w.write(w.task.Header)
	err := w.writeAll(slots)
	_ = w.write(w.task.Footer)
	if err := w.out.Flush(); err != nil {
		return writeError{err}
	}
	if w.refused > 0 && w.task.RecordsErrors {
		w.tell("%d of %d items refused: see the error records in the output", w.refused, w.refused+w.read)
	}
	if err == nil && w.refused > 0 {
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
		if _, err := await(w, s.done); err != nil || s.err != nil {
			return errors.Join(err, s.err)
		}
		if err := w.write(w.outputOf(s)); err != nil {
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

func (w *writer) outputOf(s *slot) []byte {
	switch {
	case s.end != nil:
		file := w.file
		file.Name, file.Trailer, w.file = s.end.Name, s.end.Trailer, FileSummary{}
		if s.emptyFile {
			w.tell("%s: warning: no games or positions", file.Name)
		}
		if w.task.EndOfFile != nil {
			return w.task.EndOfFile(file)
		}
	case s.Refusal != nil:
		return w.refuse(s.Item)
	default:
		w.read++
		w.file.Read++
		w.file.Plies += len(s.Game.Main.Plies)
		for _, warning := range s.Game.Warnings {
			w.tell("%v: warning: %v", warning.Place, warning.Err)
		}
	}
	return s.output
}

func (w *writer) refuse(item Item) []byte {
	w.refused++
	if w.file.Refused++; item.Index == 0 {
		w.file = FileSummary{} // no summary follows a file that broke off
	}
	if !w.task.RecordsErrors {
		w.tell("%v", item.Refusal)
	}
	if w.task.Refused == nil {
		return nil
	}
	return w.task.Refused(item)
}

func (w *writer) write(output []byte) error {
	if w.sharesScreen {
		w.bar.Clear()
	}
	_, err := w.out.Write(output)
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
