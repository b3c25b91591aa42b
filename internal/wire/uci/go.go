package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// Sides holds, by colour, what a dialect puts before "time" and "inc".
type Sides [2]string

// Colours names the sides as UCI does.
func Colours() Sides { return Sides{"b", "w"} }

// Players names the sides as UGI does.
func Players() Sides { return Sides{"p1", "p2"} }

// FormatGo asks for a search within the limits.
func FormatGo(s wire.Search, mover board.Color) string {
	line := "go"
	if s.Clock != nil {
		black, white := *s.Clock, s.OpponentClock
		if mover == board.White {
			black, white = white, black
		}
		// Some engines take a time of 0 for no clock at all.
		line += fmt.Sprintf(" btime %d wtime %d binc %d winc %d",
			max(black.Remaining.Milliseconds(), 1), max(white.Remaining.Milliseconds(), 1),
			black.Increment.Milliseconds(), white.Increment.Milliseconds())
		line += wire.Field(" movestogo ", s.Clock.MovesToGo)
	}
	return line + wire.Field(" movetime ", s.MoveTime.Round(time.Millisecond).Milliseconds()) +
		wire.Field(" nodes ", s.Nodes) + wire.Field(" depth ", s.Depth) + wire.Field(" mate ", s.Mate)
}

type goParser struct {
	words           []string // those still unread
	position        board.Position
	mover, opponent string

	search   wire.Search
	clock    wire.Clock
	anyClock bool
	skipped  []string
}

// ParseGo returns the search that is asked for. One with no limit is infinite.
func ParseGo(arguments string, position board.Position, sides Sides, warn func(error)) (wire.Search, error) {
	turn := position.Turn()
	p := goParser{words: strings.Fields(arguments), position: position, mover: sides[turn], opponent: sides[turn.Other()]}
	for len(p.words) > 0 {
		if err := p.parameter(strings.ToLower(p.next())); err != nil {
			return wire.Search{}, fmt.Errorf("go: %w", err)
		}
	}
	warnOfSkipped(strings.Join(p.skipped, " "), warn)
	if !p.search.HasLimit() && !p.search.Infinite {
		if p.anyClock {
			return wire.Search{}, fmt.Errorf("go: %v is to move, but %stime is missing", turn, p.mover)
		}
		p.search.Infinite = !p.search.Ponder
	}
	return p.search, nil
}

// next returns "" when no word is left.
func (p *goParser) next() (word string) {
	if len(p.words) > 0 {
		word, p.words = p.words[0], p.words[1:]
	}
	return word
}

func (p *goParser) parameter(name string) (err error) {
	switch s := &p.search; name {
	case "infinite":
		s.Infinite = true
	case "ponder":
		s.Ponder = true
	case "searchmoves":
		return p.searchMoves()
	case "depth":
		s.Depth, err = wire.ParseCount(name, p.next(), 1)
	case "mate":
		s.Mate, err = wire.ParseCount(name, p.next(), 1)
	case "nodes":
		s.Nodes, err = wire.ParseCount(name, p.next(), uint64(1))
	case "movetime":
		s.MoveTime, err = wire.ParseTime(name, p.next(), time.Millisecond)
		s.MoveTime = max(s.MoveTime, wire.ShortestTime)
	default:
		return p.clockParameter(name)
	}
	return err
}

func (p *goParser) clockParameter(name string) (err error) {
	switch name {
	case p.mover + "time":
		p.search.Clock = &p.clock
		p.clock.Remaining, err = wire.ParseTime(name, p.next(), time.Millisecond)
	case p.mover + "inc":
		p.clock.Increment, err = wire.ParseTime(name, p.next(), time.Millisecond)
		p.clock.Increment = max(p.clock.Increment, 0)
	case p.opponent + "time", p.opponent + "inc":
		_, err = wire.ParseTime(name, p.next(), time.Millisecond)
	case "movestogo":
		p.clock.MovesToGo, err = wire.ParseCount(name, p.next(), 0)
	default:
		p.skipped = append(p.skipped, name)
		return nil
	}
	p.anyClock = true
	return err
}

// searchMoves takes words for as long as they begin with a digit, as no parameter does.
func (p *goParser) searchMoves() error {
	moves := &p.search.Moves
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
