// Package uci writes and reads the lines of UCI with checkers notation, and of
// its dialect UGI. A Format function returns a whole line; a Parse function
// takes what follows the line's first word.
package uci

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// EmptyText is how an option's empty value is written.
const EmptyText = "<empty>"

// FormatOption declares an option. Its kind is all that follows the word "type".
func FormatOption(name, kind string) string { return "option name " + name + " type " + kind }

// ParseOption returns the name of the option that is declared.
func ParseOption(arguments string) string {
	name, _, _ := cutName(arguments, "type")
	return name
}

// FormatSetOption sets an option.
func FormatSetOption(name, value string) string {
	return "setoption name " + name + " value " + cmp.Or(value, EmptyText)
}

// ParseSetOption returns an option's name, and its value unless that is left out.
func ParseSetOption(arguments string) (name, value string, hasValue bool, err error) {
	if name, value, hasValue = cutName(arguments, "value"); name == "" {
		return "", "", false, errors.New("setoption is written: setoption name NAME value VALUE")
	}
	if value == EmptyText {
		value = ""
	}
	return name, value, hasValue, nil
}

// cutName reads "name NAME KEYWORD REST".
func cutName(arguments, keyword string) (name, rest string, found bool) {
	word, rest := wire.CutWord(arguments)
	if word != "name" {
		return "", "", false
	}
	name, rest, found = cutKeyword(rest, keyword)
	return strings.Join(strings.Fields(name), " "), rest, found
}

// cutKeyword splits text around the first word that is keyword, in any letter case.
func cutKeyword(text, keyword string) (before, after string, found bool) {
	text = strings.TrimSpace(text)
	for rest := text; rest != ""; {
		word, next := wire.CutWord(rest)
		if word == keyword {
			return strings.TrimSpace(text[:len(text)-len(rest)]), next, true
		}
		rest = next
	}
	return text, "", false
}

// FormatPosition gives a game from its start.
func FormatPosition(game *board.Game) string {
	line := "position startpos"
	if start := game.PositionAt(0); start != board.Start() {
		line = "position fen " + start.String()
	}
	if game.Plies() > 0 {
		line += " moves " + wire.FormatMoves(game.Moves(), board.Move.String)
	}
	return line
}

// ParsePosition returns the game that is given.
func ParsePosition(arguments string) (game *board.Game, err error) {
	setup, moves, _ := cutKeyword(arguments, "moves")
	start := board.Start()
	if kind, fen := wire.CutWord(setup); kind == "fen" {
		start, err = board.ParseFEN(fen)
	} else if kind != "startpos" || fen != "" {
		err = errors.New("position is written: position startpos|fen FEN [moves MOVE...]")
	}
	if err != nil {
		return nil, err
	}
	return wire.ParseGame(start, moves, board.Position.ParseMove)
}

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
		wire.Field(" nodes ", s.Nodes) + wire.Field(" depth ", s.Depth)
}

type goParser struct {
	words           []string // those still unread
	position        board.Position
	mover, opponent string

	search   wire.Search
	clock    wire.Clock
	anyClock bool
}

// ParseGo returns the search that is asked for. One with no limit is infinite.
func ParseGo(arguments string, position board.Position, sides Sides) (wire.Search, error) {
	turn := position.Turn()
	p := goParser{words: strings.Fields(arguments), position: position, mover: sides[turn], opponent: sides[turn.Other()]}
	for len(p.words) > 0 {
		if err := p.parameter(strings.ToLower(p.next())); err != nil {
			return wire.Search{}, fmt.Errorf("go: %w", err)
		}
	}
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
		return fmt.Errorf("unknown parameter %q", excerpt.Of(name))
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
