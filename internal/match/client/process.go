package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/internal/match/record"
)

const (
	// maxLine is far more than any answer needs. Longer lines are skipped.
	maxLine = 64 << 10
	// maxLogged bounds what one exchange adds to the log, so that a flood cannot fill the disk.
	maxLogged = 1 << 20
	// exitGrace is how long a process may take to end of its own accord.
	exitGrace = 250 * time.Millisecond
)

// Logger receives each line of a dialogue. The mark is '>' for a line sent,
// '<' for one received and '!' for the engine's standard error.
type Logger func(mark byte, line string)

// process is a child that is spoken to in lines. No goroutine stands between
// its output and the caller, which keeps the measured times true. A blocked
// read or write is ended by killing the child and closing the pipes.
type process struct {
	command       *exec.Cmd
	input, output *os.File
	lines         *bufio.Reader
	killFamily    func()
	exited        chan struct{}
	log           Logger
	logged        atomic.Int64
	complaints    standardError
}

func startProcess(program Program, log Logger) (*process, error) {
	childInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childInput.Close()
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	defer childOutput.Close()

	command := exec.Command(program.command[0], program.command[1:]...)
	p := &process{command: command, input: input, output: output, lines: bufio.NewReaderSize(output, maxLine), exited: make(chan struct{}), log: log}
	command.Dir, command.WaitDelay = program.Dir, exitGrace/2
	p.complaints.log = p.record
	command.Stdin, command.Stdout, command.Stderr = childInput, childOutput, &p.complaints
	killFamily, err := startFamily(command)
	if err != nil {
		return nil, errors.Join(err, input.Close(), output.Close())
	}
	p.killFamily = sync.OnceFunc(killFamily)
	go func() {
		_ = command.Wait() // ProcessState tells how it ended
		p.complaints.endLine()
		p.killFamily() // its own children would hold the pipes open
		close(p.exited)
	}()
	return p, nil
}

// exchange sends lines and hands each line of the answer to receive, until
// that reports the last. It fails with a *Fault or with the context's error,
// and the process is then dead.
func (p *process) exchange(ctx context.Context, patience time.Duration, lines []string, receive func(line string) (last bool)) error {
	watchdog := time.AfterFunc(patience, p.kill)
	defer context.AfterFunc(ctx, p.kill)()
	p.logged.Store(0)
	err := p.send(lines...)
	for last := false; err == nil && !last; {
		var line string
		if line, err = p.readLine(); err == nil {
			last = receive(line)
		}
	}
	switch expired := !watchdog.Stop(); {
	case ctx.Err() != nil:
		p.kill()
		return ctx.Err()
	case expired:
		request, _, _ := strings.Cut(lines[len(lines)-1], " ")
		return &Fault{record.Hang, fmt.Sprintf("no answer to %q in %v", request, patience.Round(time.Millisecond))}
	case err != nil:
		return p.explainCrash(ctx)
	}
	return nil
}

func (p *process) send(lines ...string) error {
	for _, line := range lines {
		p.record('>', line)
	}
	_, err := io.WriteString(p.input, strings.Join(lines, "\n")+"\n")
	return err
}

func (p *process) readLine() (string, error) {
	for overlong := false; ; {
		raw, err := p.lines.ReadSlice('\n')
		switch {
		case err == bufio.ErrBufferFull:
			overlong = true
		case err != nil:
			return "", err
		case overlong:
			overlong = false
		default:
			line := string(bytes.TrimSpace(raw))
			p.record('<', line)
			return line, nil
		}
	}
}

func (p *process) record(mark byte, line string) {
	if p.log == nil {
		return
	}
	size := int64(len(line) + 40) // with the log's own prefix
	switch total := p.logged.Add(size); {
	case total <= maxLogged || mark == '>':
		p.log(mark, line)
	case total-size <= maxLogged:
		p.log(mark, "(the rest of this answer is too long to log)")
	}
}

func (p *process) explainCrash(ctx context.Context) error {
	detail := "it closed its input or output"
	if p.awaitExit() {
		detail = p.command.ProcessState.String()
	}
	p.kill()
	if words := p.complaints.lastWords.Load(); words != nil {
		detail += fmt.Sprintf(", after %q", *words)
	}
	// A scheduler signals every process of a job, and the engine may get its
	// signal before we get ours. That is no fault of the engine's.
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(exitGrace / 2):
		return &Fault{record.Crash, detail}
	}
}

func (p *process) awaitExit() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(exitGrace):
		return false
	}
}

func (p *process) kill() {
	p.killFamily()
	_, _ = p.input.Close(), p.output.Close()
}

// close asks the process to quit, and soon insists.
func (p *process) close() {
	watchdog := time.AfterFunc(exitGrace, p.kill)
	defer watchdog.Stop()
	_, _ = p.send("quit"), p.input.Close()
	p.awaitExit()
	p.kill()
	p.awaitExit()
}
