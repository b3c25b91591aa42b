// Package query is the JSON protocol behind "kelso query", POST /api/query and
// the Python and JavaScript packages. docs/reference/query.md describes it.
package query

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// MaxRequestBytes holds the longest game several times over.
const MaxRequestBytes = 1 << 20

// Op is what a request asks for.
type Op string

// The operations.
const (
	Position Op = "position"
	Move     Op = "move"
	Analyze  Op = "analyze"
	Cancel   Op = "cancel"
)

// Request is a request that has been checked.
type Request struct {
	Op Op
	// Limits is zero if the request gave none.
	Limits engine.Limits

	id      any // a string, unless the request was refused for it
	game    *board.Game
	level   int // 0 if not given, like the next two
	seed    int
	multiPV int
	solve   bool
}

// defaultTime is also that of "kelso analyze".
const defaultTime = time.Second

// Parse reads one JSON object. After an error the request is still good for
// [Request.Refusal], which has the id if that could be read.
func Parse(text []byte) (Request, error) {
	values, err := readObject(text)
	r := Request{id: cmp.Or[any](echo(values["id"]), "")}
	if len(text) > MaxRequestBytes {
		return r, fmt.Errorf("the request is longer than the limit of %d bytes", MaxRequestBytes)
	} else if err != nil {
		return r, err
	}
	r.game = board.NewGame(board.Start())
	for _, field := range fields {
		if value := values[field.name]; value != nil {
			if err := field.read(&r, value); err != nil {
				return r, fmt.Errorf("%s: %w", field.name, err)
			}
		}
		delete(values, field.name)
	}
	for name := range values {
		return r, fmt.Errorf("unknown field %q: the fields are %s", excerpt.Of(name), fieldNames())
	}
	return r, r.checkOp()
}

// echo returns an id that can be sent back, or nil. A number is refused, but its sender should learn why.
func echo(id any) any {
	switch id.(type) {
	case string, json.Number:
		return id
	}
	return nil
}

// readObject also returns the members that came before a fault.
func readObject(text []byte) (map[string]any, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil, fmt.Errorf(`a request is a JSON object such as {"op":"position"}, not %q`, excerpt.Of(string(bytes.TrimSpace(text))))
	}
	values := map[string]any{}
	for {
		token, err := decoder.Token()
		if err != nil {
			return values, invalidJSON(err)
		}
		name, isMember := token.(string)
		if !isMember {
			break
		}
		if _, repeated := values[name]; repeated {
			return values, fmt.Errorf("%s: the field is given twice", excerpt.Of(name))
		}
		var value any
		if err := decoder.Decode(&value); err != nil {
			return values, fmt.Errorf("%s: %w", excerpt.Of(name), invalidJSON(err))
		}
		values[name] = value
	}
	if _, err := decoder.Token(); err != io.EOF {
		return values, errors.New("invalid JSON: there is more after the object's closing brace")
	}
	return values, nil
}

func invalidJSON(cause error) error {
	if cause == io.EOF || cause == io.ErrUnexpectedEOF {
		return errors.New("invalid JSON: the line ends before the object does")
	}
	return fmt.Errorf("invalid JSON: %w", cause)
}

func fieldNames() string {
	var names []string
	for _, field := range fields {
		names = append(names, field.name)
	}
	return strings.Join(names, ", ")
}

// checkOp refuses a field that the search would ignore, as its sender expects another answer.
func (r Request) checkOp() error {
	switch {
	case r.Op == "":
		return errors.New("op: it is missing: give " + opNames)
	case r.Op == Analyze && r.level != 0:
		return errors.New("level: it is for move; analyze is always at full strength")
	case r.Op == Analyze && r.seed != 0:
		return errors.New("seed: it is for move; analyze leaves nothing to chance")
	case r.Op == Move && r.multiPV > 1:
		return errors.New("multipv: it is for analyze, not move")
	case r.Op == Move && r.solve:
		return errors.New("solve: it is for analyze, not move")
	}
	return nil
}

const opNames = `"position", "move", "analyze" or "cancel"`

func (op Op) known() bool { return slices.Contains([]Op{Position, Move, Analyze, Cancel}, op) }
