// Package client runs an engine as a child process and asks it for moves, in
// UCI or Hub. It assumes nothing about the engine's manners: every call ends in
// bounded time and memory, and every move it returns is legal.
package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// FaultKind is a way in which an engine can fail.
type FaultKind string

// The kinds of fault.
const (
	Crash       FaultKind = "crash"
	Hang        FaultKind = "hang"
	IllegalMove FaultKind = "illegal move"
	TimeLoss    FaultKind = "time loss"
)

// Fault is a failure of the engine's own. Close the Player after one.
type Fault struct {
	Kind   FaultKind
	Detail string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s (%s)", f.Kind, f.Detail) }

// Clock is the state of one side's clock.
type Clock struct {
	Remaining, Increment time.Duration
	MovesToGo            int
}

// Request asks for a move. A zero field sets no limit.
type Request struct {
	Game     *board.Game
	Clocks   *[2]Clock // by colour
	MoveTime time.Duration
	Nodes    uint64
	Depth    int
	// Patience is how long the answer may take before the engine is killed.
	Patience time.Duration
}

// Reply is a legal move, the time it took, and what the engine said about it.
type Reply struct {
	Move    board.Move
	Elapsed time.Duration
	Score   Score
	Depth   int
	Nodes   uint64
}

// Score is an engine's opinion of its own position.
type Score struct {
	Known bool
	Mate  bool // Value counts moves to the end, not hundredths of a man
	Value int
}

// dialect is the wording of one protocol.
type dialect interface {
	// greeting returns the first command, and the word that ends its answer.
	greeting() (command, answer string)
	// declared returns the name of the option that a line declares, if any.
	declared(line string) string
	configure(options []Option) (commands []string, answer string)
	// refusal returns the cause that an error line gives, if it is one.
	refusal(line string) string
	newGame() (commands []string, answer string)
	search(Request) (commands []string, answer string)
	readInfo(line string, reply *Reply)
	readMove(line string, position board.Position) (board.Move, error)
}

// Player is a running engine. It serves one goroutine.
type Player struct {
	process *process
	dialect dialect
	timeout time.Duration
}

// Start runs an engine and sets its options. Each step but a search may take
// up to timeout. The log may be nil.
func Start(ctx context.Context, program Program, timeout time.Duration, log Logger) (*Player, error) {
	process, err := startProcess(program, log)
	if err != nil {
		return nil, err
	}
	p := &Player{process: process, dialect: uci{}, timeout: timeout}
	if program.Hub {
		p.dialect = hub{}
	}
	if err := p.setUp(ctx, program); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// setUp fails on an option that the engine lacks or refuses, because a match
// with a setting silently ignored measures the wrong thing.
func (p *Player) setUp(ctx context.Context, program Program) error {
	const maxDeclared = 1000
	var declared []string
	var refusal string
	observe := func(line string) {
		if name := p.dialect.declared(line); name != "" && len(declared) < maxDeclared {
			declared = append(declared, name)
		}
		if refusal == "" {
			refusal = p.dialect.refusal(line)
		}
	}
	command, answer := p.dialect.greeting()
	_, err := p.ask(ctx, p.timeout, []string{command}, answer, observe)
	if err != nil && refusal != "" && ctx.Err() == nil {
		return errors.New(refusal)
	} else if err != nil {
		return err
	}
	for _, option := range program.Options {
		known := slices.ContainsFunc(declared, func(name string) bool { return strings.EqualFold(name, option.Name) })
		// A CheckerBoard engine cannot list its settings, but does refuse unknown ones.
		if !known && len(declared) > 0 && program.Library == "" {
			return fmt.Errorf("it has no option %q, only %s", excerpt.Of(option.Name), strings.Join(declared, ", "))
		}
	}
	refusal = ""
	commands, answer := p.dialect.configure(program.Options)
	if _, err = p.ask(ctx, p.timeout, commands, answer, observe); err == nil && refusal != "" && len(program.Options) > 0 {
		return fmt.Errorf("it refused an option: %s", refusal)
	}
	return err
}

// ask sends commands and returns the line whose first word is answer. The
// lines before it go to observe.
func (p *Player) ask(ctx context.Context, patience time.Duration, commands []string, answer string, observe func(string)) (last string, err error) {
	err = p.process.exchange(ctx, patience, commands, func(line string) bool {
		if rest, found := strings.CutPrefix(line, answer); found && (rest == "" || rest[0] <= ' ') {
			last = line
			return true
		}
		observe(line)
		return false
	})
	return last, err
}

// NewGame tells the engine to forget the last game, and waits until it has.
func (p *Player) NewGame(ctx context.Context) error {
	commands, answer := p.dialect.newGame()
	_, err := p.ask(ctx, p.timeout, commands, answer, func(string) {})
	return err
}

// Move asks for a move. It fails with a *Fault or with the context's error.
func (p *Player) Move(ctx context.Context, request Request) (Reply, error) {
	var reply Reply
	var refusal string
	commands, answer := p.dialect.search(request)
	start := time.Now()
	line, err := p.ask(ctx, request.Patience, commands, answer, func(line string) {
		if cause := p.dialect.refusal(line); cause != "" {
			refusal = fmt.Sprintf(", after the error %q", excerpt.Of(cause))
		} else if strings.HasPrefix(line, "info") {
			p.dialect.readInfo(line, &reply)
		}
	})
	reply.Elapsed = time.Since(start)
	if err != nil {
		return reply, err
	}
	if reply.Move, err = p.dialect.readMove(line, request.Game.Position()); err != nil {
		return reply, &Fault{IllegalMove, fmt.Sprintf("%q%s", excerpt.Of(line), refusal)}
	}
	return reply, nil
}

// Close ends the engine and its descendants within a fraction of a second.
func (p *Player) Close() { p.process.close() }
