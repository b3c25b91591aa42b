package reply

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
)

// Malformedf refuses a request that cannot be understood.
func Malformedf(format string, args ...any) error {
	return Errorf(http.StatusBadRequest, "malformed request: "+format, args...)
}

// TooLarge refuses a request that is over a limit, such as "100 games".
func TooLarge(limit string) error {
	return Errorf(http.StatusRequestEntityTooLarge, "the request is too large: the limit is %s", limit)
}

// ReadBody returns a body of at most limit bytes.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(Patience))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, TooLarge(formatSize(limit))
	}
	if _, refused := errors.AsType[statusError](err); refused {
		return nil, err
	}
	if err != nil {
		return nil, Malformedf("%v", err)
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

// ReadJSON fills a struct from the body, which must be one object with no unknown field.
func ReadJSON(w http.ResponseWriter, r *http.Request, limit int64, into any) error {
	body, err := ReadBody(w, r, limit)
	if err != nil {
		return err
	}
	if !json.Valid(body) || bytes.TrimSpace(body)[0] != '{' {
		return Malformedf("the body must be one JSON object")
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Malformedf("%s cannot be the %s given", wrong.Field, excerpt.Of(wrong.Value))
	}
	if err != nil {
		return Malformedf("%s", excerpt.Of(strings.TrimPrefix(err.Error(), "json: ")))
	}
	return nil
}

// QueryNumber returns a whole number from the address, or fallback if it is absent.
func QueryNumber(r *http.Request, name string, fallback int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, Malformedf("%s must be a whole number, not %q", name, excerpt.Of(text))
	}
	return number, nil
}
