package tables

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// Status is what a folder has, what more it could have, and how the latest build stands.
type Status struct {
	Pieces int    `json:"pieces"` // in use
	Folder string `json:"folder"`
	Sizes  []Size `json:"sizes"`
	Build  Run    `json:"build,omitzero"`
}

// Size is the tables of up to so many pieces. Those that are in use have no cost.
type Size struct {
	Pieces int    `json:"pieces"`
	Cost   string `json:"cost,omitempty"` // of what is still to be built, in words
	Begun  bool   `json:"begun,omitempty"`
}

// Run is one build, from its start to its pause, failure or end.
type Run struct {
	Pieces  int  `json:"pieces"`
	Running bool `json:"running"`
	Progress
	Error string `json:"error,omitempty"`
}

// Builder runs one build at a time. It stores nothing: after a restart the folder itself shows what was begun.
type Builder struct {
	folder *Folder
	build  Build

	control sync.Mutex // held while a build is started or stopped
	stop    func()     // ends the latest build, and waits for it

	mu     sync.Mutex
	latest Run
}

// NewBuilder returns a builder that fills a folder. Pause it after use.
func NewBuilder(folder *Folder, build Build) *Builder {
	return &Builder{folder: folder, build: build, stop: func() {}}
}

// Status looks at the folder afresh.
func (b *Builder) Status() Status {
	// The build is read first, so that one which has ended is seen with its tables.
	status := Status{Build: b.run(), Folder: b.folder.Dir, Sizes: []Size{}}
	status.Pieces = b.folder.look()
	for pieces := embedded.Pieces + 1; pieces <= b.folder.limit(); pieces++ {
		size := Size{Pieces: pieces}
		if pieces > status.Pieces {
			cost := build.Estimate(store.Location{Dir: b.folder.Dir}, index.NewScope(pieces, true))
			size.Cost, size.Begun = advice.Price(cost), cost.Begun
		}
		status.Sizes = append(status.Sizes, size)
	}
	return status
}

// Start builds the tables of up to so many pieces, or goes on with them. It does not wait for the end.
func (b *Builder) Start(pieces int) error {
	if pieces <= embedded.Pieces || pieces > b.folder.limit() {
		return fmt.Errorf("pieces must be from %d to %d, not %d", embedded.Pieces+1, b.folder.limit(), pieces)
	}
	b.control.Lock()
	defer b.control.Unlock()
	if latest := b.run(); latest.Running {
		return reply.Errorf(http.StatusConflict, "the tables of %d pieces are being built: pause that first", latest.Pieces)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	b.stop = func() {
		cancel()
		running.Wait()
	}
	b.change(func(r *Run) { *r = Run{Pieces: pieces, Running: true} })
	running.Go(func() {
		err := b.build(ctx, b.folder.Dir, pieces, func(p Progress) { b.change(func(r *Run) { r.Progress = p }) })
		b.folder.look()
		b.change(func(r *Run) {
			if r.Running = false; err != nil && ctx.Err() == nil {
				r.Error = err.Error()
			}
		})
	})
	return nil
}

// Pause ends any build, whose work stays on disk.
func (b *Builder) Pause() {
	b.control.Lock()
	defer b.control.Unlock()
	b.stop()
}

// HoldBack keeps a new engine from the size that is being built, whose missing files it would warn of.
func (b *Builder) HoldBack(e *engine.Engine) error {
	if !b.run().Running {
		return nil
	}
	return e.SetOption("EndgamePieces", strconv.Itoa(b.folder.look()))
}

func (b *Builder) run() Run {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.latest
}

func (b *Builder) change(edit func(*Run)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.latest)
}
