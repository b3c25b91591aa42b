package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/web/club"
)

const (
	maxJSONBytes = 4 << 10
	maxPDNBytes  = 32 << 20
	// patience is how long a client may take to send a request or to accept a line.
	patience = 30 * time.Second
)

var (
	errMalformed = errors.New("malformed request")
	errTooLarge  = errors.New("the request is too large")
)

// route is a handler that may refuse, until it has begun to answer.
type route func(w http.ResponseWriter, r *http.Request) error

func (handle route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := handle(w, r); err != nil {
		refuse(w, statusOf(err), err)
	}
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, errMalformed):
		return http.StatusBadRequest
	case errors.Is(err, club.ErrNoGame):
		return http.StatusNotFound
	case errors.Is(err, club.ErrStale):
		return http.StatusConflict
	case errors.Is(err, errTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, club.ErrBusy):
		return http.StatusServiceUnavailable
	}
	return http.StatusUnprocessableEntity
}

type refusal struct {
	Error string `json:"error"`
}

func refuse(w http.ResponseWriter, status int, err error) { answer(w, status, refusal{err.Error()}) }

func answer(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client that has left cannot be told
}

// stream answers with one JSON value a line, each sent at once.
type stream struct {
	w       http.ResponseWriter
	started bool
}

// send needs no result: a failed write ends the request's context, and so the work.
func (s *stream) send(value any) {
	if !s.started {
		s.w.Header().Set("Content-Type", "application/x-ndjson")
		s.started = true
	}
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(patience))
	_ = json.NewEncoder(s.w).Encode(value)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}

// finish returns err if it can still be the answer, and otherwise makes it the last line.
func (s *stream) finish(err error) error {
	if err != nil && s.started {
		s.send(refusal{err.Error()})
		return nil
	}
	return err
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(patience))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, fmt.Errorf("%w: the limit is %s", errTooLarge, formatSize(limit))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %v", errMalformed, err)
	}
	_ = control.SetReadDeadline(time.Time{})
	return body, nil
}

func formatSize(bytes int64) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}

// readJSON fills a struct from the body, which must be one object with no unknown field.
func readJSON(w http.ResponseWriter, r *http.Request, into any) error {
	body, err := readBody(w, r, maxJSONBytes)
	if err != nil {
		return err
	}
	if !json.Valid(body) || bytes.TrimSpace(body)[0] != '{' {
		return fmt.Errorf("%w: the body must be one JSON object", errMalformed)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%w: %s cannot be the %s given", errMalformed, wrong.Field, excerpt.Of(wrong.Value))
	}
	if err != nil {
		return fmt.Errorf("%w: %s", errMalformed, excerpt.Of(strings.TrimPrefix(err.Error(), "json: ")))
	}
	return nil
}

// queryNumber returns a whole number from the address, or fallback if it is absent.
func queryNumber(r *http.Request, name string, fallback int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("%w: %s must be a whole number, not %q", errMalformed, name, excerpt.Of(text))
	}
	return number, nil
}
