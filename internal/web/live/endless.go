package live

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"strconv"
	"sync"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

var errReplaced = reply.Errorf(http.StatusConflict, "stopped, since another window has begun a search without end")

// Endless keeps searches without end from starving games: one runs at a time, and it leaves a core free.
type Endless struct {
	mu   sync.Mutex
	stop context.CancelCauseFunc // of the latest
}

// lender returns an adviser for one such search. Hours of work do not make way for a hint, so it counts as long.
func (s *Endless) lender(adviser Adviser) Adviser {
	return func(r *http.Request, key string, lines int, _ limit.Span, use func(context.Context, *engine.Engine) error) error {
		ctx, stop := context.WithCancelCause(r.Context())
		defer stop(nil)
		s.replace(stop)
		err := adviser(r.WithContext(ctx), key, lines, limit.Long, func(ctx context.Context, e *engine.Engine) error {
			usual, _ := e.Option("Threads") // every engine has it, as a number
			threads, _ := strconv.Atoi(usual)
			if err := e.SetOption("Threads", strconv.Itoa(max(min(threads, runtime.NumCPU()-1), 1))); err != nil {
				return err
			}
			return errors.Join(use(ctx, e), e.SetOption("Threads", usual))
		})
		if errors.Is(context.Cause(ctx), errReplaced) {
			return errReplaced
		}
		return err
	}
}

func (s *Endless) replace(stop context.CancelCauseFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stop != nil {
		s.stop(errReplaced)
	}
	s.stop = stop
}
