package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// dialect translates between a client's words and a session.
type dialect interface {
	// commands maps each command's first word, or first two, to its handling.
	commands() map[string]command
	// unknown deals with a line that begins with none of them. It returns the
	// complaint, or the part of the line that can be handled all the same.
	unknown(text string) (rest string, err error)
	// fail answers a command that was refused.
	fail(error)
	// warn passes on trouble that belongs to no command, from any goroutine.
	warn(error)
}

// command is the handling of one kind of line.
type command struct {
	run func(arguments string) error
	// duringSearch commands act at once. The others let a search end first.
	duringSearch bool
	// refused, if not nil, follows the complaint about a bad line.
	refused func(error)
}

// plain adapts a command that needs no arguments and cannot fail.
func plain(run func()) func(string) error {
	return func(string) error { run(); return nil }
}

var errQuit = errors.New("quit")

// session is one conversation. The goroutine that calls serve owns all its
// fields; a search shares only the output.
type session struct {
	engine Engine
	ctx    context.Context
	end    context.CancelCauseFunc

	outputMu sync.Mutex
	output   io.Writer

	dialect  dialect
	commands map[string]command

	game *board.Game // nil after a refused position
	task *task       // the latest search or count; it may have finished
}

func newSession(e Engine, output io.Writer) *session {
	return &session{engine: e, output: output, game: board.NewGame(board.Start()), task: finishedTask()}
}

// speak changes the dialect.
func (s *session) speak(d dialect) {
	s.dialect, s.commands = d, d.commands()
	s.engine.OnWarning(d.warn)
}

func (s *session) serve(ctx context.Context, input io.Reader, first dialect) error {
	s.ctx, s.end = context.WithCancelCause(ctx)
	defer s.end(nil)
	s.speak(first)
	defer s.engine.OnWarning(nil)

	err := s.handleAll(input)
	s.task.settle()
	if cause := context.Cause(s.ctx); cause != nil && cause != errQuit {
		return cause
	}
	return err
}

// handleAll reads on a goroutine of its own, because a read cannot be interrupted.
func (s *session) handleAll(input io.Reader) error {
	lines, ended := make(chan line), make(chan error, 1)
	go func() { ended <- s.forward(input, lines) }()
	for s.ctx.Err() == nil {
		select {
		case next := <-lines:
			s.handle(next)
		case err := <-ended:
			return err
		case <-s.ctx.Done():
		}
	}
	return nil
}

func (s *session) forward(input io.Reader, lines chan<- line) error {
	reader, err := decodeText(input)
	for err == nil {
		var next line
		if next, err = readLine(reader); err == nil || err == io.EOF {
			select {
			case lines <- next:
				// Handle it on this thread now: with every core searching, another is slow to wake.
				runtime.Gosched()
			case <-s.ctx.Done():
				return nil
			}
		}
	}
	if err == io.EOF {
		return nil
	}
	return fmt.Errorf("cannot read commands: %w", err)
}

func (s *session) handle(next line) {
	if next.text == "" && !next.tooLong {
		return
	}
	c, arguments := s.find(next.text)
	if !c.duringSearch {
		s.task.settle()
	}
	if s.ctx.Err() != nil {
		return
	}
	err := errLongLine
	if !next.tooLong {
		err = c.run(arguments)
	}
	if err != nil {
		s.dialect.fail(err)
		if c.refused != nil {
			c.refused(err)
		}
	}
}

func (s *session) find(text string) (c command, arguments string) {
	first, arguments := wire.CutWord(text)
	second, rest := wire.CutWord(arguments)
	if c, ok := s.commands[first+" "+second]; ok {
		return c, rest
	}
	if c, ok := s.commands[first]; ok {
		return c, arguments
	}
	rest, err := s.dialect.unknown(text)
	if err == nil {
		return s.find(rest)
	}
	// It asks nothing of the engine, so it neither ends a search nor waits for one.
	return command{run: func(string) error { return err }, duringSearch: true}, ""
}

// say writes the lines in one piece. It may be called from any goroutine.
func (s *session) say(lines ...string) {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(oneLine(l))
		text.WriteByte('\n')
	}
	s.outputMu.Lock()
	defer s.outputMu.Unlock()
	if _, err := io.WriteString(s.output, text.String()); err != nil {
		s.end(fmt.Errorf("cannot write answers: %w", err))
	}
}

// commonCommands are those that every public dialect spells the same way.
func (s *session) commonCommands() map[string]command {
	return map[string]command{
		"uci":  {run: plain(func() { newUCI(s).greet() })},
		"ugi":  {run: plain(func() { newUGI(s).greet() })},
		"hub":  {run: plain(func() { newHub(s).greet() })},
		"stop": {run: plain(func() { s.task.stop() }), duringSearch: true},
		"quit": {run: plain(func() { s.end(errQuit) }), duringSearch: true},
	}
}

// prepare readies the engine, unless a running search shows that it is ready.
func (s *session) prepare() {
	if !s.task.running() {
		s.engine.Prepare()
	}
}

// dropGame keeps the previous position from being taken for a refused one.
func (s *session) dropGame(error) { s.game = nil }

// onGame adapts a command that needs a position.
func (s *session) onGame(run func(arguments string) error) func(string) error {
	return func(arguments string) error {
		if s.game == nil {
			return errors.New("there is no position, because the last one was refused")
		}
		return run(arguments)
	}
}
