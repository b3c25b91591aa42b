package engine

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/search"
)

// largeTable is the size from which a discarded table is worth a collection.
const largeTable = 32 * mebibyte

// resources is the costly part of an engine, made only when it is first needed.
type resources struct {
	scheduler *solve.Scheduler
	memory    solve.Memory
	mapped    bool // the table has been written, so the system has given it real memory
	learned   bool // there has been a search since the last reset

	tables        *endgame.Tables // nil when they are off
	tableSettings tableSettings
	opening       *tableOpening // nil unless a driver may still be at it
	warn          func(error)
}

// provide brings the resources into line with the settings.
func (r *resources) provide(wanted settings, solving bool) {
	if memory := solve.Divide(wanted.hashBytes, solving); r.scheduler == nil || r.memory != memory {
		r.releaseScheduler()
		r.scheduler, r.memory = solve.New(memory), memory
	}
	r.provideTables(wanted.tables)
}

func (r *resources) provideTables(wanted tableSettings) {
	if r.tableSettings != wanted {
		r.releaseTables()
		r.openTables(wanted)
		// Remembered scores may rest on the old tables, or on the lack of them.
		r.forget()
	}
}

func (r *resources) openTables(wanted tableSettings) {
	r.tableSettings = wanted
	if wanted.pieces > 0 {
		r.tables = endgame.Open(endgame.Config{
			Dir: wanted.dir, Driver: wanted.driver, MaxPieces: wanted.pieces, CacheBytes: int64(wanted.cacheBytes), Warn: r.warn,
		})
		if driver.IsNeeded(wanted.dir) {
			r.opening = beginOpening(r.tables, wanted.pieces)
		}
	}
}

// warm spares the next search the page faults of a new hash table, and the
// first look at the endgame folder.
func (r *resources) warm() {
	if !r.mapped && !r.learned {
		r.reset()
	}
	if r.tables != nil {
		r.tables.MaxPieces()
	}
}

func (r *resources) forget() {
	if r.learned {
		r.reset()
	}
}

func (r *resources) reset() {
	r.scheduler.Reset()
	r.mapped, r.learned = true, false
}

func (r *resources) search(ctx context.Context, job search.Request) Result {
	job.Tables = r.readyTables(ctx, &job)
	r.learned = true
	return r.scheduler.Search(ctx, job)
}

// readyTables returns the tables or, if the job cannot wait for a driver to open them, the embedded ones.
func (r *resources) readyTables(ctx context.Context, job *search.Request) *endgame.Tables {
	if r.opening == nil {
		return r.tables
	}
	if !r.opening.await(ctx, job) {
		r.warn(fmt.Errorf("the tables in %s are still being opened, so this search is without them", r.tableSettings.dir))
		return r.opening.meanwhile
	}
	r.opening.meanwhile.Close()
	r.opening = nil
	r.forget()
	return r.tables
}

func (r *resources) release() {
	r.releaseTables()
	r.releaseScheduler()
}

func (r *resources) releaseTables() {
	if r.opening != nil {
		r.opening.meanwhile.Close()
		go r.tables.Close() // it waits for the driver, which cannot be interrupted
	} else if r.tables != nil {
		r.tables.Close()
	}
	r.tables, r.opening, r.tableSettings = nil, nil, tableSettings{}
}

func (r *resources) releaseScheduler() {
	large := r.memory.Table+r.memory.Fortress >= largeTable
	r.scheduler, r.memory, r.mapped, r.learned = nil, solve.Memory{}, false, false
	if large {
		// A search makes no garbage, so nothing else would start a collection.
		debug.FreeOSMemory()
	}
}
