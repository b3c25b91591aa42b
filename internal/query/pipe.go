package query

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

// pipeRoom holds 4,096 short requests. Beyond it a pipe reads no more, which keeps memory flat under any flood.
const pipeRoom = 4 * MaxRequestBytes

// Pipe is a session over lines of text.
type Pipe struct {
	Searchers []Searcher
	// CancelAtEnd makes the end of the input cut the searches short. So a
	// program that dies leaves none running.
	CancelAtEnd bool
}

// Serve answers requests until the input or ctx ends, and then those that it has
// taken. After ctx has ended, one read of the input may still be waiting.
func (p Pipe) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := &answerWriter{out: bufio.NewWriterSize(out, 64<<10), onFailure: cancel}
	session := NewSession(ctx, p.Searchers, pipeRoom, answers.write)

	var submitting sync.Mutex // keeps Submit and Close apart
	ended := make(chan error, 1)
	go func() {
		ended <- eachLine(in, func(line []byte) bool {
			submitting.Lock()
			defer submitting.Unlock()
			if ctx.Err() != nil {
				return false
			}
			session.Submit(line)
			return true
		})
	}()
	var err error
	select {
	case err = <-ended:
		if p.CancelAtEnd {
			cancel()
		}
	case <-ctx.Done():
	}
	submitting.Lock()
	defer submitting.Unlock()
	session.Close()
	return cmp.Or(err, answers.flush())
}

// eachLine skips blank lines. Of one that is too long it gives just enough to show that.
func eachLine(in io.Reader, yield func([]byte) bool) error {
	lines := bufio.NewReaderSize(in, MaxRequestBytes+1)
	for {
		line, err := lines.ReadSlice('\n')
		if line = bytes.TrimSuffix(line, []byte("\n")); len(bytes.TrimSpace(line)) > 0 && !yield(line) {
			return nil
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading requests: %w", err)
		}
	}
}

// gatherTime is how long an answer may wait for others. To wake the client for
// each one would cost a good part of a short search.
const gatherTime = 10 * time.Millisecond

// answerWriter writes whole lines from many goroutines.
type answerWriter struct {
	onFailure func()

	mu       sync.Mutex
	out      *bufio.Writer // keeps its first error
	flushDue bool
}

func (w *answerWriter) write(answer []byte, moreSoon bool) {
	w.mu.Lock()
	_, _ = w.out.Write(append(answer, '\n'))
	if moreSoon && !w.flushDue {
		w.flushDue = true
		time.AfterFunc(gatherTime, func() { _ = w.flush() })
	}
	w.mu.Unlock()
	if !moreSoon {
		_ = w.flush()
	}
}

func (w *answerWriter) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.flushDue = false
	if err := w.out.Flush(); err != nil {
		w.onFailure()
		return fmt.Errorf("writing answers: %w", err)
	}
	return nil
}
