// Package hub writes and reads the lines of Hub, the protocol of the draughts
// engine Scan, as pydraughts speaks it for English checkers. A Format function
// returns a whole line; a Parse function takes what follows its first word.
package hub

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// parseArguments reads name=value pairs. A value may be quoted, or left out with
// its sign. A host has nobody to complain to, so the pairs come despite an error.
func parseArguments(text string) (arguments map[string]string, err error) {
	quoted := false
	pairs := strings.FieldsFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && unicode.IsSpace(r)
	})
	if quoted {
		err = errors.New("a quotation mark is not closed")
	}
	arguments = map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		// To pass over this as an unknown name would cut a game short without a word.
		if err == nil && strings.IndexAny(name, "0123456789") == 0 {
			err = fmt.Errorf("%q has no name: a value with spaces needs quotation marks", excerpt.Of(pair))
		}
		arguments[strings.ToLower(name)] = unquote(value)
	}
	return arguments, err
}

func argument(text, name string) string {
	arguments, _ := parseArguments(text)
	return arguments[name]
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

// quote encloses a value that needs it. Hub has no escape for a quotation mark.
func quote(text string) string {
	if text != "" && !strings.ContainsAny(text, ` ="`) {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, "'") + `"`
}

// FormatParam declares a parameter. Its kind is all that follows "type=".
func FormatParam(name, value, kind string) string {
	return "param name=" + quote(name) + " value=" + quote(value) + " type=" + kind
}

// ParseParam returns the name of the parameter that is declared.
func ParseParam(arguments string) string { return argument(arguments, "name") }

// FormatSetParam sets a parameter.
func FormatSetParam(name, value string) string {
	return "set-param name=" + quote(name) + " value=" + quote(value)
}

// ParseSetParam allows for pydraughts, which leaves spaces unquoted.
func ParseSetParam(arguments string) (name, value string, err error) {
	name, value, hasValue := strings.Cut(arguments, " value=")
	name, hasName := strings.CutPrefix(name, "name=")
	if !hasName || !hasValue {
		return "", "", errors.New("set-param is written: set-param name=NAME value=VALUE")
	}
	return unquote(name), unquote(value), nil
}

// FormatError answers a command that was refused, or warns.
func FormatError(err error) string { return "error message=" + quote(err.Error()) }

// ErrorIn returns the cause that a whole line gives, if it is an error.
func ErrorIn(line string) string {
	if word, arguments := wire.CutWord(line); word == "error" {
		return argument(arguments, "message")
	}
	return ""
}

// FormatLevel gives the limits of a search.
func FormatLevel(s wire.Search) string {
	line := "level"
	if c := s.Clock; c != nil {
		line += wire.Field(" moves=", c.MovesToGo) + " time=" + wire.Seconds(c.Remaining-c.Increment) + " inc=" + wire.Seconds(c.Increment)
	}
	if s.MoveTime > 0 {
		line += " move-time=" + wire.Seconds(s.MoveTime)
	}
	return line + wire.Field(" nodes=", s.Nodes) + wire.Field(" depth=", s.Depth)
}

// Level gathers the limits of a search, which may come in several lines.
type Level struct {
	search wire.Search // without the clock
	clock  wire.Clock  // as Hub counts it: the increment is added before the move
	timed  bool
}

// Parse adds the limits of one line.
func (l *Level) Parse(text string) error {
	arguments, err := parseArguments(text)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if err := l.set(name, arguments[name]); err != nil {
			return fmt.Errorf("level: %w", err)
		}
	}
	if s := l.Search(); !s.HasLimit() && !s.Infinite {
		return errors.New("level needs time, move-time, depth, nodes or infinite")
	}
	return nil
}

// set passes over names that it does not know, as Hub asks.
func (l *Level) set(name, value string) (err error) {
	switch s := &l.search; name {
	case "infinite":
		s.Infinite = true
	case "depth":
		s.Depth, err = wire.ParseCount(name, value, 1)
	case "nodes":
		s.Nodes, err = wire.ParseCount(name, value, uint64(1))
	case "move-time":
		s.MoveTime, err = wire.ParseTime(name, value, time.Second)
		s.MoveTime = max(s.MoveTime, wire.ShortestTime)
	case "time":
		l.timed = true
		l.clock.Remaining, err = wire.ParseTime(name, value, time.Second)
	case "inc":
		l.clock.Increment, err = wire.ParseTime(name, value, time.Second)
	case "moves":
		l.clock.MovesToGo, err = wire.ParseCount(name, value, 0)
	}
	return err
}

// Search returns what the lines so far ask for.
func (l *Level) Search() wire.Search {
	s, c := l.search, l.clock
	if s.Infinite {
		return wire.Search{Infinite: true}
	} else if l.timed {
		s.Clock = &wire.Clock{Remaining: c.Remaining + c.Increment, Increment: max(c.Increment, 0), MovesToGo: c.MovesToGo}
	}
	return s
}
