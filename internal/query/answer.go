package query

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
)

const fullStrength = 8

// rules is in every answer. So is the FEN, but an analysis brings its own.
type rules struct {
	ID     any             `json:"id"`
	Turn   string          `json:"turn"`
	Legal  []string        `json:"legal"`
	Ending *finding.Ending `json:"ending,omitempty"`
}

type positionAnswer struct {
	rules
	FEN board.Position `json:"fen"`
}

type moveAnswer struct {
	positionAnswer
	BestMove    *board.Move `json:"bestmove"`
	Interrupted bool        `json:"interrupted,omitempty"`
}

type analysisAnswer struct {
	rules
	finding.Record
}

func (r Request) position() positionAnswer {
	position, ending := r.game.Position(), finding.EndingOf(r.game)
	var legal []board.Move
	if ending == nil {
		legal = position.Moves()
	}
	return positionAnswer{rules{r.id, strings.ToLower(position.Turn().String()), finding.MoveTexts(legal), ending}, position}
}

// Rules returns the answer to a [Position] request, which needs no engine.
func (r Request) Rules() []byte { return encode(r.position()) }

// Refusal returns the answer to a request that cannot be served.
func (r Request) Refusal(cause error) []byte {
	return encode(struct {
		ID    any    `json:"id"`
		Error string `json:"error"`
	}{r.id, cause.Error()})
}

// Searcher answers [Move] and [Analyze] requests, one at a time. No answer
// depends on those before it.
type Searcher struct {
	// Engine has its Level, Seed and MultiPV set by each request.
	Engine *engine.Engine
	// MaxHashBytes, if not 0, bounds the table that is sized from a request's limits.
	MaxHashBytes int
	// FixedHash leaves the size of the table as it is.
	FixedHash bool

	options options // as last set: setting them anew would cost a short search a twentieth of its time
}

type options struct{ level, seed, multiPV int }

// Answer searches until a limit is reached or ctx ends.
func (s *Searcher) Answer(ctx context.Context, r Request) ([]byte, error) {
	known := r.position()
	if r.Op == Move && known.Ending != nil {
		return encode(moveAnswer{positionAnswer: known}), nil
	}
	result, err := s.search(ctx, r)
	if err != nil {
		return nil, err
	}
	interrupted := ctx.Err() != nil
	if r.Op == Move {
		return encode(moveAnswer{known, new(result.Best()), interrupted}), nil
	}
	record := finding.RecordOf(r.game.Position(), result)
	record.Interrupted = interrupted
	return encode(analysisAnswer{known.rules, record}), nil
}

func (s *Searcher) search(ctx context.Context, r Request) (engine.Result, error) {
	limits := cmp.Or(r.Limits, engine.Limits{MoveTime: defaultTime})
	if err := errors.Join(s.setOptions(r), s.sizeHash(limits, r.solve)); err != nil {
		return engine.Result{}, err
	}
	s.Engine.NewGame()
	return s.Engine.Search(ctx, engine.Request{Game: r.game, Limits: limits, Solve: r.solve, Analysis: r.Op == Analyze, Book: r.Op == Move})
}

func (s *Searcher) setOptions(r Request) error {
	wanted := options{cmp.Or(r.level, fullStrength), r.seed, cmp.Or(r.multiPV, 1)}
	if r.Op == Analyze {
		wanted.seed = 1
	}
	if wanted == s.options {
		return nil
	}
	s.options = wanted
	return errors.Join(
		s.Engine.SetOption("Level", strconv.Itoa(wanted.level)),
		s.Engine.SetOption("Seed", strconv.Itoa(wanted.seed)),
		s.Engine.SetOption("MultiPV", strconv.Itoa(wanted.multiPV)),
	)
}

func (s *Searcher) sizeHash(limits engine.Limits, solving bool) error {
	if s.FixedHash {
		return nil
	}
	size := finding.HashBytes(limits, solving)
	return s.Engine.SetHashBytes(min(size, cmp.Or(s.MaxHashBytes, size)))
}

// encode returns a value as JSON, with no line feed.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // every value here was either decoded or made to be encoded
	}
	return bytes.TrimSpace(text.Bytes())
}
