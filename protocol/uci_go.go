package protocol

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	// longestTime is as good as for ever, and leaves room for arithmetic on a clock.
	longestTime = 365 * 24 * time.Hour
	// shortestTime stands for no time at all, where zero would mean no limit.
	shortestTime = time.Nanosecond
)

// clockWords are a dialect's names for one side's clock.
type clockWords struct{ remaining, increment string }

// goParser reads the arguments of go.
type goParser struct {
	words           []string // those still unread
	position        board.Position
	mover, opponent clockWords

	order              order
	clock              engine.Clock
	ownClock, anyClock bool
}

func parseGo(arguments string, position board.Position, clocks [2]clockWords) (order, error) {
	turn := position.Turn()
	p := goParser{words: strings.Fields(arguments), position: position, mover: clocks[turn], opponent: clocks[turn.Other()]}
	for len(p.words) > 0 {
		if err := p.parameter(strings.ToLower(p.next())); err != nil {
			return order{}, fmt.Errorf("go: %w", err)
		}
	}
	limits := &p.order.request.Limits
	if p.ownClock {
		limits.Clock = &p.clock
	}
	if *limits == (engine.Limits{}) && !p.order.infinite {
		if p.anyClock {
			return order{}, fmt.Errorf("go: %v is to move, but %s is missing", turn, p.mover.remaining)
		}
		p.order.infinite = !p.order.ponder
	}
	if p.order.infinite {
		limits.Clock, limits.MoveTime = nil, 0
		p.order.request.Analysis = true
	}
	return p.order, nil
}

// next returns "" when no word is left.
func (p *goParser) next() (word string) {
	if len(p.words) > 0 {
		word, p.words = p.words[0], p.words[1:]
	}
	return word
}

func (p *goParser) parameter(name string) (err error) {
	limits := &p.order.request.Limits
	switch name {
	case "infinite":
		p.order.infinite = true
	case "ponder":
		p.order.ponder = true
	case "searchmoves":
		return p.searchMoves()
	case "depth":
		limits.Depth, err = parseCount(name, p.next(), 1)
	case "nodes":
		limits.Nodes, err = parseNodes(p.next())
	case "movetime":
		limits.MoveTime, err = parseTime(name, p.next(), time.Millisecond)
		limits.MoveTime = max(limits.MoveTime, shortestTime)
	default:
		p.anyClock = true
		return p.clockParameter(name)
	}
	return err
}

func (p *goParser) clockParameter(name string) (err error) {
	switch name {
	case p.mover.remaining:
		p.ownClock = true
		p.clock.Remaining, err = parseTime(name, p.next(), time.Millisecond)
	case p.mover.increment:
		p.clock.Increment, err = parseTime(name, p.next(), time.Millisecond)
		p.clock.Increment = max(p.clock.Increment, 0)
	case p.opponent.remaining, p.opponent.increment:
		_, err = parseTime(name, p.next(), time.Millisecond)
	case "movestogo":
		p.clock.MovesToGo, err = parseCount(name, p.next(), 0)
	default:
		err = fmt.Errorf("unknown parameter %q", excerpt.Of(name))
	}
	return err
}

// searchMoves takes words for as long as they begin with a digit, as no parameter does.
func (p *goParser) searchMoves() error {
	moves := &p.order.request.Moves
	for len(p.words) > 0 && p.words[0][0] >= '0' && p.words[0][0] <= '9' {
		m, err := p.position.ParseMove(p.next())
		if err != nil {
			return fmt.Errorf("searchmoves: %w", err)
		}
		if !slices.Contains(*moves, m) {
			*moves = append(*moves, m)
		}
	}
	if len(*moves) == 0 {
		return errors.New("searchmoves needs at least one move")
	}
	return nil
}

// parseCount reads a whole number. One too great to matter is taken as very great.
func parseCount(name, text string, least int) (int, error) {
	count, err := strconv.ParseInt(text, 10, 32)
	if err != nil && !errors.Is(err, strconv.ErrRange) || int(count) < least {
		return 0, fmt.Errorf("%s must be a whole number from %d up, not %q", name, least, excerpt.Of(text))
	}
	return int(count), nil
}

func parseNodes(text string) (uint64, error) {
	nodes, err := strconv.ParseInt(text, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || nodes < 1 {
		return 0, fmt.Errorf("nodes must be a whole number from 1 up, not %q", excerpt.Of(text))
	}
	return uint64(nodes), nil
}

// parseTime reads a number of units, which may have a fraction or be negative.
func parseTime(name, text string, unit time.Duration) (time.Duration, error) {
	units, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(units) || math.IsInf(units, 0) {
		unitName := map[time.Duration]string{time.Millisecond: "milliseconds", time.Second: "seconds"}[unit]
		return 0, fmt.Errorf("%s must be a number of %s, not %q", name, unitName, excerpt.Of(text))
	}
	return time.Duration(min(max(math.Round(units*float64(unit)), -float64(longestTime)), float64(longestTime))), nil
}
