// Package engine is one checkers player: its options, its memory of the game so
// far, and a search to choose its moves. Every front end goes through it.
//
// Engines share nothing, so a process may run many.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/search"
)

type (
	// Score is what a position is worth to the side to move; 100 is about a man.
	Score = search.Score
	// Limits says when a search ends. The zero value sets no limit.
	Limits = search.Limits
	// Clock is the time that the side to move has left.
	Clock = search.Clock
	// Line is a move, the play expected to follow it, and its score.
	Line = search.Line
	// Result is what a search has found.
	Result = search.Result
)

// Request is a question for [Engine.Search]. Only Game is required.
type Request struct {
	// Game ends in the position to search. It must not change meanwhile.
	Game *board.Game
	// Limits carries a clock as it stands: the engine takes Move Overhead off it.
	Limits Limits
	// Moves restricts the choice to these legal moves. Empty means all.
	Moves []board.Move
	// PonderHit, if not nil, keeps the time limits from starting until it is closed.
	PonderHit <-chan struct{}
	// Solve sets out to prove the value of each line, draws included, and stops
	// when it has. Like Analysis, it ignores the Level and the book.
	Solve bool
	// Analysis asks for a judgement rather than a move to play: it is at full
	// strength whatever the Level, never comes from the book, and uses the time
	// given even when the move is certain.
	Analysis bool
	// Book lets the book answer under a limit in depth or nodes too, as it does under a time.
	Book bool
	// Report, if not nil, gets each iteration's result on the searching goroutine.
	Report func(Result)
}

// Engine is a player. Its methods may be called from any goroutine. Searches
// run one at a time, each with the options as they stood when it began.
type Engine struct {
	settingsMu sync.Mutex
	settings   settings

	searchMu  sync.Mutex // held for a whole search; guards what follows
	resources resources
	amateur   amateur
	gameSeed  uint64 // stands in for a Seed of 0
}

// New returns an engine with the default options. It is cheap: memory is taken
// by the first search, or by [Engine.Prepare].
func New() *Engine {
	e := &Engine{settings: defaultSettings(), gameSeed: rand.Uint64()}
	e.resources.warn = e.warn
	return e
}

// Close waits for any search, and releases the engine's memory and files.
func (e *Engine) Close() {
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	e.resources.release()
	e.amateur.release()
}

// Prepare does now the slow work that would otherwise fall on the next search's clock.
func (e *Engine) Prepare() {
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	current := e.currentSettings()
	if current.selection != book.None {
		current.book()
	}
	if handicap, ok := current.handicap(); ok {
		e.amateur.provide(handicap.tablePieces)
		return
	}
	e.resources.provide(current, false)
	e.resources.warm()
}

// Tables names the endgame tables that a search at full strength would use now,
// such as "6 pieces", or "none". It waits for any search.
func (e *Engine) Tables() string {
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	if e.resources.provideTables(e.currentSettings().tables); e.resources.tables == nil {
		return "none"
	}
	return e.resources.tables.String()
}

// NewGame waits for any search, and forgets what earlier ones learned. With one
// thread and a set Seed, a search to a depth or node limit then repeats exactly.
func (e *Engine) NewGame() {
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	e.resources.forget()
	e.gameSeed = rand.Uint64()
}

func (e *Engine) clearHash() {
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	e.resources.forget()
}

// Search chooses a move. It returns at a limit, when ctx ends, or when more
// search could change nothing, and in each case has a move if there is a legal
// one. An error means that the request was invalid.
func (e *Engine) Search(ctx context.Context, request Request) (Result, error) {
	start := time.Now()
	if err := request.check(); err != nil {
		return Result{}, err
	}
	request.Analysis = request.Analysis || request.Limits.Mate > 0
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	current := e.currentSettings()
	if result, found := current.bookMove(request, e.seed(current)); found && !e.tablesOutrankBook(current, request.Game.Position()) {
		return result, nil
	}
	if handicap, ok := current.handicap(); ok && !request.Analysis && !request.Solve {
		e.amateur.provide(handicap.tablePieces)
		return e.amateur.play(ctx, e.job(request, current, start), handicap), nil
	}
	e.resources.provide(current, request.Solve)
	return e.resources.search(ctx, e.job(request, current, start)), nil
}

// job adds the options to a request that arrived at the given time.
func (e *Engine) job(request Request, current settings, arrival time.Time) search.Request {
	job := search.Request{
		Game:      request.Game,
		Limits:    shortenClock(request.Limits, current.moveOverhead+time.Since(arrival)),
		Lines:     current.multiPV,
		Threads:   min(current.threads, runtime.NumCPU()), // more would only keep the leader from a core
		PonderHit: request.PonderHit,
		Solve:     request.Solve,
		Analysis:  request.Analysis,
		Seed:      e.seed(current),
		Report:    request.Report,
	}
	if len(request.Moves) > 0 {
		job.Moves = request.Moves
	}
	return job
}

func (e *Engine) seed(current settings) uint64 { return cmp.Or(uint64(current.seed), e.gameSeed) }

func (r Request) check() error {
	if r.Game == nil {
		return errors.New("the request has no game")
	}
	if r.Limits.Depth < 0 || r.Limits.Mate < 0 || r.Limits.MoveTime < 0 {
		return errors.New("the limits on depth, mate and move time cannot be negative")
	}
	position := r.Game.Position()
	for _, m := range r.Moves {
		if !slices.Contains(position.Moves(), m) {
			return fmt.Errorf("illegal move %v in %v", m, position)
		}
	}
	return nil
}

// shortenClock leaves the caller's clock as it was.
func shortenClock(limits Limits, by time.Duration) Limits {
	if limits.Clock != nil {
		clock := *limits.Clock
		clock.Remaining = max(clock.Remaining, 0) - by
		limits.Clock = &clock
	}
	return limits
}

// Evaluate returns the engine's opinion of a position without any search.
func Evaluate(position board.Position) Score { return search.Evaluate(position) }
