// Package reply holds what every route shares: reading a request within
// limits, and answering with JSON, a stream of JSON lines or a refusal.
package reply

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// Patience is how long a client may take to send a request or to accept a line.
const Patience = 30 * time.Second

// Route is a handler that may refuse, until it has begun to answer.
type Route func(w http.ResponseWriter, r *http.Request) error

func (handle Route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := handle(w, r); err != nil {
		Refuse(w, err)
	}
}

type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// WithStatus returns err as a refusal with that HTTP status.
func WithStatus(status int, err error) error { return statusError{err, status} }

// Errorf returns a refusal with that HTTP status.
func Errorf(status int, format string, args ...any) error {
	return WithStatus(status, fmt.Errorf(format, args...))
}

type refusal struct {
	Error string `json:"error"`
}

// Refuse answers with an error. One without a status is a request that was
// understood, but that the rules do not allow.
func Refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if known, ok := errors.AsType[statusError](err); ok {
		status = known.status
	}
	JSON(w, status, refusal{err.Error()})
}

// JSON answers with one value.
func JSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(Patience))
	w.WriteHeader(status)
	encode(w, value)
}

// encode spares the escapes for HTML, which would make a text of "<" six times as long.
func encode(w io.Writer, value any) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a client that has left cannot be told
}

// Stream answers with one JSON value a line, each sent at once. Its methods
// need no result: a failed write ends the request's context, and so the work.
type Stream struct {
	w       http.ResponseWriter
	started bool
}

// NewStream returns a stream that has sent nothing yet.
func NewStream(w http.ResponseWriter) *Stream { return &Stream{w: w} }

// Send writes a line.
func (s *Stream) Send(value any) {
	s.write(func() { encode(s.w, value) })
}

// Pulse writes an empty line, which shows that the connection is alive.
func (s *Stream) Pulse() {
	s.write(func() { _, _ = s.w.Write([]byte{'\n'}) })
}

func (s *Stream) write(line func()) {
	if !s.started {
		s.w.Header().Set("Content-Type", "application/x-ndjson")
		s.w.Header().Set("X-Accel-Buffering", "no") // nginx would hold the lines back
		s.started = true
	}
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(Patience))
	line()
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}

// Finish returns err if it can still be the answer, and otherwise makes it the last line.
func (s *Stream) Finish(err error) error {
	if err != nil && s.started {
		s.Send(refusal{err.Error()})
		return nil
	}
	return err
}
