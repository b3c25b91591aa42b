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
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// Fault is a failure of the engine's own. Close the Player after one.
type Fault struct {
	Kind   record.Ending
	Detail string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s (%s)", f.Kind, f.Detail) }

// Clock is the state of one side's clock.
type Clock = wire.Clock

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

func (r Request) search() wire.Search {
	s := wire.Search{MoveTime: r.MoveTime, Nodes: r.Nodes, Depth: r.Depth}
	if mover := r.Game.Position().Turn(); r.Clocks != nil {
		s.Clock, s.OpponentClock = &r.Clocks[mover], r.Clocks[mover.Other()]
	}
	return s
}

// Reply is a legal move, the time it took, and what the engine said about it.
type Reply struct {
	Move    board.Move
	Elapsed time.Duration
	// Info has the last exact score, and its depth.
	wire.Info
	// Unsettled means that a mere bound came after it, so that it may be out of date.
	Unsettled bool
}

// hear takes in the engine's latest word on its search.
func (r *Reply) hear(info wire.Info) {
	if r.Unsettled = info.Score.Bound != wire.Exact; r.Unsettled {
		r.Nodes = info.Nodes
	} else {
		r.Info = info
	}
}

// Score is an engine's opinion of its own position.
type Score = wire.Score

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
	p := &Player{process: process, dialect: uciDialect(), timeout: timeout}
	if program.Hub {
		p.dialect = hubDialect()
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
		if word, arguments := wire.CutWord(line); word == p.dialect.declaration && len(declared) < maxDeclared {
			if name := p.dialect.parseOption(arguments); name != "" {
				declared = append(declared, name)
			}
		}
		if refusal == "" {
			refusal = p.dialect.errorIn(line)
		}
	}
	_, err := p.ask(ctx, p.timeout, p.dialect.greeting, observe)
	if err != nil && refusal != "" && ctx.Err() == nil {
		return errors.New(refusal)
	} else if err != nil {
		return err
	}
	var commands []string
	for _, option := range program.Options {
		name, known := declaredName(declared, option.Name)
		// A CheckerBoard engine cannot list its settings, but does refuse unknown ones.
		if !known && len(declared) > 0 && program.Library == "" {
			return fmt.Errorf("it has no option %q, only %s", excerpt.Of(option.Name), strings.Join(declared, ", "))
		}
		commands = append(commands, p.dialect.formatOption(name, option.Value))
	}
	refusal = ""
	setUp := handshake{append(commands, p.dialect.setUp.commands...), p.dialect.setUp.answer}
	if _, err = p.ask(ctx, p.timeout, setUp, observe); err == nil && refusal != "" && len(program.Options) > 0 {
		return fmt.Errorf("it refused an option: %s", refusal)
	}
	return err
}

// declaredName returns the engine's own spelling of an option. Letter case, spaces,
// hyphens and underscores count only when they tell two options apart.
func declaredName(declared []string, wanted string) (name string, known bool) {
	same := func(name string) string { return name }
	bare := func(name string) string {
		return strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(name))
	}
	for _, fold := range []func(string) string{same, strings.ToLower, bare} {
		if i := slices.IndexFunc(declared, func(name string) bool { return fold(name) == fold(wanted) }); i >= 0 {
			return declared[i], true
		}
	}
	return wanted, false
}

// ask sends the commands and returns the line that ends their answer. The lines
// before it go to observe.
func (p *Player) ask(ctx context.Context, patience time.Duration, h handshake, observe func(string)) (last string, err error) {
	err = p.process.exchange(ctx, patience, h.commands, func(line string) bool {
		if word, _ := wire.CutWord(line); word == h.answer {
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
	_, err := p.ask(ctx, p.timeout, p.dialect.newGame, func(string) {})
	return err
}

// Move asks for a move. It fails with a *Fault or with the context's error.
func (p *Player) Move(ctx context.Context, request Request) (Reply, error) {
	var reply Reply
	var latest wire.Info
	var refusal string
	search := handshake{p.dialect.formatSearch(request.Game, request.search()), p.dialect.answer}
	start := time.Now()
	line, err := p.ask(ctx, request.Patience, search, func(line string) {
		if cause := p.dialect.errorIn(line); cause != "" {
			refusal = fmt.Sprintf(", after the error %q", excerpt.Of(cause))
		} else if word, arguments := wire.CutWord(line); word == "info" {
			latest = p.dialect.parseInfo(arguments, latest)
			reply.hear(latest)
		}
	})
	reply.Elapsed = time.Since(start)
	if err != nil {
		return reply, err
	}
	_, arguments := wire.CutWord(line)
	if reply.Move, err = p.dialect.parseAnswer(arguments, request.Game.Position()); err != nil {
		return reply, &Fault{record.IllegalMove, fmt.Sprintf("%q%s", excerpt.Of(line), refusal)}
	}
	return reply, nil
}

// Close ends the engine and its descendants within a fraction of a second.
func (p *Player) Close() { p.process.close() }
