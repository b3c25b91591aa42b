package engine

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// largeTable is the size from which a discarded table is worth a collection.
const largeTable = 32 * mebibyte

// Beside the prover, the search gets one part in so many of Hash.
const searchHashParts = 4

// resources is the costly part of an engine, made only when it is first needed.
type resources struct {
	searcher  *search.Searcher
	prover    *prove.Prover // only while the searcher has left it a part of Hash
	hashBytes int
	mapped    bool // the table has been written, so the system has given it real memory
	learned   bool // there has been a search since the last reset

	tables        *endgame.Tables // nil when they are off
	tableSettings tableSettings
	warn          func(error)
}

// provide brings the resources into line with the settings.
func (r *resources) provide(wanted settings) {
	if r.searcher == nil || r.hashBytes != wanted.hashBytes {
		r.releaseSearcher()
		r.searcher, r.hashBytes = search.New(tt.New(wanted.hashBytes)), wanted.hashBytes
	}
	if r.tableSettings != wanted.tables {
		r.releaseTables()
		r.openTables(wanted.tables)
		// Remembered scores may rest on the old tables, or on the lack of them.
		r.forget()
	}
}

func (r *resources) openTables(wanted tableSettings) {
	r.tableSettings = wanted
	if wanted.pieces > 0 {
		r.tables = endgame.Open(endgame.Config{
			Dir: wanted.dir, MaxPieces: wanted.pieces, CacheBytes: int64(wanted.cacheBytes), Warn: r.warn,
		})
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
	r.searcher.Reset()
	if r.prover != nil {
		r.prover.Reset()
	}
	r.mapped, r.learned = true, false
}

func (r *resources) search(ctx context.Context, job search.Request) Result {
	r.learned = true
	job.Tables = r.tables
	return r.searcher.Search(ctx, job)
}

func (r *resources) solve(ctx context.Context, wanted settings, job search.Request, start time.Time) Result {
	hash := wanted.hashBytes
	wanted.hashBytes /= searchHashParts
	if r.provide(wanted); r.prover == nil {
		r.prover = prove.New(hash-wanted.hashBytes, r.tables)
	}
	r.learned, job.Tables = true, r.tables
	return solve.Run(ctx, r.searcher, r.prover, job, start)
}

func (r *resources) release() {
	r.releaseTables()
	r.releaseSearcher()
}

func (r *resources) releaseTables() {
	if r.tables != nil {
		r.tables.Close()
	}
	r.tables, r.tableSettings, r.prover = nil, tableSettings{}, nil
}

func (r *resources) releaseSearcher() {
	large := r.hashBytes >= largeTable || r.prover != nil && r.hashBytes >= largeTable/searchHashParts
	r.prover = nil
	r.searcher, r.hashBytes, r.mapped, r.learned = nil, 0, false, false
	if large {
		// A search makes no garbage, so nothing else would start a collection.
		debug.FreeOSMemory()
	}
}
