package engine

import (
	"context"
	"runtime/debug"

	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// largeTable is the size from which a discarded table is worth a collection.
const largeTable = 32 * mebibyte

// resources is the costly part of an engine, made only when it is first needed.
type resources struct {
	searcher  *search.Searcher
	hashBytes int
	mapped    bool // the table has been written, so the system has given it real memory
	learned   bool // there has been a search since the last reset
}

// provide brings the resources into line with the settings.
func (r *resources) provide(wanted settings) {
	if r.searcher == nil || r.hashBytes != wanted.hashBytes {
		r.releaseSearcher()
		r.searcher, r.hashBytes = search.New(tt.New(wanted.hashBytes)), wanted.hashBytes
	}
}

// warm writes to a new table, so that no search stalls on its page faults.
func (r *resources) warm() {
	if !r.mapped && !r.learned {
		r.reset()
	}
}

func (r *resources) forget() {
	if r.learned {
		r.reset()
	}
}

func (r *resources) reset() {
	r.searcher.Reset()
	r.mapped, r.learned = true, false
}

func (r *resources) search(ctx context.Context, job search.Request) Result {
	r.learned = true
	return r.searcher.Search(ctx, job)
}

func (r *resources) release() { r.releaseSearcher() }

func (r *resources) releaseSearcher() {
	large := r.hashBytes >= largeTable
	r.searcher, r.hashBytes, r.mapped, r.learned = nil, 0, false, false
	if large {
		// A search makes no garbage, so nothing else would start a collection.
		debug.FreeOSMemory()
	}
}
