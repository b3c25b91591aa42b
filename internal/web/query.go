package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/query"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	queryPath     = "/api/query"
	maxQueryBytes = 256 << 10 // the longest game fits
	maxQueryTime  = 30 * time.Second
	// A search within either of these counts as brief.
	briefQueryTime  = 3 * time.Second
	briefQueryNodes = 3_000_000
	// A move of a few bytes becomes a move and a position, which are kept while the search waits.
	gameBytesPerByte = 8
)

func (s *site) registerQuery(mux *http.ServeMux) {
	mux.Handle("POST "+queryPath, route(s.answerQuery))
	mux.HandleFunc("OPTIONS "+queryPath, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Methods", http.MethodPost)
		w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
		w.Header().Set("Access-Control-Max-Age", "7200")
		w.WriteHeader(http.StatusNoContent)
	})
}

// allowQueryOrigin reports whether another site's page may make this request,
// and if so lets it read the answer. The route uses no cookie and changes nothing.
func (s *site) allowQueryOrigin(w http.ResponseWriter, r *http.Request) bool {
	origin := r.Header.Get("Origin")
	named := func(allowed string) bool { return allowed == anyOrigin || strings.EqualFold(allowed, origin) }
	if r.URL.Path != queryPath || origin == "" || !slices.ContainsFunc(s.QueryOrigins, named) {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Set("Access-Control-Expose-Headers", "Retry-After")
	w.Header().Add("Vary", "Origin")
	return true
}

func (s *site) answerQuery(w http.ResponseWriter, r *http.Request) error {
	body, err := reply.ReadBody(w, r, maxQueryBytes)
	if err != nil {
		return err
	}
	request, err := parseQuery(body)
	if err != nil {
		reply.JSON(w, http.StatusBadRequest, json.RawMessage(request.Refusal(err)))
		return nil
	}
	answer := request.Rules()
	if request.Op != query.Position {
		limit.Keep(r, gameBytesPerByte*len(body))
		if answer, err = s.search(r, request); err != nil {
			return err
		}
	}
	reply.JSON(w, http.StatusOK, json.RawMessage(answer))
	return nil
}

func parseQuery(body []byte) (query.Request, error) {
	request, err := query.Parse(body)
	switch {
	case err != nil:
	case request.Op == query.Cancel:
		err = errors.New("op: over HTTP, a search is cancelled by closing its connection")
	case request.Limits.MoveTime > maxQueryTime:
		err = fmt.Errorf("time_ms: the site's limit is %d", maxQueryTime.Milliseconds())
	}
	return request, err
}

func (s *site) search(r *http.Request, request query.Request) (answer []byte, err error) {
	err = s.advise(r, queryPath, 1, spanOf(request.Limits), func(ctx context.Context, adviser *engine.Engine) error {
		bounded, cancel := context.WithTimeout(ctx, maxQueryTime)
		defer cancel()
		answer, err = answerWith(bounded, adviser, request)
		return errors.Join(err, ctx.Err())
	})
	return answer, err
}

// answerWith puts back the options that the club does not set for each loan.
func answerWith(ctx context.Context, adviser *engine.Engine, request query.Request) (answer []byte, err error) {
	for _, name := range []string{"Hash", "Threads", "Seed"} {
		value, _ := adviser.Option(name)
		defer func() { err = errors.Join(err, adviser.SetOption(name, value)) }()
	}
	if err := adviser.SetOption("Threads", "1"); err != nil { // with more, the answer would vary
		return nil, err
	}
	hash, _ := adviser.Option("Hash")
	mebibytes, _ := strconv.Atoi(hash)
	searcher := query.Searcher{Engine: adviser, MaxHashBytes: mebibytes << 20}
	return searcher.Answer(ctx, request)
}

func spanOf(limits engine.Limits) limit.Span {
	switch {
	case limits == engine.Limits{},
		limits.MoveTime > 0 && limits.MoveTime <= briefQueryTime,
		limits.Nodes > 0 && limits.Nodes <= briefQueryNodes:
		return limit.Brief
	}
	return limit.Long
}
