// Package hub writes and reads the lines of Hub, the protocol of the draughts
// engine Scan, as pydraughts speaks it for English checkers. A Format function
// returns a whole line; a Parse function takes what follows its first word.
package hub

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

var (
	// pair is a name and, after a sign, its value. When a space follows the sign,
	// the next word is the value unless it has a sign of its own.
	pair = regexp.MustCompile(`([^\s\pZ=]+)(?:\s*=(?:\s*"([^"]*)"|([^\s\pZ]+)|\s+([^\s=]+)(?:\s|$))?)?`)
	// laterPairs is the pairs at the end of a text.
	laterPairs = regexp.MustCompile(`(?s)\s+[\w-]+\s*=.*`)
	// paramPairs is the two arguments of set-param, in either order.
	paramPairs = [...]*regexp.Regexp{
		regexp.MustCompile(`(?is)(?:^|\s)name\s*=(?P<name>.*?)\svalue\s*=(?P<value>.*)`),
		regexp.MustCompile(`(?is)(?:^|\s)value\s*=(?P<value>.*)\sname\s*=(?P<name>.*)`),
	}
)

// parseArguments reads name=value pairs. A value may be quoted, or left out with
// its sign. A host has nobody to complain to, so the pairs come despite an error.
func parseArguments(text string) (arguments map[string]string, err error) {
	if strings.Count(text, `"`)%2 != 0 {
		err = errors.New("a quotation mark is not closed")
	}
	arguments = map[string]string{}
	for _, match := range pair.FindAllStringSubmatch(text, -1) {
		// To pass over this as an unknown name would cut a game short without a word.
		if err == nil && strings.IndexAny(match[1], "0123456789") == 0 {
			err = fmt.Errorf("%q has no name: a value with spaces needs quotation marks", excerpt.Of(match[0]))
		}
		arguments[strings.ToLower(match[1])] = match[2] + match[3] + match[4]
	}
	return arguments, err
}

func argument(text, name string) string {
	arguments, _ := parseArguments(text)
	return arguments[name]
}

// quote encloses a value that needs it. Hub has no escape for a quotation mark.
func quote(text string) string {
	if text != "" && !strings.ContainsAny(text, ` ="`) {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, "'") + `"`
}

// FormatID greets a client. pydraughts fails on a value that holds "=", as a path might.
func FormatID(name, version, tables string) string {
	return "id name=" + quote(name) + " version=" + quote(version) + " tables=" + quote(tables)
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

// ParseSetParam allows for pydraughts, which leaves spaces unquoted. So the value
// of a parameter that is free text, such as a path, takes in what look like
// further arguments.
func ParseSetParam(arguments string, isText func(name string) bool) (name, value string, err error) {
	for _, form := range paramPairs {
		if match := form.FindStringSubmatch(arguments); match != nil {
			name = looseValue(match[form.SubexpIndex("name")], false)
			return name, looseValue(match[form.SubexpIndex("value")], isText(name)), nil
		}
	}
	return "", "", errors.New("set-param is written: set-param name=NAME value=VALUE")
}

// looseValue returns the value with which text begins.
func looseValue(text string, whole bool) string {
	if rest, quoted := strings.CutPrefix(strings.TrimSpace(text), `"`); quoted && strings.Contains(rest, `"`) {
		return rest[:strings.IndexByte(rest, '"')]
	}
	if !whole {
		text = laterPairs.ReplaceAllString(text, "")
	}
	return strings.TrimSpace(text)
}

// ParseGo returns the mode of a search: think, ponder or analyze.
func ParseGo(text string) (mode string, err error) {
	arguments, _ := parseArguments(text)
	for _, mode := range [...]string{"ponder", "analyze", "think"} {
		if _, given := arguments[mode]; given {
			return mode, nil
		}
	}
	return "", fmt.Errorf("go needs think, ponder or analyze, not %q", excerpt.Of(text))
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
