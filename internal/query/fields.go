package query

import (
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	mostNodes        = 1<<53 - 1 // JavaScript's largest exact number
	mostMilliseconds = 1e12      // within a time.Duration
)

// fields are read in this order: the start comes before its moves.
var fields = [...]struct {
	name string
	read func(r *Request, value any) error
}{
	{"id", func(_ *Request, value any) error {
		_, err := as[string](value, "a string")
		return err
	}},
	{"op", func(r *Request, value any) error {
		name, _ := value.(string)
		if r.Op = Op(name); !r.Op.known() {
			return mustBe(opNames, value)
		}
		return nil
	}},
	{"fen", (*Request).readStart},
	{"moves", (*Request).readMoves},
	{"nodes", func(r *Request, value any) (err error) {
		r.Limits.Nodes, err = whole[uint64](value, 1, mostNodes)
		return err
	}},
	{"depth", func(r *Request, value any) (err error) {
		r.Limits.Depth, err = whole(value, 1, math.MaxInt32)
		return err
	}},
	{"time_ms", func(r *Request, value any) error {
		count, err := whole[time.Duration](value, 1, mostMilliseconds)
		r.Limits.MoveTime = count * time.Millisecond
		return err
	}},
	{"level", func(r *Request, value any) (err error) {
		r.level, err = optionValue("Level", value)
		return err
	}},
	{"seed", func(r *Request, value any) (err error) {
		r.seed, err = optionValue("Seed", value)
		return err
	}},
	{"multipv", (*Request).readMultiPV},
	{"solve", func(r *Request, value any) (err error) {
		r.solve, err = as[bool](value, "true or false")
		return err
	}},
}

func (r *Request) readStart(value any) error {
	fen, err := as[string](value, `a string such as "W:W19,27,31:B5,12,17"`)
	if err != nil || fen == "startpos" {
		return err
	}
	start, err := board.ParseFEN(fen)
	r.game = board.NewGame(start)
	return err
}

func (r *Request) readMoves(value any) error {
	moves, err := as[[]any](value, `a list such as ["11-15","23-19"]`)
	for i, move := range moves {
		text, err := as[string](move, `a string such as "11-15"`)
		if err == nil {
			err = r.game.PlayText(text)
		}
		if err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return err
}

func (r *Request) readMultiPV(value any) error {
	option, err := engine.FindOption("MultiPV")
	if r.multiPV = option.Max; err != nil || value == "all" {
		return err
	}
	if r.multiPV, err = whole(value, option.Min, option.Max); err != nil {
		return mustBe(fmt.Sprintf(`"all" or a whole number from %d to %d`, option.Min, option.Max), value)
	}
	return nil
}

func optionValue(name string, value any) (int, error) {
	option, err := engine.FindOption(name)
	if err != nil {
		return 0, err
	}
	return whole(value, option.Min, option.Max)
}

// whole also takes 1e5 and 100000.0, which is how Python writes 1e5.
func whole[T ~int | ~int64 | ~uint64](value any, least, most T) (T, error) {
	text, _ := value.(json.Number)
	number, err := text.Float64()
	if err != nil || number != math.Trunc(number) || number < float64(least) || number > float64(most) {
		return 0, mustBe(fmt.Sprintf("a whole number from %d to %d", least, most), value)
	}
	return T(number), nil
}

func as[T any](value any, expected string) (T, error) {
	typed, ok := value.(T)
	if !ok {
		return typed, mustBe(expected, value)
	}
	return typed, nil
}

func mustBe(expected string, value any) error {
	return fmt.Errorf("must be %s, not %s", expected, excerpt.Of(string(encode(value))))
}
