package search

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/kelso-checkers/kelso/internal/core/team"
)

// searchTogether is Lazy SMP: helpers search the same position, and all that
// they share with the leader is the table. The leader keeps the clock and answers.
func (s *Searcher) searchTogether(ctx context.Context, request Request, role team.Role) Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var nodes, tableHits atomic.Uint64
	role.Pause = func(moreNodes, moreHits uint64) uint64 {
		tableHits.Add(moreHits)
		if total, limit := nodes.Add(moreNodes), request.Limits.Nodes; limit > 0 {
			return limit - min(total, limit)
		}
		return math.MaxUint64
	}
	withTotals := func(r Result) Result {
		r.Nodes, r.TableHits = nodes.Load(), tableHits.Load()
		return r
	}

	var helping sync.WaitGroup
	for i := range request.Threads - 1 {
		if i == len(s.helpers) {
			s.helpers = append(s.helpers, New(s.table))
		}
		helper, request, role := s.helpers[i], request, role
		helper.tuning, request.Report, role.Copy, role.Aside = s.tuning, nil, i+1, true
		helping.Go(func() { helper.SearchAs(ctx, request, role) })
	}
	if report := request.Report; report != nil {
		request.Report = func(r Result) { report(withTotals(r)) }
	}
	result := s.SearchAs(ctx, request, role)
	stop()
	helping.Wait()
	return withTotals(result)
}
